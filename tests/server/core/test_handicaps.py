"""Handicaps, gentle play and matches on one computer, as a room and the store handle them."""

from contextlib import closing

import pytest

from fruitflip_server.store.database import Database
from fruitflip_shared.game.prediction import FieldAim
from fruitflip_shared.game.settings import AUTO_HANDICAP, NO_HANDICAPS, MatchOptions, Venue
from fruitflip_shared.protocol import auth
from fruitflip_shared.protocol.client_messages import AskRanking, Join, StandIn, Watch
from fruitflip_shared.protocol.server_messages import RoomState, Started
from tests.server.duels import arrive, heard, hit, until_playing, until_results
from tests.simulator.world import World

FRUIT = MatchOptions("fruit", 2, 5)
GENTLE = MatchOptions("fruit", 2, 5, gentle=True)


@pytest.fixture
def arrive_old(monkeypatch):
    """Give a way to add a client that declares no features."""

    def arrive_old(world, request):
        with monkeypatch.context() as patch:
            patch.setattr(auth, "supported", tuple)
            return arrive(world, request, name="Old")[0]

    return arrive_old


@pytest.fixture
def stored_world(tmp_path):
    with closing(Database(str(tmp_path / "store.db"))) as database:
        yield World(database=database)


def play_lopsided(world, ann, bo):
    """Have Ann hit three oranges and Bo one, and wait for the result."""
    world.until(lambda: all(one.session.state.match and one.prediction().playing for one in (ann, bo)))
    for client in (ann, ann, bo, ann):
        hit(client)
        world.run(0.3)
    world.until(lambda: not world.runner.is_live)
    world.run(1)


@pytest.mark.parametrize(
    ("asked", "handicaps"), [((6, 2), (6, 2)), ((2, 5), (2, 5)), ((2, AUTO_HANDICAP), NO_HANDICAPS)]
)
def test_a_handicap_is_for_whoever_asks_and_the_other_sees_it_before_play(asked, handicaps):
    for client in arrive(World(), *(Join(FRUIT, "ROOM", handicap=each) for each in asked)):
        settings = client.session.state.match.started.settings
        assert settings.has_handicap and settings.handicaps == handicaps and not client.prediction().playing


def test_a_quick_match_never_gives_a_stranger_a_handicap_or_gentle_play():
    world = World()
    arrive(world, Join(FRUIT, handicap=6), Join(FRUIT), Join(GENTLE))
    assert not world.runners


def test_a_handicap_leaves_with_its_player():
    world = World()
    ann, bo = arrive(world, Join(FRUIT, "ROOM"), Join(code="ROOM", handicap=6))
    bo.quit()
    world.run(1)
    assert not ann.session.state.room.settings.has_handicap


def test_evening_up_needs_the_other_to_agree_anew_and_can_be_undone():
    world = World()
    ann, bo = arrive(world, Join(GENTLE), Join(GENTLE))
    assert bo.session.state.room.evened is None
    play_lopsided(world, ann, bo)
    assert bo.session.state.room.evened == (2, 6)
    ann.do("request_rematch")
    world.run(0.2)
    bo.do("even_up")
    world.run(0.2)
    assert not world.runner.is_live and ann.session.state.room.settings.handicaps == (2, 6)
    ann.do("request_rematch")
    world.run(0.2)
    assert world.runner.is_live and world.match.settings.handicaps == (2, 6)
    world.until(lambda: len(ann.results) == 2)
    ann.do("even_up", evened=False)
    world.run(0.2)
    bo.do("request_rematch")
    world.run(0.2)
    assert world.runner.is_live and not world.match.settings.has_handicap


def test_whoever_evened_up_a_quick_match_is_still_paired_once_the_other_has_gone():
    world = World()
    ann, bo = arrive(world, Join(FRUIT), Join(FRUIT))
    play_lopsided(world, ann, bo)
    ann.do("even_up")
    world.run(0.2)
    bo.quit()
    world.run(0.2)
    ann.do("request_rematch")
    world.run(0.2)
    [cy] = arrive(world, Join(FRUIT))
    assert cy.session.state.match and not world.match.settings.has_handicap


def test_a_handicap_that_was_asked_for_comes_back_once_whoever_evened_up_has_gone():
    world = World()
    ann, bo = arrive(world, Join(FRUIT, "ROOM", handicap=6), Join(code="ROOM"))
    play_lopsided(world, ann, bo)
    bo.do("even_up")
    world.run(0.2)
    bo.quit()
    world.run(0.2)
    assert ann.session.state.room.settings.handicaps == (6, 2)


def test_a_warm_up_is_not_evened_up_since_that_would_take_its_player_out_of_the_quick_match():
    world = World()
    [ann] = arrive(world, Join(FRUIT))
    ann.do("say", StandIn("perfect"))
    until_results(world)
    world.run(0.2)
    assert ann.session.state.room.evened is None
    ann.do("even_up")
    world.run(0.2)
    assert arrive(world, Join(FRUIT))[0].session.state.match


def test_evening_up_survives_a_restart(stored_world):
    world = stored_world
    ann, bo = arrive(world, Join(GENTLE), Join(GENTLE))
    play_lopsided(world, ann, bo)
    bo.do("even_up")
    world.run(1)
    world.crash()
    world.restart()
    world.run(3)
    ann.do("request_rematch")
    world.run(0.2)
    assert world.runner.is_live and world.match.settings.handicaps == (2, 6)


def test_an_older_newcomer_to_a_room_whose_last_match_had_a_handicap_can_reconnect(arrive_old, monkeypatch):
    world = World()
    _, bo = arrive(world, Join(FRUIT, "ROOM"), Join(code="ROOM", handicap=6))
    bo.quit()
    world.run(1)
    old = arrive_old(world, Join(code="ROOM"))
    monkeypatch.setattr(auth, "supported", tuple)
    old.cut(0)
    world.run(2)
    assert old.session.state.online and old.session.state.room.seat == 1
    assert not any(message.settings.has_handicap for message in heard(old, RoomState | Started))


def test_an_automatic_handicap_and_what_it_follows_from_survive_a_restart(stored_world):
    world = stored_world
    ann, bo = arrive(world, Join(GENTLE, "ROOM"), Join(code="ROOM", handicap=AUTO_HANDICAP))
    play_lopsided(world, ann, bo)
    for _ in range(2):  # Once at the result, and once in the rematch.
        world.crash()
        world.restart()
        world.run(3)
        if not world.runner.is_live:
            ann.do("request_rematch")
            bo.do("request_rematch")
            world.run(1)
    until_playing(world)
    assert world.match.settings.handicaps == (2, 6)
    hit(ann)
    world.until(lambda: len(ann.results) == 2)
    world.run(0.2)
    assert ann.session.state.room.settings.handicaps == (2, 8)


def test_an_older_opponent_is_never_given_a_handicap(arrive_old):
    world = World()
    old = arrive_old(world, Join(FRUIT, "ROOM"))
    [ann] = arrive(world, Join(code="ROOM", handicap=6))
    assert ann.session.take_refusal().code == "opponent-lacks-handicap"
    ann.do("ask", Join(code="ROOM"))
    play_lopsided(world, old, ann)
    assert ann.session.state.room.evened is None
    ann.do("even_up")
    world.run(0.2)
    assert ann.session.refusal.code == "opponent-lacks-handicap"
    assert not any(message.settings.has_handicap for message in heard(old, RoomState | Started))


def test_an_older_spectator_is_sent_to_the_lobby_when_a_match_is_evened_up(arrive_old):
    world = World()
    ann, bo = arrive(world, Join(FRUIT, "ROOM"), Join(code="ROOM"))
    old = arrive_old(world, Watch("ROOM"))
    play_lopsided(world, ann, bo)
    bo.do("even_up")
    world.run(0.2)
    ann.do("request_rematch")
    world.run(1)
    assert old.session.state.lobby and "Update" in old.session.take_refusal().sentence
    bo.quit()
    world.run(1)
    old.do("ask", Watch("ROOM"))
    world.run(0.2)  # The last match still has one.
    assert not any(message.settings.has_handicap for message in heard(old, RoomState | Started))


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        (Join(FRUIT, rounds=2, handicap=6), "handicap-needs-two"),
        (Join(MatchOptions("fruit", 1), handicap=6), "handicap-needs-two"),
        (Join(FRUIT, partner="Bo"), "needs-turns"),
        (Join(MatchOptions("turns"), "ROOM", partner="Bo"), "needs-own-room"),
    ],
)
def test_options_that_do_not_go_together_are_refused(asked, code):
    assert arrive(World(), asked)[0].session.refusal.code == code


def test_a_player_cannot_claim_unlimited_pauses_against_a_person():
    world = World()
    arrive(world, Join(FRUIT, is_local=True), Join(FRUIT, is_local=True))
    assert world.match.settings.venue is Venue.NETWORK


@pytest.mark.parametrize(("gentle", "hits"), [(False, 0), (True, 1)])
def test_only_a_gentle_click_may_be_seven_pixels_wide(gentle, hits):
    world = World()
    [ann] = arrive(world, Join(MatchOptions("fruit", 1, 5, gentle=gentle)))
    orange = ann.prediction().fruits()[0]
    ann.click(FieldAim(orange.x + (orange.radius + 7 * 256) * (1 if orange.x < 38400 else -1), orange.y))
    assert until_results(world)[0].scorecards[0].hits[0] == hits


def test_gentle_and_handicapped_matches_are_unrated_and_on_no_leaderboard(stored_world):
    world, usual = stored_world, MatchOptions("fruit")
    gentle = [Join(MatchOptions("fruit", gentle=True))] * 2
    clients = arrive(world, *gentle, Join(usual, "ROOM"), Join(code="ROOM", handicap=AUTO_HANDICAP))
    [solo] = arrive(world, Join(MatchOptions("fruit", 1, 5, gentle=True)))
    until_playing(world)
    for client in (clients[0], clients[2], solo):
        hit(client)
    world.run(1)
    clients[1].quit()
    clients[3].quit()
    until_results(world, solo)
    world.run(1)
    assert [client.session.state.match.saved.ratings for client in clients[::2]] == [(), ()]
    for board in ("fruit", "fruit-5", "fruit-5-gentle"):
        solo.do("say", AskRanking(board))
        world.run(0.2)
        assert solo.session.take_page().rows == ()
