"""A deck that is ready to be shared, and its file."""

from pathlib import Path

import msgspec

from fruitflip_shared.protocol.deck_messages import CardPair
from fruitflip_shared.record import Record, pack
from fruitflip_shared.system.files import write_atomically

Languages = tuple[str, str]  # The BCP 47 codes of a deck's fronts and of its backs. An unknown one is empty.
NO_LANGUAGES: Languages = ("", "")


class SharedDeck(Record, frozen=True, tag="deck 1"):
    """A deck as a server holds it. The tag is its file's kind and version."""

    pairs: tuple[CardPair, ...]
    """The pairs, in the deck's order. A picture's text is the name of its file, for the host's report."""
    pictures: dict[str, bytes]
    """Each picture as it is sent, by its id."""
    languages: Languages = NO_LANGUAGES
    """The languages of the two sides. The pairs do not name them, so that they compare by what they show."""

    @property
    def size(self) -> int:
        """The bytes that the deck's words and pictures take."""
        words = sum(len(pair.front.text.encode()) + len(pair.back.text.encode()) for pair in self.pairs)
        return words + sum(map(len, self.pictures.values()))


NO_DECK = SharedDeck((), {})


def read_shared_deck(path: Path) -> SharedDeck:
    """Read a file that `write_shared_deck` made. A missing file gives NO_DECK."""
    try:
        return msgspec.msgpack.decode(path.read_bytes(), type=SharedDeck)
    except FileNotFoundError:
        return NO_DECK


def write_shared_deck(path: Path, deck: SharedDeck) -> None:
    """Write a deck to a file that only its owner can read. For NO_DECK, delete the file."""
    if deck == NO_DECK:
        path.unlink(missing_ok=True)
    else:
        write_atomically(path, pack(deck))
