"""Where each player is, and whom the lobby may name."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from fruitflip_server.core.party.party import Party
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.protocol.client_messages import Visibility

MAX_UNLISTED = 50_000


@dataclass(frozen=True, slots=True)
class Location:
    """Where one player is. A seat and a party are kept across reconnects; watching and the lobby are not."""

    room: Room | None = None
    """The room in which they have a seat."""
    party: Party | None = None
    """The party of which they are a member."""
    watched: Room | None = None
    """The room in which they are a spectator."""
    in_lobby: bool = False
    """Whether they are sent the lobby's lists."""

    @property
    def is_held(self) -> bool:
        """Whether they have a seat or a party to come back to."""
        return self.room is not None or self.party is not None

    @property
    def is_public(self) -> bool:
        """Whether they are in the lobby or in a public room, where anyone may see their name."""
        room = self.room or self.watched
        return self.in_lobby if room is None else room.visibility is not Visibility.PRIVATE


NOWHERE = Location()


class Locations(dict[bytes, Location]):
    """The location of each player who is anywhere, by key. Only the registry moves a player."""

    def __init__(self) -> None:
        """Begin with nobody."""
        self._in_public: dict[bytes, None] = {}  # The keys of players in public places, oldest first.
        self._unlisted: dict[bytes, None] = {}  # The keys that the lobby must not name, oldest first.

    def move(self, key: bytes, **changes: Any) -> None:
        """Change a player's location."""
        self[key] = location = replace(self.get(key, NOWHERE), **changes)
        if location.is_public:
            self._in_public[key] = None
        else:
            self._in_public.pop(key, None)
        if location.party is not None:
            self.unlist(key)
        elif (room := location.room or location.watched) and room.kind is RoomKind.ORDINARY:
            self._unlisted.pop(key, None)
        if location == NOWHERE:
            del self[key]

    def listed_keys(self) -> Iterator[bytes]:
        """Give the keys of the players whom the lobby may name."""
        return filter(self.is_listed, self._in_public)

    def is_listed(self, key: bytes) -> bool:
        """Tell whether the lobby may name a player."""
        return key in self._in_public and key not in self._unlisted

    def unlist(self, key: bytes) -> None:
        """Keep a player's name out of the lobby, until they next enter a room outside a party.

        A pupil lands in the lobby when their party is locked, lost or over, and has not chosen to be seen.
        """
        self._unlisted[key] = None
        if len(self._unlisted) > MAX_UNLISTED:
            del self._unlisted[next(iter(self._unlisted))]
