"""How a match ended."""

from enum import StrEnum
from typing import Annotated

from fruitflip_shared.game.settings import PER_SEAT, SeatNumber
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.record import Count, Record


class Ended(StrEnum):
    """Why play stopped, as results spell it."""

    CLEARED = "cleared"  # Every board was cleared, or the race was decided.
    TIME = "time"  # The clock ran out, or a party's host ended the round.
    FORFEIT = "forfeit"  # One player left, or stayed away.
    VOID = "void"  # Nobody finished it, and it counts for nothing.


class Outcome(Record, frozen=True):
    """Who won a match, and with which counts."""

    ended: Ended
    """Why play stopped."""
    winner: SeatNumber | None
    """The seat that won. None for a draw, solo play or a void match."""
    played: Count
    """Ticks of play."""
    scorecards: Annotated[tuple[Scorecard, ...], PER_SEAT]
    """Each seat's score and counts, in seat order."""
    by_host: bool = False
    """Whether a party's host or its deadline ended the round. The log ends with ABANDON; the leader won."""
