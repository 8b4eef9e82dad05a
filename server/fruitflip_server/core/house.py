"""What all the rooms and parties of one server share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from fruitflip_server.core.clock import Clock
from fruitflip_server.core.limits import Limits
from fruitflip_server.core.nodes import Cluster
from fruitflip_server.core.results import ResultWriter
from fruitflip_shared.game.ticks import ticks_in

if TYPE_CHECKING:
    from fruitflip_server.core.party import Party
    from fruitflip_server.core.room import Room

HOLD_TICKS = ticks_in(60)  # How long a dropped player's place is kept when no match is live.


class RefusalError(Exception):
    """A request that cannot be met. The text is for the player."""


@dataclass(frozen=True)
class House:
    """A place belongs to a key, and outlives any one connection."""

    entropy: Callable[[int], bytes]
    """Gives so many secret random bytes."""
    policy: Limits
    """The limits."""
    cluster: Cluster
    """The other nodes."""
    archive: ResultWriter
    """Takes finished matches."""
    clock: Clock = field(default_factory=Clock)
    """The tick."""
    seating: dict[bytes, "Room"] = field(default_factory=dict)
    """For each key that has a seat, its room."""
    membership: dict[bytes, "Party"] = field(default_factory=dict)
    """For each key that is at a party, that party."""
    vacant: dict[str, "Room"] = field(default_factory=dict)
    """By code, the rooms in which someone waits for an opponent, the longest first."""
    changed: set[str] = field(default_factory=set)
    """The codes of the rooms and parties that have changed, or closed, since they were last stored."""

    def has_place(self, key: bytes) -> bool:
        """Tell whether a key has a seat, or a party, to go back to."""
        return key in self.seating or key in self.membership
