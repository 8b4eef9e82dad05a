"""A client that lies about its ticks gets no time that its ping does not show."""

from functools import cache

import pytest

from fruitflip_server.core.match.latency import LatencyTracker
from fruitflip_shared.game.prediction import CardAim
from tests.server.duels import clicks_logged, duel, until_results
from tests.simulator.liars import LIARS, Flooding, Honest
from tests.simulator.trials import Entrant, gain_of_lies, run_trial

TICK_MS = 1000 / 60


def trials(liar, rival_ms=150):
    entrants = [Entrant(conditions=(10, 10), liar=liar), Entrant(conditions=(rival_ms, 10))]
    return [run_trial("medley", entrants, seed, seconds=40) for seed in range(3)]


honest_trials = cache(lambda: trials(Honest))


@pytest.mark.parametrize("liar", LIARS)
def test_a_liar_gains_at_most_a_tick_beyond_the_rise_in_its_ping(liar):
    _, _, hidden_ms = gain_of_lies(trials(liar), honest_trials())
    assert hidden_ms <= TICK_MS


def test_that_measure_catches_a_server_that_shows_a_low_ping(monkeypatch):
    honest = honest_trials()
    monkeypatch.setattr("fruitflip_server.core.match.lag_compensation.ms_in", lambda ticks: 0)
    assert gain_of_lies(trials(Flooding), honest)[2] > 5 * TICK_MS


def test_one_backdated_click_takes_effect_no_sooner_than_an_honest_one():
    world, near, _ = duel("table", (0, 200))
    world.run(1)
    stale = near.prediction()
    world.run(0.4)
    near.do("click", CardAim(0, 0), stale)
    seen = near.prediction().tick
    world.run(1)
    assert clicks_logged(world) == [(seen + world.runner.compensator.delay, 0, 0)]


def test_a_client_that_slows_its_opponent_shows_that_as_its_ping_in_play_and_in_the_result():
    for verdict in trials(Flooding, rival_ms=10):
        slowest_ms = 1000 * max(verdict.rivals_waits)
        assert 250 < slowest_ms < verdict.result_ping_ms and verdict.timings[-1][2] > slowest_ms


def test_a_flood_of_fresh_heartbeats_does_not_bring_a_ping_down():
    tracker = LatencyTracker()
    for now in (100, 130):
        tracker.measure(now - 20, now, is_playing=True)
    for now in range(130, 500):
        tracker.measure(now, now, is_playing=True)
    assert tracker.lag == 20


def test_a_near_player_cannot_use_a_far_ones_delay_to_click_after_the_end():
    world, near, _ = duel("table", (10, 240), seconds=5)
    world.until(lambda: world.match.played == 295)
    last_moment = near.prediction()
    world.run(0.2)
    near.do("click", CardAim(0, 0), last_moment)
    until_results(world)
    assert not clicks_logged(world)
