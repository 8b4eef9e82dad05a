"""Choosing the pairs of a board, so that a right answer is never a mismatch."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import PurePath
from random import Random
from typing import Protocol

from fruitflip_assets import face_names
from fruitflip_shared.game.board import CARDS_PER_FACE
from fruitflip_shared.game.snapshot import pictures_for

USUAL_NAMES = [name.replace("-", " ") for name in face_names()]
ATTEMPTS = 8  # An early choice may rule out many pairs, so a board that is not full is tried again.


class Card(Protocol):
    """One side of a pair, in a player's own deck or in a shared deck."""

    @property
    def text(self) -> str:
        """The card's words, or the name of its picture's file."""

    @property
    def picture(self) -> bytes | str | None:
        """The card's picture, or the picture's id."""


Look = tuple[str, bytes | str | None]  # What a player sees on a card. Equal looks are the same card.


class PairChooser:
    """Chooses among a deck's pairs. A card may be in several pairs, as with synonyms."""

    def __init__(self, pairs: Iterable[tuple[Card, Card]]) -> None:
        """Note which cards belong together."""
        self._pairs: list[tuple[Look, Look]] = []  # The deck's pairs, in order.
        self._related: dict[Look, set[Look]] = defaultdict(set)  # For each card: itself and its partners.
        self._names: dict[Look, str] = {}  # What each card is called.
        for front, back in pairs:
            self._pairs.append(looks := (_look_of(front), _look_of(back)))
            for look, card in zip(looks, (front, back), strict=True):
                self._related[look].update(looks)
                self._names[look] = _name_of(card)

    def choose(self, match_id: str, cards: int) -> list[int | None]:
        """Give the index of each face's pair. The match's id seeds the choice, so every computer agrees.

        If too few pairs can share a board, the other faces are None and keep their usual pictures.
        """
        wanted, chosen = cards // CARDS_PER_FACE, list[int]()
        for order in islice(self._orders(match_id, cards), ATTEMPTS):
            chosen = max(chosen, list(islice(self._without_clashes(order), wanted)), key=len)
            if len(chosen) == min(wanted, len(self._pairs)):
                break
        return [*chosen] if len(chosen) == wanted else self._among_usual_faces(chosen, match_id, cards)

    def _orders(self, match_id: str, cards: int) -> Iterator[list[int]]:
        """Give random orders of the pairs. The first is the choice of every release so far."""
        size, random = len(self._pairs), Random(match_id)
        if size >= cards // CARDS_PER_FACE:
            yield pictures_for(match_id, cards, size)
        while True:
            yield random.sample(range(size), size)

    def _without_clashes(self, order: list[int]) -> Iterator[int]:
        """Go through some pairs, and skip each that has a card of an earlier pair, or a partner of one."""
        ruled_out: set[Look] = set()
        for index in order:
            if ruled_out.isdisjoint(self._pairs[index]):
                ruled_out |= self._related_to(index)
                yield index

    def _related_to(self, index: int) -> set[Look]:
        """Give a pair's two cards, and every card that the deck pairs with either of them."""
        front, back = self._pairs[index]
        return self._related[front] | self._related[back]

    def _among_usual_faces(self, chosen: list[int], match_id: str, cards: int) -> list[int | None]:
        """Place a few pairs on a board. They replace the usual pictures that they name, such as the cat."""
        names = {self._names[look] for index in chosen for look in self._related_to(index)}
        usual = [USUAL_NAMES[picture] for picture in pictures_for(match_id, cards)]
        faces = Random(match_id).sample(range(len(usual)), len(usual))
        faces.sort(key=lambda face: usual[face] not in names)
        placed = dict(zip(faces, chosen, strict=False))
        return [placed.get(face) for face in range(len(usual))]


def _look_of(card: Card) -> Look:
    """Give what a player sees on a card. "Dog" and "dog" count as the same card."""
    return ("", card.picture) if card.picture else (card.text.casefold(), None)


def _name_of(card: Card) -> str:
    """Give a card's words or its picture's name, in the form of USUAL_NAMES."""
    name = PurePath(card.text).stem if card.picture else card.text
    return name.casefold().replace("-", " ").replace("_", " ").removeprefix("the ").removeprefix("a ")
