"""The client's clock."""

from itertools import pairwise
from random import Random

import pytest

from fruitflip_client.session.clock import TickClock


def counters(trip_seconds, seconds=20):
    """Read a clock 120 times a second, while a snapshot is sent every ten ticks."""
    arrivals, last = [], 0
    for tick in range(0, seconds * 60, 10):
        last = max(last, tick / 60 + trip_seconds(tick))
        arrivals.append((last, tick))
    clock, read = TickClock(0, arrivals.pop(0)[0]), []
    for now in (frame / 120 for frame in range(120, seconds * 120)):
        while arrivals and arrivals[0][0] <= now:
            at, tick = arrivals.pop(0)
            clock.add_sample(tick, at)
        read.append((now, clock.read(now)))
    return read


def paces(read):
    return [(later - earlier) * 2 for (_, earlier), (_, later) in pairwise(read)]


def test_it_runs_one_trip_behind_and_evenly_through_jitter():
    random = Random(1)
    read = counters(lambda tick: random.gauss(0.075, 0.01))
    assert read[-1][0] - read[-1][1] / 60 == pytest.approx(0.075, abs=0.006)
    assert all(0.97 < pace < 1.03 for pace in paces(read))


def test_a_stall_does_not_move_it():
    assert paces(counters(lambda tick: 2 if tick == 600 else 0.05)) == pytest.approx([1] * 2279)


def test_it_follows_a_link_that_becomes_much_slower_without_going_back():
    read = counters(lambda tick: 0.01 if tick < 300 else 0.9)
    assert min(paces(read)) >= 0
    assert read[-1][0] - read[-1][1] / 60 == pytest.approx(0.9, abs=0.005)
