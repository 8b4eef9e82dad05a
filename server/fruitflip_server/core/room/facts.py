"""What the parts of a room may read of the room that they belong to."""

from typing import Protocol

from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_server.core.room.seating import Seating
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.game.settings import Settings


class RoomFacts(Protocol):
    """A `Room`, as its series, its rematches and its viewers see it."""

    code: str
    """The room's code."""
    kind: RoomKind
    """Whether the room belongs to a party."""
    owner: bytes | None
    """The key that opened the room or its party; None for a public room."""
    settings: Settings
    """The settings of the live match, or else of the next match."""
    seating: Seating
    """The seats."""
    runner: MatchRunner | None
    """The live match, or else the last match."""

    @property
    def is_rated(self) -> bool:
        """Whether a match here is rated, unless a ping is too high."""
