"""Clicks in flight."""

import pytest

from fruitflip_shared.game.fruit import fruit_at
from fruitflip_shared.game.prediction import CardAim, FieldAim
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.protocol.client_messages import ClickCard, Join, click_for
from fruitflip_shared.protocol.server_messages import Beaten
from fruitflip_shared.record import pack
from tests.server.duels import clicks_logged, duel, heard, hit, in_countdown, until_playing, until_results
from tests.simulator.network import Conditions
from tests.simulator.world import World

NEAR_AND_FAR = (10, 200)


def until_screen_shows(world, client, tick):
    world.until(lambda: client.prediction().tick >= tick)
    assert client.prediction().tick == tick


def test_the_very_edge_of_a_fruit_on_a_far_screen_is_a_hit_and_beside_it_is_a_miss():
    world, _, far = duel("fruit", NEAR_AND_FAR)
    apple = far.prediction().fruits()[1]
    behind = -1 if apple.dx > 0 else 1
    far.click(FieldAim(apple.x + behind * 27 * 256, apple.y))
    world.run(0.5)
    assert not clicks_logged(world)
    apple = far.prediction().fruits()[1]
    far.click(FieldAim(apple.x + behind * 25 * 256, apple.y))
    world.run(0.5)
    assert [click[1:] for click in clicks_logged(world)] == [(1, 1)]


@pytest.mark.parametrize("mode", ["memory", "table", "medley"])
def test_a_card_takes_effect_equally_long_after_it_was_seen_and_its_face_is_sent_only_then(mode):
    world, near, far = duel(mode, NEAR_AND_FAR)
    seen = {}
    for seat, client in enumerate((near, far)):
        seen[seat] = client.prediction().tick
        client.click(CardAim(0, seat))
    delay = world.runner.compensator.delay
    world.run(1)
    assert 12 <= delay <= 15
    assert {seat: tick - seen[seat] for tick, seat, _ in clicks_logged(world)} == {0: delay, 1: delay}
    first_face = next(
        snapshot for snapshot in heard(near, Snapshot) if any(up.card == 0 for up in snapshot.boards[0].up)
    )
    assert first_face.tick == seen[0] + delay


def test_a_fruit_goes_to_whoever_clicked_first_on_their_own_screen_and_the_other_is_told_by_how_much():
    world, near, far = duel("fruit", NEAR_AND_FAR)
    tick = near.prediction().tick + 10
    until_screen_shows(world, near, tick + 3)
    hit(near)  # This one reaches the server long before the other.
    until_screen_shows(world, far, tick)
    hit(far)
    world.run(1)
    assert [click[1:] for click in clicks_logged(world)] == [(1, 0)]
    assert (heard(near, Beaten), heard(far, Beaten)) == ([Beaten(0, 50)], [])


def test_a_click_on_a_fruit_that_has_scored_meanwhile_hits_nothing_else():
    world, ann, _ = duel("fruit")
    stale = ann.prediction()
    hit(ann)
    world.run(0.2)
    moved = ann.prediction().fruits()[0]
    ann.do("click", FieldAim(stale.fruits()[0].x, stale.fruits()[0].y), stale)
    ann.do("click", FieldAim(moved.x, moved.y), stale)
    world.run(0.5)
    assert len(clicks_logged(world)) == 1 and not heard(ann, Beaten)


def test_a_tie_is_settled_by_the_draw_and_never_by_seat():
    winners = []
    for seed in range(12):
        world, ann, bo = duel("fruit", seed=seed)
        assert ann.prediction().tick == bo.prediction().tick
        hit(ann)
        hit(bo)
        world.run(0.2)
        [(_, seat, _)] = clicks_logged(world)
        assert heard((bo, ann)[seat], Beaten) == [Beaten(0, 0)]
        winners.append(seat)
    assert 2 <= sum(winners) <= 10


def test_a_falling_delay_never_lets_a_click_overtake_the_same_players_last():
    world, near, _ = duel("memory", NEAR_AND_FAR)
    near.click(CardAim(0, 0))
    world.tick()
    world.runner.compensator.delay = 1
    near.click(CardAim(0, 1))
    world.run(1)
    assert [card for _, _, card in clicks_logged(world)] == [0, 1]


def test_every_face_of_a_burst_of_clicks_reaches_the_player():
    world, ann, _ = duel("memory")
    for card in range(3):
        ann.click(CardAim(0, card))
    world.run(0.5)
    assert {up.card for snapshot in heard(ann, Snapshot) for up in snapshot.boards[0].up} == {0, 1, 2}


@pytest.mark.parametrize("stop", ["pause", "drop"])
def test_a_click_seen_before_a_stop_takes_effect_after_it(stop):
    world, near, far = duel("table", NEAR_AND_FAR)
    far.click(CardAim(0, 7))
    near.do("hold_pause", True) if stop == "pause" else near.cut(1)
    world.run(1)
    assert not clicks_logged(world)
    near.do("hold_pause", False)
    world.run(6)
    assert [click[1:] for click in clicks_logged(world)] == [(1, 7)]


def send_card(client, seen, card=0, match=1):
    client.wire.write(pack(ClickCard(match, card + 1, seen, 0, card)))


def test_clicks_seen_during_a_countdown_or_a_pause_are_dropped_however_late_they_arrive():
    world, ann, _ = in_countdown("table")
    world.until(lambda: world.match.phase is Phase.PLAYING)
    send_card(ann, world.match.tick - 2)
    ann.do("hold_pause", True)
    world.run(0.5)
    during = world.match.tick
    ann.do("hold_pause", False)
    world.run(2)
    send_card(ann, during, card=1)
    world.run(0.5)
    assert not clicks_logged(world)
    assert ann.session.state.match.latest.seats[0].answered == 2


def test_a_click_seen_on_the_last_tick_counts_and_the_result_follows_a_delay_later():
    world, _, far = duel("fruit", NEAR_AND_FAR, seconds=5)
    end = 180 + 300
    until_screen_shows(world, far, end - 1)
    hit(far)
    assert world.match.phase is Phase.CLOSING
    outcome, _ = until_results(world)
    assert (outcome.winner, outcome.played) == (1, 300)
    assert world.match.tick == end + world.runner.compensator.delay


def test_a_restart_with_a_card_open_drops_clicks_for_the_old_match():
    world, ann, bo = duel("table")
    ann.click(CardAim(0, 3))
    world.run(0.2)
    old = world.match
    ann.do("request_rematch")
    bo.do("request_rematch")
    world.until(lambda: world.match is not old)
    until_playing(world)
    send_card(ann, world.match.tick, match=1)
    world.run(0.5)
    assert not clicks_logged(world) and not ann.results and world.match.seed != old.seed
    assert ann.session.state.match.latest.boards[0].up == ()


def test_clicks_past_a_burst_of_ten_are_dropped():
    world, ann, _ = duel("memory")
    for card in range(15):
        ann.click(CardAim(0, card))
    world.run(1)
    assert [card for _, _, card in clicks_logged(world)] == list(range(10))


def test_the_rate_limit_counts_by_seen_so_that_a_stall_drops_no_honest_click():
    world, ann, _ = duel("memory")
    ann.black_out(0.45)
    for card in range(14):  # A burst of ten, and then ten a second.
        world.run(0.1 * (card >= 10))
        ann.click(CardAim(0, card))
    world.run(1)
    assert len(clicks_logged(world)) == 14


@pytest.mark.parametrize("ticks_back", [-600, 45])
def test_seen_is_never_ahead_or_more_than_half_a_second_back(ticks_back):
    world, ann, _ = duel("fruit")
    world.run(1)
    prediction = ann.prediction()
    if ticks_back > 0:
        world.run(ticks_back / 60)
    else:
        prediction = prediction._replace(tick=prediction.tick - ticks_back)
    orange = prediction.fruits()[0]
    ann.wire.write(pack(click_for(FieldAim(orange.x, orange.y), prediction, 1, 1)))
    world.run(1)
    assert (0, 0) not in [click[1:] for click in clicks_logged(world)]


@pytest.mark.parametrize(
    ("pings", "delays"), [((1, 1), (1, 2)), ((10, 150), (9, 10, 11)), ((10, 600), (18,))]
)
def test_the_delay_follows_the_slower_round_trip_up_to_300_ms(pings, delays):
    world, ann, _ = duel("fruit", pings)
    world.run(5)
    assert world.runner.compensator.delay in delays
    assert [seat.ping_ms for seat in ann.session.state.match.latest.seats] == pytest.approx(pings, abs=17)


def test_solo_play_has_no_delay():
    world = World()
    ann = world.add("Ann", Join(MatchOptions("memory", 1)), Conditions(200))
    until_playing(world)
    world.run(2)
    assert world.runner.compensator.delay == 0 and ann.session.state.match.latest.seats[0].ping_ms > 150


def test_a_screen_that_missed_a_teleport_is_judged_by_the_fruit_that_it_still_shows():
    world, ann, stalled = duel("fruit")
    stalled.black_out(0.3)
    hit(ann)
    world.run(0.2)
    assert (ann.prediction().fruits()[0].appearance, stalled.prediction().fruits()[0].appearance) == (1, 0)
    hit(stalled)
    world.run(0.5)
    assert [lost.kind for lost in heard(stalled, Beaten)] == [0] and len(clicks_logged(world)) == 1


def test_a_click_cannot_claim_an_earlier_screen_than_the_click_before_it():
    world, ann, _ = duel("fruit")
    world.run(1)
    earlier = ann.prediction()
    world.run(0.4)
    ann.click(FieldAim(0, 0))
    melon = earlier.fruits()[2]
    assert fruit_at(ann.prediction().fruits(), melon.x, melon.y) is None
    ann.do("click", FieldAim(melon.x, melon.y), earlier)
    world.run(1)
    assert not clicks_logged(world)
