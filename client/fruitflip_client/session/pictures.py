"""Fetching the pictures of the host's deck."""

from fruitflip_shared.protocol.deck_messages import (
    PICTURES_IN_FLIGHT,
    AskPicture,
    DeckMessage,
    Picture,
    PicturesLoaded,
    pictures_in,
)
from fruitflip_shared.protocol.server_messages import Started

KEPT_PICTURES = 200


class Pictures:
    """The host's pictures that have arrived, and the pictures that the latest match still needs."""

    def __init__(self) -> None:
        """Create an empty cache of pictures."""
        self.received: dict[str, bytes] = {}  # Unchecked files by id, the most recently used last.
        self.asked: set[str] = set()  # The ids that were asked for on this connection, and not yet answered.
        self._wanted: list[str] = []  # The ids that the latest match still needs.
        self._waiting_match: int | None = None  # The number of the match that waits for our pictures.

    @property
    def is_loading(self) -> bool:
        """Whether the latest match has pictures that are yet to come."""
        return bool(self._wanted)

    def start(self, started: Started) -> list[DeckMessage]:
        """Start fetching a match's pictures, and give the messages to send."""
        needed = pictures_in(started.pairs)
        self.received |= {name: self.received.pop(name) for name in needed if name in self.received}
        self._wanted = [name for name in needed if name not in self.received]
        self._waiting_match = started.match if needed and started.seat is not None else None
        return self._next_messages()

    def receive(self, message: Picture) -> list[DeckMessage]:
        """Keep a picture if we asked for it, and give the messages to send."""
        name = message.picture
        if name in self.asked and message.data:
            self.received[name] = message.data
        if len(self.received) > KEPT_PICTURES:
            del self.received[next(iter(self.received))]
        self.asked.discard(name)
        self._wanted = [other for other in self._wanted if other != name]
        return self._next_messages()

    def go_offline(self) -> None:
        """Expect no more answers. A new connection is sent its match again."""
        self.asked, self._wanted, self._waiting_match = set(), [], None

    def _next_messages(self) -> list[DeckMessage]:
        """Ask for the next few pictures, or tell the server that all have arrived."""
        if not self._wanted and self._waiting_match is not None:
            loaded, self._waiting_match = PicturesLoaded(self._waiting_match), None
            return [loaded]
        names = [name for name in self._wanted if name not in self.asked]
        names = names[: PICTURES_IN_FLIGHT - len(self.asked)]
        self.asked.update(names)
        return [AskPicture(name) for name in names]
