"""Handicaps: the factor that would have evened out some matches, and the stronger player's rest."""

from collections.abc import Sequence

from msgspec.structs import replace

from fruitflip_shared.game.board import CARDS_PER_FACE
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
from fruitflip_shared.game.ticks import tenths_in, ticks_in
from fruitflip_shared.record import Record

REMEMBERED_MATCHES = 3
LEAST_PAIRS = 0.5  # A racer who found no pair is measured as if they had found this many.
# The rest grows with the factor, so that players of similar skill hardly feel it. See benchmarks/handicap.py.
REST_TICKS_PER_HALF = ticks_in(0.6)
MAX_REST_TICKS = ticks_in(2)


class Performance(Record, frozen=True):
    """How two seats would have done in one match without its handicaps. It is stored with a room."""

    earned: tuple[int, ...]
    """For each seat, the points that a handicap's factor would multiply."""
    lost: tuple[int, ...]
    """For each seat, the points that it lost to penalties."""
    winner: int | None = None
    """The seat that won, with the handicaps. None for a draw, and in an older record."""


def performance_in(settings: Settings, outcome: Outcome) -> Performance:
    """Measure a finished match. In a race, where less is better, each seat earns the other's score."""
    if MODES[settings.mode].scores_time:
        return Performance(tuple(reversed(_race_scores(settings, outcome))), (0, 0), outcome.winner)
    earned = tuple(earnings(scorecard, settings.prices) for scorecard in outcome.scorecards)
    seats = zip(earned, settings.handicaps, outcome.scorecards, strict=True)
    lost = tuple(points * factor // NO_HANDICAP - each.score for points, factor, each in seats)
    return Performance(earned, lost, outcome.winner)


def _race_scores(settings: Settings, outcome: Outcome) -> list[int]:
    """Give each seat's score for a whole board. For an uncleared board, estimate it from the pairs."""
    cleared = {
        seat: race_score(scorecard.cleared_at, scorecard.mismatches)
        for seat, scorecard in enumerate(outcome.scorecards)
        if scorecard.cleared_at is not None
    }
    spent = max([tenths_in(outcome.played), *cleared.values()])
    return [
        cleared.get(seat) or round(spent * _pairs_in(settings) / max(scorecard.pairs, LEAST_PAIRS))
        for seat, scorecard in enumerate(outcome.scorecards)
    ]


def _pairs_in(settings: Settings) -> int:
    """Count the pairs on a board."""
    return settings.cards // CARDS_PER_FACE


def balancing_handicaps(settings: Settings, recent: Sequence[Performance]) -> Handicaps:
    """Give the weaker seat the factor that would have made the totals of these matches equal.

    A seat that has won, and never lost, gets no handicap.
    """
    earned = [sum(match.earned[seat] for match in recent) for seat in (0, 1)]
    lost = [sum(match.lost[seat] for match in recent) for seat in (0, 1)]
    totals = [gain - loss for gain, loss in zip(earned, lost, strict=True)]
    weaker = totals.index(min(totals))
    winners = {match.winner for match in recent} - {None}
    if totals[0] == totals[1] or winners == {weaker}:
        return NO_HANDICAPS
    needed = max(totals) + lost[weaker]
    factor = round(NO_HANDICAP * needed / earned[weaker]) if earned[weaker] else MAX_HANDICAP
    factor = min(factor, _largest_factor(settings))
    return (NO_HANDICAP, factor) if weaker else (factor, NO_HANDICAP)


def _largest_factor(settings: Settings) -> int:
    """Give the limit of an automatic handicap. In Turns, one pair must be worth less than all the others."""
    return NO_HANDICAP * (_pairs_in(settings) - 1) - 1 if MODES[settings.mode].has_turns else MAX_HANDICAP


def with_handicaps(settings: Settings, asked: Sequence[int], recent: Sequence[Performance] = ()) -> Settings:
    """Give the next match's settings, from the handicap that each of two seats has asked for."""
    is_auto = AUTO_HANDICAP in asked
    first, second = balancing_handicaps(settings, recent) if is_auto else asked
    gap = NO_HANDICAP * max(first, second) // min(first, second) - NO_HANDICAP
    rest_ticks = min(gap * REST_TICKS_PER_HALF, MAX_REST_TICKS)
    return replace(settings, handicaps=(first, second), auto_handicap=is_auto, rest_ticks=rest_ticks)
