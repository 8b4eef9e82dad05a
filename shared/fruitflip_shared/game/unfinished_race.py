"""What decides a race that a player did not finish. Its scores are only clocks, and would mislead."""

from enum import StrEnum

from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.outcome import Ended, Outcome
from fruitflip_shared.game.settings import DUEL, Settings
from fruitflip_shared.record import Count, Record


class Counted(StrEnum):
    """What an unfinished race is decided by."""

    PAIRS = "pairs"  # More win.
    MISMATCHES = "mismatches"  # Fewer win, between equal pairs.


class RaceCounts(Record, frozen=True):
    """The figures to show for an unfinished race, in place of its scores."""

    counted: Counted
    """What they count."""
    figures: tuple[Count, Count]
    """In seat order."""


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
