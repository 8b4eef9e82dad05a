"""Fetching the pictures of the host's deck."""

from collections.abc import Iterable

from fruitflip_shared.protocol.deck_messages import (
    PICTURES_IN_FLIGHT,
    AskPicture,
    CardSide,
    DeckMessage,
    Picture,
    PicturesLoaded,
    pictures_in,
)
from fruitflip_shared.protocol.server_messages import Started

KEPT_PICTURES = 200


class Pictures:
    """The host's pictures that have arrived, and the pictures that a match or a lesson still needs."""

    def __init__(self) -> None:
        """Create an empty cache of pictures."""
        self.received: dict[str, bytes] = {}  # Unchecked files by id, the most recently used last.
        self.asked: set[str] = set()  # The ids that were asked for on this connection, and not yet answered.
        self._wanted: list[str] = []  # The ids that the latest match still needs.
        self._for_lesson: list[str] = []  # The ids that the study or the check still needs.
        self._waiting_match: int | None = None  # The number of the match that waits for our pictures.

    @property
    def is_loading(self) -> bool:
        """Whether the latest match has pictures that are yet to come."""
        return bool(self._wanted)

    def start(self, started: Started) -> list[DeckMessage]:
        """Start fetching a match's pictures, and give the messages to send."""
        needed = pictures_in(started.pairs)
        self._wanted = self._missing(needed)
        self._waiting_match = started.match if needed and started.seat is not None else None
        return self._next_messages()

    def start_lesson(self, cards: Iterable[CardSide]) -> list[DeckMessage]:
        """Start fetching the pictures of a study or a check, and give the messages to send."""
        self._for_lesson = self._missing([card.picture for card in cards if card.picture])
        return self._next_messages()

    def is_awaited(self, card: CardSide) -> bool:
        """Tell whether a card of the study or the check has a picture that is yet to come."""
        return card.picture in self._for_lesson

    def _missing(self, needed: list[str]) -> list[str]:
        """List the needed pictures that have not arrived. The others are noted as the most recently used."""
        names = dict.fromkeys(needed)
        self.received |= {name: self.received.pop(name) for name in names if name in self.received}
        return [name for name in names if name not in self.received]

    def receive(self, message: Picture) -> list[DeckMessage]:
        """Keep a picture if we asked for it, and give the messages to send."""
        name = message.picture
        if name in self.asked and message.data:
            self.received[name] = message.data
        if len(self.received) > KEPT_PICTURES:
            del self.received[next(iter(self.received))]
        self.asked.discard(name)
        self._wanted = [other for other in self._wanted if other != name]
        self._for_lesson = [other for other in self._for_lesson if other != name]
        return self._next_messages()

    def go_offline(self) -> None:
        """Expect no more answers. A new connection is sent its match and its lesson again."""
        self.asked, self._wanted, self._for_lesson, self._waiting_match = set(), [], [], None

    def _next_messages(self) -> list[DeckMessage]:
        """Ask for the next few pictures, and tell the server once all of a match's have arrived."""
        loaded: list[DeckMessage] = []
        if not self._wanted and self._waiting_match is not None:
            loaded, self._waiting_match = [PicturesLoaded(self._waiting_match)], None
        names = [name for name in dict.fromkeys(self._wanted + self._for_lesson) if name not in self.asked]
        names = names[: PICTURES_IN_FLIGHT - len(self.asked)]
        self.asked.update(names)
        return [*loaded, *map(AskPicture, names)]
