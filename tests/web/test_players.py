"""Several children share one device, and none is recorded under another's name."""

import pytest

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.protocol.party_commands import PartySwitch, RemoveMember, SetPartySwitch
from tests.end_to_end.processes import serving
from tests.pseudo_language import plain
from tests.web import hosts
from tests.web.browser import link_to
from tests.web.parties import host_party, play_last_round, points

QUESTION = "Who is playing?"
# What the page of 0.2.0 stores, after a solo game and a party.
STORED_BY_0_2_0 = {
    "version": 1,
    "secret": list(range(32)),
    "name": "Ann",
    "isMuted": True,
    "arePhrasesMuted": True,
    "allowsChallenges": False,
    "unfinishedSince": 0,
    "mode": "memory",
    "lastGame": {"rounds": 3, "type": "Join", "wish": {"mode": "memory", "players": 2}, "handicap": 2},
    "explained": ["memory"],
    "bests": {"memory-20-0": 1204},
}
BLOCK_STORAGE = """for (const name of ['localStorage', 'sessionStorage']) {
    Object.defineProperty(window, name, { get() { throw new DOMException('Blocked', 'SecurityError'); } });
}"""
FILL_STORAGE = """localStorage.fruitflip = '{"version": 2, "profiles": []}';
Storage.prototype.setItem = () => { throw new DOMException('Full', 'QuotaExceededError'); };"""
AN_HOUR_PASSES = "{ const { now } = Date; Date.now = () => now() + 3600000; }"

pytestmark = pytest.mark.own_text("Annie", "Ann 2", "Ann Lee", "ann  LEE", "Pupil", "Rude", "RUDE")


def store(tab, values):
    tab.page.evaluate("(values) => { localStorage.fruitflip = JSON.stringify(values) }", values)
    tab.page.reload()


def stored(tab):
    return tab.page.evaluate("JSON.parse(localStorage.fruitflip)")


def offered(tab):
    return tab.page.locator(".player bdi").all_text_contents()


def suggestion(tab):
    return plain(tab.page.get_by_role("textbox").first.input_value())


def start_small_memory(tab):
    tab.choose("Memory")
    tab.choose_options("8")
    tab.press("Just me")
    tab.press("Got it")
    tab.plays()


def test_a_second_child_is_a_new_player_and_the_first_gets_her_points_back(server, new_tab, others):
    host = host_party(others, server)
    tab = new_tab().open(link_to(server, "CLASS")).enter("Ann Lee")
    play_last_round(others, server, host, tab)
    tab.page.close()
    tab = new_tab(beside=tab).open(link_to(server, "CLASS"))
    tab.sees(QUESTION)
    tab.passes_axe()
    newcomer = suggestion(tab)
    tab.press("Join")
    tab.sees(f"You are {newcomer}.")
    tab.press(f"Not {newcomer}?")
    tab.enter(" ann  LEE ").sees("You are Ann Lee, number 1")
    assert points(host)["Ann Lee"] == 2


@pytest.mark.long
def test_two_tabs_are_two_players_and_a_reload_keeps_each_in_their_seat(server, new_tab):
    ann = new_tab().open(link_to(server)).enter("Ann")
    ann.press("Invite a friend")
    ann.press("Got it")
    ann.sees("Room code")
    bo = new_tab(beside=ann).open(link_to(server, ann.code)).enter("Bo")
    ann.ready()
    bo.ready().plays()
    for tab, seat in ((ann, 0), (bo, 1)):
        tab.page.reload()
        tab.page.locator(f".score.own.seat-{seat}").wait_for()
    third = new_tab(beside=ann).open(link_to(server))
    for name in ("Ann", "Bo"):
        third.sees(f"{name} See how your last match stands")


def test_a_link_that_is_opened_in_a_used_tab_asks_who_is_playing(server, new_tab, others):
    host = host_party(others, server)
    tab = new_tab().open(link_to(server)).enter("Ann")
    tab.sees("Not Ann?")
    for name in ("Bo", "Cy"):  # The second time, the address does not even change.
        tab.open(link_to(server, "CLASS")).sees(QUESTION)
        assert suggestion(tab) not in offered(tab)
        tab.enter(name).sees(f"You are {name}.")
    others.until(lambda: set(points(host)) == {"Bo", "Cy"}, "only Bo and Cy to have come")


def test_a_tab_that_is_returned_to_or_reloaded_long_after_asks_who_is_playing(server, new_tab):
    tab = new_tab().open(link_to(server)).enter("Ann")
    tab.sees("Pick a game")
    tab.open("about:blank").page.go_back()
    tab.sees(QUESTION)
    tab.page.reload()
    tab.pick("Ann").sees("Pick a game")
    tab.page.add_init_script(AN_HOUR_PASSES)
    tab.page.reload()
    tab.pick("Ann").sees("Pick a game")


@pytest.mark.long
def test_each_child_has_their_own_best_score_and_a_result_says_whose_it_is(server, new_tab):
    tab = new_tab().open(link_to(server))
    start_small_memory(tab.enter("Ann"))
    tab.clear_board()
    tab.press("Not Ann?")
    start_small_memory(tab.enter("Bo"))
    tab.sees("Best score –")
    assert {each["name"]: len(each["bests"]) for each in stored(tab)["profiles"]} == {"Ann": 1, "Bo": 0}


def test_the_player_of_0_2_0_keeps_everything_and_her_last_party_is_private(server, new_tab, others):
    tab = new_tab().open(link_to(server))
    store(tab, STORED_BY_0_2_0)
    assert offered(tab) == ["Ann"] and suggestion(tab) != "Ann"
    tab.enter("Bo").press("Not Bo?")
    tab.pick("Ann").press("Play again")
    tab.page.wait_for_url("**/host*")
    assert hosts.create_party(tab) and "Memory" in tab.text
    assert not others.arrive(server.url, "Cy").state.lobby.rooms
    device = stored(tab)
    ann, bo = device["profiles"]
    private = {
        "rounds": 3,
        "type": "Join",
        "options": {"mode": "memory", "players": 2},
        "handicap": 2,
        "visibility": 2,
    }
    assert (device | ann).items() >= (STORED_BY_0_2_0 | {"version": 2, "lastGame": private}).items()
    assert bo["secret"] != ann["secret"] and not bo["bests"]


@pytest.mark.parametrize("script", [BLOCK_STORAGE, FILL_STORAGE], ids=["blocked", "full"])
@pytest.mark.long
def test_without_storage_players_last_as_long_as_the_tab(server, new_tab, others, script):
    host = host_party(others, server)
    tab = new_tab()
    tab.page.add_init_script(script)
    tab.open(link_to(server, "CLASS")).enter("Ann").sees("You are Ann.")
    tab.press("Not Ann?")
    tab.enter("Bo").sees("You are Bo.")
    tab.page.reload()
    tab.sees("You are Bo.")
    tab.press("Not Bo?")
    tab.pick("Ann").sees("You are Ann.")
    others.until(lambda: set(points(host)) == {"Ann", "Bo"}, "one row for each")


@pytest.mark.long
def test_a_whole_class_is_remembered_with_the_latest_first(server, new_tab):
    tab = new_tab().open(link_to(server))
    names = [f"Pupil {number}" for number in range(50)]
    profiles = [{"name": name, "secret": [number] * 32} for number, name in enumerate(names)]
    store(tab, {"version": 2, "profiles": profiles})
    tab.page.get_by_text("More names").tap()
    tab.passes_axe()
    tab.pick("Pupil 49").press("Not Pupil 49?")
    assert offered(tab) == ["Pupil 49", *names[:49]]


def test_a_pupil_who_is_locked_out_keeps_the_invite_and_joins_once_it_is_unlocked(server, new_tab, others):
    host = host_party(others, server)
    host.say(SetPartySwitch(PartySwitch.LOCKED, True), 0)
    others.until(lambda: host.state.party.switches, "the lock")
    tab = new_tab().open(link_to(server, "CLASS")).enter("Ann")
    tab.sees("The host has locked the party CLASS.")
    assert tab.code == "CLASS" and "Quick match" not in tab.text
    host.say(SetPartySwitch(PartySwitch.LOCKED, False), 0)
    others.until(lambda: not host.state.party.switches, "the lock to open")
    tab.pick("Ann").sees("You are Ann.")


def test_a_name_is_taken_off_the_device_only_after_a_question(server, new_tab):
    tab = new_tab().open(link_to(server)).enter("Ann")
    tab.press("Not Ann?")
    tab.press("Remove Ann")
    assert tab.default_answer == "Keep"
    tab.page.keyboard.press("Enter")
    assert offered(tab) == ["Ann"]
    tab.press("Remove Ann")
    tab.press("Remove")
    assert not offered(tab) and "Ann" not in str(stored(tab))


def test_a_removed_pupil_gets_in_only_under_another_name(server, new_tab, others):
    host = host_party(others, server)
    tab = new_tab().open(link_to(server, "CLASS")).enter("Rude")
    tab.sees("You are Rude.")
    host.say(RemoveMember("Rude"), 0)
    tab.sees("The host has removed you")
    tab.press("Remove Rude")
    tab.press("Remove")
    tab.enter("RUDE").sees("The host has removed you")
    tab.enter("Ann").sees("You are Ann.")


def test_a_wrong_password_keeps_the_name_and_a_visit_that_has_ended_does_not(new_tab, others):
    with serving("--password", "quince", "--database", "none") as server:
        others.arrive(server.url, "Bo", Join(MatchOptions("fruit"), "CLASS", rounds=1), "quince")
        tab = new_tab().open(link_to(server, "CLASS"))
        tab.page.get_by_label("Password").fill("pear")
        tab.enter("Ann").sees("was not given the right one")
        tab.page.get_by_label("Password").fill("quince")
        tab.press("Join")
        tab.sees("You are Ann.")
    tab.sees(QUESTION)
    assert offered(tab) == ["Ann"] and suggestion(tab) != "Ann"


def rename(tab, old, new):
    tab.press(f"Playing as {old}")
    tab.press("Change my name")
    tab.page.get_by_label("New name").fill(new)
    tab.page.keyboard.press("Enter")


@pytest.mark.long
def test_a_player_changes_their_name_and_stays_the_same_player(server, new_tab, others):
    host = host_party(others, server)
    tab = new_tab().open(link_to(server)).enter("Bo")
    tab.press("Not Bo?")
    tab.open(link_to(server, "CLASS")).enter("Ann").sees("You are Ann.")
    secret = stored(tab)["profiles"][0]["secret"]
    rename(tab, "Ann", "Bo")
    tab.sees("Someone else on this device is called Bo.")
    rename(tab, "Ann", "Annie")
    tab.sees("You are Annie.")
    others.until(lambda: set(points(host)) == {"Annie"}, "one row, under the new name")
    assert stored(tab)["profiles"][0]["secret"] == secret


@pytest.mark.long
def test_a_personal_link_takes_a_seat_to_a_browser_with_its_own_storage(server, new_tab, others):
    host = host_party(others, server)
    chat = new_tab().open(link_to(server, "CLASS")).enter("Ann")
    chat.press("Playing as Ann")
    chat.press("Go on in another browser")
    link = chat.page.get_by_label("Your own link").input_value()
    other = new_tab().open(link_to(server)).enter("Ann")
    other.sees("Pick a game")
    other.open(link).sees(QUESTION)
    assert other.code == "CLASS" and offered(other) == ["Ann 2", "Ann"]
    other.pick("Ann 2").sees("Standings")
    chat.sees("playing in another window or tab")
    others.until(lambda: len(points(host)) == 1, "one row")
