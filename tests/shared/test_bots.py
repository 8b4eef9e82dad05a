"""Bots, playing through the simulator."""

from itertools import pairwise

import pytest

from fruitflip_shared.bots.skill import Level
from tests.simulator.trials import Blind, Entrant, run_trial


@pytest.mark.parametrize("mode", ["memory", "fruit", "table", "medley"])
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(Level)))
@pytest.mark.long
def test_each_level_beats_the_one_below(mode, weaker, stronger):
    seconds = None if mode == "memory" else 40
    wins = [
        run_trial(mode, (Entrant(stronger), Entrant(weaker)), seed, seconds=seconds).win for seed in range(3)
    ]
    assert sum(wins) >= 2


def test_the_perfect_bot_still_has_to_find_the_faces():
    runs = [run_trial("memory", (Entrant("perfect"),), seed).scorecard for seed in range(5)]
    assert all(run.pairs == 10 and 3 <= run.mismatches <= 18 for run in runs)


def test_a_medium_bot_beats_blind_clicking():
    assert run_trial("medley", (Entrant("medium"), Entrant(kind=Blind)), seed=0).win == 1
