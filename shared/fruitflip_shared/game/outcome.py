"""How a match ended."""

from enum import StrEnum
from typing import Annotated

from fruitflip_shared.game.settings import PER_SEAT, SeatNumber
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.record import Count, Record


class Ended(StrEnum):
    """Why play stopped. The values are the words that results use."""

    CLEARED = "cleared"  # Every board was cleared, or the race was decided.
    TIME = "time"  # The clock ran out, or a party's host ended the round.
    FORFEIT = "forfeit"  # One player left, or stayed away.
    VOID = "void"  # Nobody finished the match, and it does not count.


class Outcome(Record, frozen=True):
    """How a match ended: the winner, and each seat's score and counts."""

    ended: Ended
    """Why play stopped."""
    winner: SeatNumber | None
    """The seat that won. It is None for a draw, for solo play and for a void match."""
    played: Count
    """The number of ticks for which the match was in play."""
    scorecards: Annotated[tuple[Scorecard, ...], PER_SEAT]
    """Each seat's score and counts, in seat order."""
    by_host: bool = False
    """Whether the match was stopped by a party's host, or by the round's deadline. The log then ends with
    ABANDON, and the player who was ahead has won.
    """
