"""Dropped connections."""

from functools import partial

import pytest

from fruitflip_shared.game.inputs import CLICKS, Act
from fruitflip_shared.game.prediction import CardAim
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.protocol.client_messages import Browse, ClickCard, Join, Resume
from fruitflip_shared.record import pack
from tests.server.duels import clicks_logged, duel, hit, in_countdown, until_playing, until_results
from tests.simulator.network import Conditions
from tests.simulator.world import World


def events(world):
    return [(logged.act, logged.seat) for _, logged in world.match.inputs if logged.act not in CLICKS]


def test_a_player_comes_back_to_the_same_cards_score_and_clock():
    world, ann, bo = duel()
    ann.click(CardAim(0, 4))
    hit(ann)
    world.run(1.5)
    ann.cut(5)
    world.run(1)
    stopped = bo.session.state.match.latest
    assert stopped.phase is Phase.WAITING and stopped.seats[0].absence_left > 28 * 60
    world.until(lambda: ann.session.state.online)
    back = ann.session.state.match.latest
    assert (back.boards, back.fruits, back.played) == (stopped.boards, stopped.fruits, stopped.played)
    assert back.boards[0].open == (4, None) and back.seats[0].scorecard.hits == (1, 0, 0)


def test_a_silent_connection_is_noticed_at_both_ends_within_three_seconds_in_a_match():
    world, ann, _ = duel()
    ann.black_out(20)
    assert world.until(lambda: world.match.phase is Phase.WAITING and not ann.session.state.online) < 3


def test_the_time_that_a_returning_player_waited_for_their_seat_is_not_silence(monkeypatch):
    world, ann, _ = duel()
    handle = partial(world.tell_server, world.server.node.request)
    monkeypatch.setattr(
        world.server.node, "request", lambda *asked: world.scheduler.at(world.now + 3, handle, *asked)
    )
    ann.crash()
    world.add("Ann", Resume(), Conditions(300), secret=ann.identity.secret)
    world.run(10)
    assert events(world) == [(Act.DROP, 0), (Act.RETURN, 0)] and world.match.phase is Phase.PLAYING


def test_a_quiet_connection_stays_open_elsewhere_and_a_silent_one_is_noticed_within_forty_seconds():
    world = World()
    ann = world.add("Ann", Browse())
    world.run(100)
    assert list(world.wires) == [0]
    ann.black_out(100)
    assert world.until(lambda: not world.server.clients.by_connection and not ann.session.state.online) < 40


def test_a_drop_during_the_countdown():
    world, ann, _ = in_countdown(seconds=5)
    ann.cut(4)
    world.run(4)
    assert world.match.played == 0
    first, second = until_results(world)
    assert first == second and (first.ended, first.played) == ("time", 300)


@pytest.mark.parametrize("dropper", [0, 1])
def test_a_drop_during_a_pause(dropper):
    world, ann, _ = duel(seconds=5)
    ann.do("hold_pause", True)
    world.run(1)
    world.clients[dropper].cut(2)
    world.until(lambda: world.match.phase is Phase.WAITING)
    world.until(lambda: world.match.phase is not Phase.WAITING)
    assert world.match.phase is (Phase.COUNTDOWN if dropper == 0 else Phase.PAUSED)
    assert [outcome.ended for outcome in until_results(world)] == ["time", "time"]


@pytest.mark.parametrize("ticks_left", [2, 1, 0])
def test_a_drop_on_the_last_tick(ticks_left):
    world, ann, _ = duel(seconds=5, pings=(100, 100))
    hit(ann)
    world.until(lambda: world.match.played == 300 - ticks_left)
    ann.cut(10)
    first, second = until_results(world)
    assert first == second and (first.ended, first.winner) == ("time", 0)


def test_a_drop_on_the_result_screen_repeats_no_result_and_leaves_the_rematch_open():
    world, ann, bo = duel(seconds=5)
    until_results(world)
    ann.cut(5)
    bo.do("request_rematch")
    world.until(lambda: ann.session.state.online)
    assert len(ann.results) == 1 and ann.session.state.match.finished
    ann.do("request_rematch")
    world.until(lambda: len(world.runners) == 2)


@pytest.mark.parametrize("outages", [(2, 9), (9, 2)])
def test_both_drop_together_and_come_back_in_either_order(outages):
    world, ann, bo = duel(seconds=5)
    ann.cut(outages[0])
    bo.cut(outages[1])
    world.run(8)
    assert world.match.phase is Phase.WAITING
    first, second = until_results(world)
    assert first == second and first.ended == "time"


@pytest.mark.parametrize(("outage", "ended", "winner"), [(5, "time", None), (11, "forfeit", 1)])
def test_a_second_and_a_third_drop_share_the_thirty_seconds(outage, ended, winner):
    world, ann, _ = duel(seconds=5)
    for _ in range(3):
        until_playing(world)
        ann.cut(outage)
    assert [(outcome.ended, outcome.winner) for outcome in until_results(world)] == [(ended, winner)] * 2


def test_clicks_made_offline_never_count_on_the_old_connection_or_the_new():
    world, ann, _ = duel("table")
    ann.black_out(4)
    offline = []
    for card in range(5):
        world.run(0.1)
        offline.append(ClickCard(1, card + 1, ann.prediction().tick, 0, card))
        ann.click(CardAim(0, card))
    world.run(3)
    until_playing(world)
    for click in offline:
        ann.wire.write(pack(click))
    world.run(1)
    assert not clicks_logged(world)


def test_dropped_returned_and_left_are_three_events():
    world, ann, bo = duel()
    ann.cut(1)
    until_playing(world)
    ann.quit()
    assert [(outcome.ended, outcome.winner) for outcome in until_results(world, bo)] == [("forfeit", 1)]
    assert events(world) == [(Act.DROP, 0), (Act.RETURN, 0), (Act.LEAVE, 0)]


def test_the_newest_connection_owns_the_seat_and_the_older_does_not_fight_for_it():
    world, ann, _ = duel()
    again = world.add("Ann", Browse(), secret=ann.identity.secret)
    world.run(10)
    assert "another window" in ann.session.error.sentence
    assert again.session.state.match.started.seat == 0 and again.prediction().playing


def test_a_client_that_crashed_is_taken_back_to_its_match_whatever_it_asks_for():
    world, ann, _ = duel("table")
    ann.crash()
    world.run(5)
    again = world.add("Ann", Join(MatchOptions("fruit")), secret=ann.identity.secret)
    until_playing(world)
    assert again.session.state.match.started.match_id == world.runner.match_id and len(world.runners) == 1


def test_reconnecting_again_and_again_cannot_stall_a_match():
    world, _, bo = duel()
    for _ in range(31):
        world.add("Bo", Browse(), secret=bo.identity.secret)
        world.run(2)
    assert (world.match.outcome.ended, world.match.outcome.winner) == ("forfeit", 0)


def test_someone_whose_match_is_long_gone_is_told_so_and_taken_to_the_lobby():
    world, ann, _ = duel()
    ann.sleep(silently=True)
    world.run(35)
    world.skip(32 * 60)
    ann.wake()
    world.until(lambda: ann.session.state.lobby)
    assert "away for too long" in ann.session.refusal.sentence and ann.session.state.match is None


def test_a_host_who_has_waited_for_minutes_keeps_the_room_through_a_short_drop():
    world = World()
    ann = world.add("Ann", Join(MatchOptions("fruit"), "CLUB"))
    world.run(200)
    ann.cut(5)
    world.run(2)
    bo = world.add("Bo", Join(code="CLUB"))
    world.run(10)
    assert (
        not bo.session.refusal
        and bo.session.state.match.started.match_id == ann.session.state.match.started.match_id
    )
