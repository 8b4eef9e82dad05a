"""Handicaps: the factor that would have evened out some matches, and the rest that goes with it."""

from collections.abc import Sequence

from msgspec.structs import replace

from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.modes.base import earnings
from fruitflip_shared.game.modes.memory import race_score
from fruitflip_shared.game.outcome import Outcome
from fruitflip_shared.game.settings import (
    AUTO_HANDICAP,
    MAX_HANDICAP,
    NO_HANDICAP,
    NO_HANDICAPS,
    Handicaps,
    Settings,
)
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.record import Record

REMEMBERED_MATCHES = 3
# The rest grows with the factor, so that near equals hardly feel it. benchmarks/handicap.py tests both.
REST_TICKS_PER_HALF = ticks_in(0.6)
MAX_REST_TICKS = ticks_in(2)


class Performance(Record, frozen=True):
    """How two seats did in one match, with its handicaps taken out again."""

    earned: tuple[int, ...]
    """For each seat, what a factor multiplies."""
    lost: tuple[int, ...]
    """For each seat, what its penalties took."""


def performance_in(settings: Settings, outcome: Outcome) -> Performance:
    """Measure a finished match. In a race, where less is better, each earns the other's score."""
    if MODES[settings.mode].scores_time:
        scores = [
            race_score(each.cleared_at or outcome.played, each.mismatches) for each in outcome.standings
        ]
        return Performance(tuple(reversed(scores)), (0, 0))
    earned = tuple(earnings(standing, settings.prices) for standing in outcome.standings)
    seats = zip(earned, settings.handicaps, outcome.standings, strict=True)
    return Performance(
        earned, tuple(points * factor // NO_HANDICAP - each.score for points, factor, each in seats)
    )


def balancing_handicaps(recent: Sequence[Performance]) -> Handicaps:
    """Give the weaker seat the factor that would have made the totals of these matches equal."""
    earned = [sum(match.earned[seat] for match in recent) for seat in (0, 1)]
    lost = [sum(match.lost[seat] for match in recent) for seat in (0, 1)]
    totals = [gain - loss for gain, loss in zip(earned, lost, strict=True)]
    if totals[0] == totals[1]:
        return NO_HANDICAPS
    weaker = totals.index(min(totals))
    needed = max(totals) + lost[weaker]
    factor = (
        min(round(NO_HANDICAP * needed / earned[weaker]), MAX_HANDICAP) if earned[weaker] else MAX_HANDICAP
    )
    return (NO_HANDICAP, factor) if weaker else (factor, NO_HANDICAP)


def with_handicaps(settings: Settings, asked: Sequence[int], recent: Sequence[Performance] = ()) -> Settings:
    """Give the next match's settings, from the handicap that each of two seats has asked for."""
    is_auto = AUTO_HANDICAP in asked
    first, second = balancing_handicaps(recent) if is_auto else asked
    gap = NO_HANDICAP * max(first, second) // min(first, second) - NO_HANDICAP
    rest_ticks = min(gap * REST_TICKS_PER_HALF, MAX_REST_TICKS)
    return replace(settings, handicaps=(first, second), auto_handicap=is_auto, rest_ticks=rest_ticks)
