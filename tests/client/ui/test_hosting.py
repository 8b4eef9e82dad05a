"""Hosting a group: the window starts the server and opens the host's page, and has a way to stop."""

import json
import shutil
import time
from contextlib import closing
from urllib.parse import parse_qsl, urlsplit

import pytest

from fruitflip_client.ui.party.hosting import HostingScreen
from fruitflip_server.store.database import Database
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Host, Join
from fruitflip_shared.qr import qr_png
from fruitflip_shared.system.paths import LAST_PARTY_FILE
from tests.client.ui.test_decks import PAIRS, WORDS, settle, uploaded, with_saved_list
from tests.client.ui.test_lost_room import restart_with_nothing
from tests.client.ui.test_party import SHORT, party
from tests.releases import RELEASES
from tests.simulator.world import World

PAGE = "http://simulated:8765/host"

pytestmark = pytest.mark.own_text("Words")


def own_page(ui):
    return f"{PAGE}#{ui.app.profiles.host_secret.hex()}"


def proposal(ui):
    """Give the game that the one link which was opened proposes."""
    ui.sees("This computer is hosting")
    [link] = ui.links
    assert urlsplit(link)._replace(query="").geturl() == own_page(ui)
    return dict(parse_qsl(urlsplit(link).query))


def hosting(start, options=SHORT, **launch):
    """Give a window in which `host --party` has opened a party."""
    ui = start(command="host", options=options, rounds=2, **launch)
    settle(ui)
    ui.until(lambda: party(ui) and isinstance(ui.screen, HostingScreen))
    return ui


def server_party(ui):
    [only] = ui.world.server.registry.parties.values()
    return only


def after_a_crash(start, ui, **launch):
    """Give the next window of the same profile."""
    ui.app.connection._client.hang_up()
    ui.app.profiles.close()
    return start(ui.world, **launch)


def test_a_group_is_two_clicks_from_the_menu_and_its_link_is_shown_once_the_page_has_made_the_party(start):
    ui = start()
    ui.press("A group", "Host")
    assert proposal(ui) == {"mode": "memory", "cards": "20", "rounds": "3"}
    assert "when you have created the party in your browser" in ui.text
    assert not ui.world.server.registry.parties
    ui.world.add("Teacher", Host(ui.app.profiles.host_secret, SHORT, 3), is_guest=True)
    ui.press("Copy")
    link = f"http://192.168.1.20:8765/#{server_party(ui).code}"
    assert link in ui.canvas.words and qr_png(link) in ui.canvas.pictures and ui.clipboard[-1] == link
    ui.press("Open the host's page")
    assert ui.links[1:] == [own_page(ui)]


def test_the_page_is_given_the_chosen_length_and_the_deck_in_use(start):
    ui = with_saved_list(start)
    ui.press("Done", "Back", "A group", "Options · 20 cards", "5", "Done", "Host")
    proposed = proposal(ui)
    assert proposed["rounds"] == "5" and uploaded(ui, proposed["deck"]) == PAIRS
    assert ui.library.kept == [("Pasted list", True)]


def test_no_deck_is_uploaded_for_a_mode_with_no_cards(start):
    ui = hosting(start, MatchOptions("fruit", 2), deck=WORDS)
    assert not ui.library.requests


def test_the_menu_opens_the_decks_and_reports_and_proposes_nothing(start):
    ui = start(deck=WORDS)
    ui.press("More", "Decks and reports")
    assert proposal(ui) == {} and not ui.library.requests
    ui.keys("ESCAPE")
    assert "Who is playing?" in ui.text and ui.app.connection.hosted is None


@pytest.mark.parametrize("opens_browser", [True, False])
def test_the_command_opens_the_party_with_its_deck_and_prints_the_page(start, capsys, opens_browser):
    ui = hosting(start, deck=WORDS, opens_browser=opens_browser)
    assert capsys.readouterr().out == f"host page: {own_page(ui)}\n"
    assert ui.links == [own_page(ui)] * opens_browser
    assert (party(ui).rounds, party(ui).deck_name, party(ui).rows) == (2, "Words", ())


@pytest.mark.parametrize("is_shared", [False, True])
def test_the_command_uses_a_remembered_deck_only_if_it_is_shared(start, is_shared):
    earlier = with_saved_list(start)
    earlier.press("Share it" if is_shared else "Keep it private")
    ui = hosting(start)
    assert ui.app.decks.deck is not None
    assert bool(party(ui).deck_name) == bool(ui.library.requests) == is_shared


def test_a_refused_deck_opens_no_party_and_no_page(start):
    ui = start(command="host", options=SHORT, rounds=2, deck=WORDS)
    ui.library.refusal = ErrorCode.TOO_MANY_UPLOADS
    ui.until(lambda: ui.app.connection.session.error)
    assert ui.app.connection.session.error.code == ErrorCode.TOO_MANY_UPLOADS
    assert ui.button("Back") and not ui.links and not ui.world.server.registry.parties


def test_with_no_browser_the_link_is_copied_and_its_secret_is_never_drawn(start):
    ui = hosting(start)
    ui.has_browser = False
    ui.press("Open the host's page")
    assert "No browser could be opened" in ui.text and ui.clipboard[-1] == own_page(ui)
    secret = ui.app.profiles.host_secret.hex()
    assert not [text for texts in ui.shown.values() for text in texts if secret in text]
    assert qr_png(own_page(ui)) not in ui.canvas.pictures


def test_a_party_is_started_from_ones_own_lobby_with_ones_own_secret(start):
    ui = start(command="host")
    ui.press("Lobby", "More", "Start a party")
    assert proposal(ui)["mode"] == "memory"


def test_another_servers_page_is_given_neither_the_secret_nor_the_deck(start):
    ui = start(command="join", deck=WORDS, shares_deck=False)
    ui.press("More", "Start a party")
    assert ui.links == [f"{PAGE}?mode=memory&cards=20&rounds=3"]
    assert ui.button("Quick match") and not ui.library.requests
    ui.app.connection.session.allows_browsers = False
    ui.press("More", "Start a party")
    assert "web page turned off" in ui.text and len(ui.links) == 1


@pytest.mark.parametrize("key", ["ESCAPE", "Q"])
def test_a_slip_of_a_key_does_not_cost_the_host_the_party_and_nor_does_enter(start, key):
    ui = hosting(start)
    ui.keys(key)
    assert "Stop hosting the party?" in ui.text
    ui.keys("ENTER")
    ui.frame(1)
    assert "Stop hosting the party?" not in ui.text and not ui.app.is_quitting
    assert party(ui).in_control and not server_party(ui).is_over


@pytest.mark.parametrize("answer", ["Stop hosting", "Quit"])
def test_stopping_or_quitting_ends_the_party_and_the_server_and_leaves_no_way_back(start, answer):
    ui = hosting(start)
    server, pupil = ui.app.connection.hosted, ui.world.add("Bo", Join(code=party(ui).code)).session.state
    ui.until(lambda: pupil.party)
    ui.press(answer, answer)
    if ui.app.is_quitting:
        ui.app.close()
    ui.world.until(lambda: pupil.party.is_over)
    assert not server.is_running and ui.app.parties.way_back() is None


def test_closing_the_library_asks_if_others_than_its_page_are_on_the_server(start):
    ui = start()
    ui.press("More", "Decks and reports")
    ui.sees("This computer is hosting")
    ui.app.connection.hosted.players = 4
    ui.press("Stop hosting")
    assert "2 other players are using it." in ui.text


@pytest.mark.parametrize("way", ["request_quit", "request_close", "ask_to_stop_hosting"])
def test_the_host_is_told_of_a_server_that_is_not_saving_and_is_asked_before_it_stops(start, way):
    ui = start()
    ui.press("More", "Decks and reports")
    ui.sees("This computer is hosting")
    server = ui.app.connection.hosted
    server.is_saving = False
    ui.sees("Results are not being saved")
    getattr(ui.app, way)()
    ui.sees("Stop, and lose the latest results?")
    ui.keys("ENTER")
    assert not ui.app.is_quitting and server.is_running and "latest results" not in ui.text
    getattr(ui.app, way)()
    ui.app.navigation.confirm()
    assert ui.app.is_quitting or not server.is_running


def test_after_a_crash_of_the_window_the_menu_leads_back_to_the_same_party(start):
    ui = hosting(start)
    code, again = party(ui).code, after_a_crash(start, ui)
    assert "Back to the party" in again.text
    again.keys("ENTER")
    again.sees(f"#{code}")
    assert again.links == ui.links


def test_a_second_command_keeps_the_open_party_and_says_so(start):
    ui = hosting(start)
    code, again = party(ui).code, after_a_crash(start, ui, command="host", options=SHORT, rounds=5)
    again.sees("Your earlier party is still open.")
    again.frame(1)
    assert (server_party(again).code, party(again).rounds) == (code, 2)


def test_after_a_crash_of_the_server_the_window_hosts_the_same_party_and_opens_no_second_page(
    start, tmp_path
):
    with closing(Database(str(tmp_path / "store.db"))) as database:
        ui = hosting(start, world=World(database=database), deck=WORDS)
        code = party(ui).code
        ui.frame(2)
        ui.world.crash()
        ui.sees("Reconnecting")
        ui.world.restart()
        ui.sees("keep this window open")
        ui.sees(f"#{code}")
        assert server_party(ui).own_deck.name == "Words" and len(ui.links) == len(ui.library.kept) == 1


def test_a_party_that_the_server_has_lost_is_not_opened_again(start):
    ui = hosting(start)
    restart_with_nothing(ui.world)
    ui.sees("Reconnecting")
    ui.sees("when you have created the party")
    assert not ui.world.server.registry.parties


def test_the_way_back_of_version_0_2_says_that_the_party_has_ended_and_opens_none(start, home):
    shutil.copytree(RELEASES / "0.2.0" / "profiles", home / "profiles")
    [path] = home.glob(f"profiles/*/{LAST_PARTY_FILE}")
    last = json.loads(path.read_text())
    last["way_back"]["noted_at"] = time.time()
    path.write_text(json.dumps(last))
    ui = start()
    ui.press("Back to the party")
    ui.sees("That party has ended")
    assert not ui.world.server.registry.parties and not ui.links and not ui.button("Back to the party")
    ui.app.profiles.close()
    assert not start().button("Back to the party")
