"""Other people on the screens: challenges, ratings, phrases, bots' marks, and the way back to a match."""

from contextlib import closing

import pytest

from fruitflip_client.files.preferences import read_preferences
from fruitflip_client.files.profiles import ProfileFile
from fruitflip_client.ui.state import connection
from fruitflip_server.store.database import Database
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.client_messages import (
    AnswerChallenge,
    Browse,
    ChallengePlayer,
    Join,
    Phrase,
    SayPhrase,
)
from fruitflip_shared.protocol.listings import MAX_LISTED
from fruitflip_shared.system.paths import settings_file
from tests.server.duels import hit
from tests.simulator.world import World

FRUIT = MatchOptions("fruit")
SERVER = read_address("192.168.1.20")


@pytest.fixture
def world(tmp_path):
    with closing(Database(str(tmp_path / "people.db"))) as database:
        yield World(database=database)


def test_a_click_on_a_name_challenges_and_leads_to_a_rated_match_that_can_be_left(start, world):
    bo, ui = world.add("Bo", Browse()), start(world, command="join", address=SERVER)
    ui.app.preferences.mark_explained("memory")
    ui.press("Bo")
    ui.sees("Waiting for Bo (1000?) to answer")
    bo.do("say", AnswerChallenge(bo.session.state.offers.received.number, True))
    ui.sees("This match is rated. You can leave")
    ui.keys("ESCAPE")
    ui.sees("Quick match")
    ui.until(lambda: bo.results)
    assert bo.results[0].replay.outcome.ended == "void"


def test_a_challenge_can_be_declined_accepted_or_turned_off(start, world):
    ui, bo, cy = (
        start(world, command="join", address=SERVER),
        *(world.add(name, Browse()) for name in ("Bo", "Cy")),
    )
    ui.press("More", "Turn challenges off")
    world.run(0.2)
    bo.do("say", ChallengePlayer("Ann", FRUIT))
    ui.until(lambda: bo.session.take_refusal())
    ui.press("More", "Turn challenges on")
    world.run(0.2)
    bo.do("say", ChallengePlayer("Ann", FRUIT))
    ui.sees("Bo (1000?) challenges you Fruit · 60 s · Rated")
    ui.press("Decline")
    ui.until(lambda: bo.session.refusal)
    cy.do("say", ChallengePlayer("Ann", MatchOptions("fruit", 2, 5)))
    ui.press("Accept")
    ui.sees("Not rated")
    ui.sees("1 match was a draw.")
    ui.press("More", "Details")
    assert all(f"Ping: {ping_ms} ms" in ui.canvas.words for ping_ms in ui.match.finished.pings_ms)
    ui.press("More", "Lobby", "More", "History")
    ui.sees("won 0, drew 1, lost 0")


def test_phrases_are_shown_until_they_are_muted_and_that_is_saved(start, world):
    bo, ui = world.add("Bo", Join(FRUIT)), start(world, command="join", address=SERVER, options=FRUIT)
    ui.press("Good luck!")
    ui.until(lambda: bo.session.state.phrases)
    bo.do("say", SayPhrase(Phrase.THANKS))
    ui.sees("“Thanks!”")
    ui.press("Hide phrases")
    assert "Thanks" not in ui.text and read_preferences(settings_file())[0].phrases_muted


def test_history_names_a_forfeit_and_draws_the_rating(start, world):
    bo, ui = world.add("Bo", Join(FRUIT)), start(world, command="join", address=SERVER, options=FRUIT)
    ui.until_playing()
    ui.frame(0.2)
    hit(bo)
    ui.frame(0.3)
    bo.quit()
    ui.sees("and still provisional")
    rating = ui.match.saved.ratings[1].rating
    ui.press("More", "Lobby", "More", "History")
    ui.sees("Beat Bo by forfeit")
    assert f"{rating}?" in ui.canvas.words and "Your last rated match" in ui.text


@pytest.mark.own_text("Magnus")
def test_a_bot_is_marked_wherever_it_is_named(start, world):
    def check(words):
        ui.sees(words)
        assert ui.text.count("Magnus") == ui.text.count("[bot] Magnus") > 0

    bot = world.add("Magnus", Join(MatchOptions("table", 2, 5)))
    bot.session._identity = bot.identity._replace(is_bot=True)
    ui = start(world, command="join", address=SERVER)
    ui.app.preferences.mark_explained("table")
    check("is waiting")
    ui.screen.ask(Join(code=bot.session.state.room.code))
    check("Not rated")
    check("It is a draw")
    ui.press("More", "Lobby", "More", "History")
    check("Drew with")


@pytest.mark.parametrize("is_offered", [True, False], ids=["closed", "Q"])
def test_a_window_that_was_closed_in_a_match_offers_the_way_back(start, world, is_offered):
    world.add("Bo", Join(FRUIT))
    ui = start(world, command="join", address=SERVER, options=FRUIT)
    ui.until_playing()
    match_id = ui.match.started.match_id
    ui.app.request_close() if is_offered else ui.keys("Q")
    ui.app.connection.leave()
    ui.app.profiles._lock.release()
    world.run(5)
    again = start(world)
    assert ("Go back to your match?" in again.text) == is_offered
    if is_offered:
        again.press("Go back")
        again.until_playing()
        assert again.match.started.match_id == match_id


def test_closing_the_window_asks_about_guests_before_it_hangs_up_on_a_match(start, world):
    world.add("Bo", Join(FRUIT))
    ui = start(world, command="host")
    ui.app.connection.join(SERVER, None, FRUIT)  # The simulated child goes on counting one player.
    ui.until_playing()
    with ui.screens.handling_input():
        ui.app.request_close()
    ui.frame()
    assert "Quit, and stop the server?" in ui.text
    ui.press("Stay")
    assert ui.match.is_ours


def test_each_server_is_given_only_its_own_password(start, monkeypatch):
    ui, tried = start(password="first"), []
    connect = connection.Client
    monkeypatch.setattr(
        connection, "Client", lambda who, *rest: tried.append(who.password) or connect(who, *rest)
    )
    ui.app.connection.join_invite("192.168.1.20")
    ui.app.connection.join_invite("192.168.1.21")
    ui.app.connection.retry_with("second")
    for invite in ("192.168.1.22", "", "192.168.1.20#ROOM", "192.168.1.21"):
        ui.app.connection.join_invite(invite)
    assert tried == ["first", "", "second", "", "", "first", "second"]


def test_a_profile_with_a_blank_name_opens_and_is_asked_for_another():
    assert ProfileFile(1, bytes(32), "\u2800").shown_name is None


@pytest.mark.own_text("cy", "cyq")
def test_a_lobby_that_cannot_list_everyone_finds_people_by_name(start):
    ui = start(command="join")
    ui.sees("Quick match")
    assert not ui.button("field")
    for number in range(MAX_LISTED):
        ui.world.add(f"Bo {number}", Browse())
    ui.world.add("Cy", Browse())
    ui.press("field")
    ui.type("cy")
    ui.until(lambda: ui.button("Cy") and not ui.button("Bo 0"))
    ui.type("q")
    ui.sees("Nobody here has such a name")


@pytest.mark.own_text("room")
def test_a_room_is_joined_from_the_lobby_by_its_code(start):
    ui = start(command="join")
    ui.world.add("Bo", Join(FRUIT, "ROOM"))
    ui.press("More", "Enter a room code")
    ui.type("room")
    ui.keys("ENTER")
    ui.sees("Room ROOM")
    ui.press("More", "Lobby")
    ui.sees("Quick match")
