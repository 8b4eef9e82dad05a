"""What a deck is, and which of its pairs a match is played with."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import NamedTuple

from fruitflip_assets import face_names, faces
from fruitflip_decks.boards import PairChooser
from fruitflip_decks.choices import ListChoices
from fruitflip_decks.shared_deck import NO_LANGUAGES, Languages
from fruitflip_shared.game.snapshot import pictures_for
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable
from fruitflip_shared.text.sentence import worded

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
    choices: ListChoices | None = None
    """How the deck was read, if it is a list."""
    languages: Languages = NO_LANGUAGES
    """The languages that a list's header names for the fronts and the backs."""

    @property
    def remarks(self) -> list[str]:
        """A sentence for each choice that a user may want to correct, such as a column that was left out."""
        return [worded(remark) for remark in self.choices.remarks()] if self.choices else []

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
        usual, chosen = usual_deck().pairs, PairChooser(self.pairs).choose(match_id, cards)
        return [
            usual[picture] if index is None else self.pairs[index]
            for index, picture in zip(chosen, pictures_for(match_id, cards), strict=True)
        ]

    def pairs_on_board(self, cards: int, match_id: str = "") -> int:
        """Count the deck's own pairs on a board. Pairs that have a card in common cannot all be there."""
        return sum(index is not None for index in PairChooser(self.pairs).choose(match_id, cards))


def usual_deck() -> Deck:
    """Give the game's own faces."""
    return Deck(tr("decks.usual"), [Pair(side, side) for side in map(Side, face_names(), faces())])
