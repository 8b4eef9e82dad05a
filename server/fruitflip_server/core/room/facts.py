"""What the parts of a room may read of the room that they belong to."""

from typing import Protocol

from fruitflip_server.core.deck import Board, PlayableDeck
from fruitflip_server.core.lesson.visit import Visit
from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_server.core.room.seating import Seating
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.protocol.client_messages import Visibility


class RoomFacts(Protocol):
    """A `Room`, as its series, its terms, its rematches and its viewers see it."""

    code: str
    """The room's code."""
    visibility: Visibility
    """Who can find the room."""
    owner: bytes | None
    """The key that opened the room or its party; None for a public room."""
    kind: RoomKind
    """Whether the room belongs to a party."""
    own_deck: PlayableDeck | None
    """The deck that was uploaded for the room or its party."""
    board: Board
    """The pairs that a lesson has chosen, if any."""
    visit: Visit | None
    """The visit to a practice link that the room is for."""
    settings: Settings
    """The settings of the live match, or else of the next match."""
    seating: Seating
    """The seats."""
    runner: MatchRunner | None
    """The live match, or else the last match."""

    @property
    def is_rated(self) -> bool:
        """Whether a match here is rated, unless a ping is too high."""

    @property
    def deck(self) -> PlayableDeck:
        """The deck of the next match."""

    @property
    def is_watched(self) -> bool:
        """Whether the room has spectators."""
