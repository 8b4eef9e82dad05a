"""What a deck is, and which of its pairs a match is played with."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from random import Random
from typing import NamedTuple

from fruitflip_assets import face_names, faces
from fruitflip_shared.game.board import CARDS_PER_FACE
from fruitflip_shared.game.snapshot import pictures_for
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable

MAX_LETTERS = 120  # On one card.

Progress = Callable[[int, int], object]  # Is called with the number of files or rows done, and the total.


def ignore_progress(done: int, total: int) -> None:
    """Do nothing. This is the `Progress` for a caller that shows no progress."""


class DeckError(Exception):
    """A deck, a file or a row that cannot be used. The text is whole sentences from the catalogue."""


class Side(NamedTuple):
    """What one card shows: words, or a picture."""

    text: str
    """The card's words, or the name of its picture's file."""
    picture: bytes | None = None
    """The picture as a framed card, in PNG."""


class Pair(NamedTuple):
    """Two cards that belong together. In a plain deck of pictures they are alike."""

    front: Side
    """The first card."""
    back: Side
    """The second card."""


@dataclass
class Deck:
    """Someone's own pairs."""

    name: str
    """The deck's name on screen."""
    pairs: list[Pair] = field(default_factory=list)
    """The pairs, in the order of their rows or files."""
    skipped: list[str] = field(default_factory=list)
    """A sentence for each file or row that gave no pair."""
    path: Path | None = None
    """The file or the folder that the deck was read from."""
    remarks: list[str] = field(default_factory=list)
    """A sentence for each choice that was made in reading the deck, such as taking a row for a header."""

    @property
    def is_plain(self) -> bool:
        """Whether each pair is one picture twice."""
        return all(front == back and front.picture for front, back in self.pairs)

    def with_names(self) -> "Deck":
        """Give a plain deck with each picture paired with its file's name. Other decks are unchanged."""
        if not self.is_plain:
            return self
        pictures: dict[str, Side] = {}
        for picture, _ in self.pairs:
            stem = unicodedata.normalize("NFC", printable(PurePath(picture.text).stem))
            word = " ".join(stem.replace("_", " ").split())[:MAX_LETTERS] or "_"
            if (first := pictures.setdefault(word, picture)) is not picture:
                raise DeckError(tr("pictures.same-name", first=first.text, second=picture.text, word=word))
        return replace(self, pairs=[Pair(picture, Side(word)) for word, picture in pictures.items()])

    def pairs_for(self, match_id: str, cards: int) -> list[Pair]:
        """Give the pair that each face of a match stands for."""
        pairs = [*self.pairs, *usual_deck().pairs]
        return [pairs[index] for index in choose_pairs(match_id, cards, len(self.pairs))]


def usual_deck() -> Deck:
    """Give the game's own faces."""
    return Deck(tr("decks.usual"), [Pair(side, side) for side in map(Side, face_names(), faces())])


def choose_pairs(match_id: str, cards: int, deck_size: int) -> list[int]:
    """Choose a pair for each face. The match's id seeds the choice, so everyone with the deck agrees.

    The usual faces fill up a deck that is too small: `deck_size + n` stands for the n-th of them.
    """
    missing = cards // CARDS_PER_FACE - deck_size
    if missing <= 0:
        return pictures_for(match_id, cards, deck_size)
    chosen = [*range(deck_size), *(deck_size + face for face in pictures_for(match_id, cards)[:missing])]
    return Random(match_id).sample(chosen, len(chosen))
