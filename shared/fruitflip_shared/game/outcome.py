"""How a match ended."""

from enum import StrEnum
from typing import Annotated

from fruitflip_shared.game.settings import PER_SEAT, SeatNumber
from fruitflip_shared.game.snapshot import Standing
from fruitflip_shared.record import Count, Record


class Ended(StrEnum):
    """Why play stopped, as results spell it."""

    CLEARED = "cleared"  # Every board was cleared, or the race was decided.
    TIME = "time"  # The clock ran out.
    FORFEIT = "forfeit"  # One player left, or stayed away.
    VOID = "void"  # Nobody finished it, and it counts for nothing.


class Outcome(Record, frozen=True):
    """The part of a result that follows from the log alone."""

    ended: Ended
    """Why play stopped."""
    winner: SeatNumber | None
    """None for a draw, solo play or a void match."""
    played: Count
    """Ticks of play."""
    standings: Annotated[tuple[Standing, ...], PER_SEAT]
    """In seat order."""
