"""What decides a race that a player did not finish. The scores of such a race are only clocks."""

from enum import StrEnum

from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.outcome import Ended, Outcome
from fruitflip_shared.game.settings import DUEL, Settings
from fruitflip_shared.record import Count, Record


class Counted(StrEnum):
    """The count that decides an unfinished race."""

    PAIRS = "pairs"  # The seat with more pairs wins.
    MISMATCHES = "mismatches"  # If the pairs are equal, the seat with fewer mismatches wins.


class RaceCounts(Record, frozen=True):
    """The figures to show for an unfinished race, in place of its scores."""

    counted: Counted
    """Whether the figures count pairs or mismatches."""
    figures: tuple[Count, Count]
    """Each seat's figure, in seat order."""


def race_counts(settings: Settings, outcome: Outcome) -> RaceCounts | None:
    """Give the counts of an unfinished race, or None for any other match."""
    if not MODES[settings.mode].scores_time or settings.players != DUEL:
        return None
    first, second = outcome.scorecards
    if first.cleared_at is not None and second.cleared_at is not None:
        return None
    has_won_on_merit = outcome.winner is not None and outcome.ended is not Ended.FORFEIT
    if has_won_on_merit and first.pairs == second.pairs:
        return RaceCounts(Counted.MISMATCHES, (first.mismatches, second.mismatches))
    return RaceCounts(Counted.PAIRS, (first.pairs, second.pairs))
