"""Players who are away: what waits for them, for how long, and what they are told."""

from contextlib import closing

import pytest

from fruitflip_server.core.limits import Limits
from fruitflip_server.store.database import Database
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.protocol.client_messages import Browse, Join, Resume, StandIn, Visibility, Watch
from fruitflip_shared.protocol.server_messages import Finished
from fruitflip_shared.text.sentence import worded
from tests.server.duels import arrive, duel, in_countdown, until_playing, until_results
from tests.server.rooms import act, friends
from tests.simulator.checks import check_replay
from tests.simulator.world import World

MINUTE = 60
FRUIT, SOLO = MatchOptions("fruit", 2, 5), MatchOptions("fruit", 1, 30)
INVITE = Join(code="CLUB")
ALONE = {"solo": Join(SOLO), "bot": Join(FRUIT, bot="easy"), "stand-in": Join(FRUIT, "CLUB")}


@pytest.fixture
def database(tmp_path):
    with closing(Database(str(tmp_path / "store.db"))) as opened:
        yield opened


def notice(client):
    return worded(*client.session.state.room.notice)


def wake(client):
    client.wake()
    client.world.until(lambda: client.is_connected)
    client.world.run(0.1)


def restart(world):
    world.run(1)
    world.crash()
    world.restart()


def playing_alone(kind, database=None):
    world = World(database=database)
    [ann] = arrive(world, ALONE[kind], name="Ann")
    ann.do("say", StandIn("easy"))
    until_playing(world)
    world.run(1)
    return world, ann


@pytest.mark.parametrize("kind", ALONE)
def test_a_match_with_one_player_waits_ten_minutes_each_time_and_then_says_why_it_ended(kind):
    world, ann = playing_alone(kind)
    for seconds in (10 * MINUTE - 1, 10 * MINUTE - 1):
        ann.sleep()
        world.run(0.1)
        world.skip(seconds)
        wake(ann)
        assert world.match.phase is Phase.COUNTDOWN
    ann.sleep()
    world.run(0.1)
    world.skip(10 * MINUTE + 1)
    assert world.match.outcome is not None and len(world.match.inputs) < 260
    check_replay(world.match)
    world.skip(29 * MINUTE)
    wake(ann)
    assert ann.results and notice(ann).startswith(
        "You were away for more than 10 minutes, so the match ended."
    )


def test_a_spectator_is_shown_the_time_that_an_only_player_really_has_left():
    world, ann = playing_alone("bot")
    ann.sleep()
    world.run(0.1)
    world.skip(100)
    [fan] = arrive(world, Watch(ann.session.state.room.code))
    world.run(5)
    assert len(world.wires) == 1 and fan.wire.attempt == 1
    assert fan.session.state.match.latest.seats[0].absence_left / 60 == pytest.approx(495, abs=1)


@pytest.mark.parametrize("kind", ALONE)
def test_a_player_comes_back_to_their_own_pause_which_has_no_limit_even_after_a_restart(kind, database):
    world, ann = playing_alone(kind, database)
    assert not ann.session.state.match.started.settings.limits_pauses
    ann.do("hold_pause", True)
    world.run(11)
    played = world.match.played
    ann.sleep()
    restart(world)
    world.skip(9 * MINUTE)
    wake(ann)
    world.run(5)
    latest = ann.session.state.match.latest
    assert (latest.phase, latest.pauser, latest.played) == (Phase.PAUSED, 0, played)
    ann.do("hold_pause", False)
    until_playing(world)


def test_hundreds_of_short_sleeps_cost_a_solo_player_nothing_but_the_leaderboard():
    world, ann = playing_alone("solo")
    for _ in range(250):
        ann.sleep()
        world.run(0.1)
        ann.wake()
        world.until(lambda: ann.is_connected, seconds=0.2)
    until_playing(world)
    assert Act.DROP in {logged.act for _, logged in world.match.inputs} and len(world.runners) == 1


def test_someone_who_left_a_solo_match_waiting_can_follow_an_invite_and_change_their_name():
    world, ann = playing_alone("solo")
    ann.crash()
    [bo] = arrive(world, Join(FRUIT, "CLUB"), name="Bo")
    arrive(world, INVITE, name="Annie", secret=ann.identity.secret)
    assert [player.name for player in bo.session.state.match.started.players] == ["Bo", "Annie"]


@pytest.mark.parametrize("silently", [False, True])
def test_an_invite_lasts_half_an_hour_and_a_restart_and_its_match_waits_for_the_host(silently, database):
    world = World(database=database)
    [ann] = arrive(world, Join(FRUIT, "CLUB"), name="Ann")
    ann.sleep(silently=silently)
    if not silently:
        restart(world)
        world.skip(29 * MINUTE)
    [bo] = arrive(world, INVITE, name="Bo")
    world.run(40)
    assert notice(bo) == "Waiting for Ann to come back" and bo.session.state.match is None
    wake(ann)
    assert [outcome.ended for outcome in until_results(world)] == ["time", "time"]
    assert len(bo.heard_of(Finished)) == 1


def test_an_invite_ends_after_half_an_hour():
    world = World()
    arrive(world, Join(FRUIT, "CLUB"))[0].sleep()
    world.skip(32 * MINUTE)
    assert arrive(world, INVITE)[0].session.refusal.code == "host-left"


def test_a_rematch_that_is_called_off_keeps_the_tally():
    world, ann, bo = duel(seconds=5)
    until_results(world)
    tally = bo.session.state.room.series
    ann.do("request_rematch")
    ann.sleep(silently=True)
    bo.do("request_rematch")
    world.run(3.5)
    assert bo.session.state.room.waiting and bo.session.state.room.series == tally is not None


def test_a_restart_in_the_countdown_gives_nobody_a_win(database):
    world, ann, bo = in_countdown(database=database)
    ann.is_running = False
    restart(world)
    world.run(50)
    assert not bo.results and notice(bo) == "Waiting for a player"


def test_a_quick_match_with_a_dead_socket_soon_leads_to_another_for_each_of_them():
    world = World()
    [ann] = arrive(world, Join(FRUIT), name="Ann")
    ann.sleep(silently=True)
    bo, cy = arrive(world, Join(FRUIT), Join(FRUIT))
    assert world.until(lambda: cy.session.state.match) < 9 and not bo.results
    wake(ann)
    assert notice(ann) == "Waiting for a player" and ann.session.refusal is None


@pytest.mark.parametrize("place", ["quick", "private"])
@pytest.mark.parametrize("winner", ["stays", "leaves", "plays on"])
def test_a_player_who_forfeited_by_absence_is_told_so_for_half_an_hour(place, winner, database):
    world = World(database=database)
    request = Join(FRUIT, "CLUB" if place == "private" else None)
    [bo], [ann] = (arrive(world, request, name=name) for name in ("Bo", "Ann"))
    world.run(4)
    ann.crash()
    until_results(world, bo)
    world.run(0.1)
    assert notice(bo).startswith("Ann was away for more than 30 seconds.")
    world.skip(65)
    if winner == "plays on":
        bo.do("request_rematch")
        [cy] = arrive(world, request)
        bo.do("request_rematch")
        until_results(world, cy)
    elif winner == "leaves":
        bo.quit()
    world.skip(28 * MINUTE)
    restart(world)
    [back] = arrive(world, Resume(), name="Ann", secret=ann.identity.secret)
    assert back.results[0].file == bo.results[0].file
    assert notice(back).startswith("You were away for more than 30 seconds, so the match ended.")


def test_the_longest_abandoned_places_give_way_to_new_rooms_but_not_in_their_first_minute():
    world = World(max_rooms=4)
    places = [Join(FRUIT, "PARTY", rounds=1), Join(SOLO, "SOLO"), Join(FRUIT, "CLUB"), Join(FRUIT, "HERE")]
    *away, _ = arrive(world, *places)
    for client in away:
        client.sleep()
        world.run(1)
    private = Join(FRUIT, visibility=Visibility.PRIVATE)
    assert arrive(world, private)[0].session.refusal.code == "too-many-rooms"
    world.skip(65)
    registry = world.server.registry
    assert registry.places_in_use == 1
    for kept in (["SOLO", "CLUB", "HERE"], ["CLUB", "HERE"], ["HERE"]):
        assert arrive(world, private)[0].session.state.room
        assert [place.code for place in places if registry.get(place.code)] == kept
    assert arrive(world, private)[0].session.refusal and arrive(world, Browse())[0].session.state.lobby


@pytest.mark.parametrize("why", ["a window hosts it", "a series has begun"])
def test_a_friend_whose_phone_sleeps_keeps_their_seat_in_a_public_room(why, monkeypatch):
    is_series = why == "a series has begun"
    options = MatchOptions("fruit", seconds=5)
    world, ann, bo = friends(options, visibility=Visibility.PUBLIC, best_of=3 if is_series else 1)
    monkeypatch.setattr(Limits, "is_owner", lambda _, key: key == ann.identity.key and not is_series)
    if is_series:
        act(ann)
        act(bo)
        world.until(lambda: bo.results)
    bo.sleep()
    world.run(300)
    assert ann.session.state.room.occupants[1].player.name == "Bo"
