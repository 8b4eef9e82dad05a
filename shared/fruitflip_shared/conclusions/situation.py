"""The few facts about a match that its room's notice and actions depend on."""

from typing import NamedTuple

from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.protocol.constants import MAX_DELAY_MS


class Situation(NamedTuple):
    """How a match stands. It changes seldom, and the room's state is sent again whenever it does."""

    has_begun: bool = False
    """Whether the first countdown is over."""
    slow_seat: int | None = None
    """A seat whose ping is more than can be evened out."""
    cleared: tuple[int, ...] = ()
    """The seats that have cleared a board of their own."""
    decided: int | None = None
    """The seat that has won a race, while the other plays on."""


def situation_in(snapshot: Snapshot) -> Situation:
    """Read the situation from a player's snapshot."""
    seats, has_begun = snapshot.seats, snapshot.played > 0 or snapshot.phase is Phase.PLAYING
    pings_ms = [seat.ping_ms for seat in seats]
    return Situation(
        has_begun,
        pings_ms.index(max(pings_ms)) if max(pings_ms) > MAX_DELAY_MS else None,
        tuple([number for number, seat in enumerate(seats) if seat.scorecard.cleared_at is not None]),
        snapshot.decided,
    )
