"""The few facts about a match that its room's notice and actions depend on."""

from typing import NamedTuple

from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.game.ticks import TICKS_PER_SECOND
from fruitflip_shared.protocol.constants import MAX_DELAY_MS


class Situation(NamedTuple):
    """How a match stands. It changes seldom, and the room's state is sent again whenever it does."""

    has_begun: bool = False
    """Whether the first countdown is over."""
    pings_ms: tuple[int, ...] = ()
    """Each seat's ping, from when it has been measured until play begins."""
    slow_seat: int | None = None
    """A seat whose ping is more than can be evened out."""
    cleared: tuple[int, ...] = ()
    """The seats that have cleared a board of their own."""
    decided: int | None = None
    """The seat that has won a race, while the other plays on."""


def situation_in(snapshot: Snapshot) -> Situation:
    """Read the situation from a player's snapshot."""
    seats, has_begun = snapshot.seats, snapshot.played > 0 or snapshot.phase is Phase.PLAYING
    pings_ms = tuple([seat.ping_ms for seat in seats])
    is_measured = snapshot.tick >= TICKS_PER_SECOND  # By then each seat has sent a heartbeat.
    return Situation(
        has_begun,
        pings_ms if is_measured and not has_begun else (),
        pings_ms.index(max(pings_ms)) if max(pings_ms) > MAX_DELAY_MS else None,
        tuple([number for number, seat in enumerate(seats) if seat.scorecard.cleared_at is not None]),
        snapshot.decided,
    )
