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
            chosen = max(chosen, self.fitting(order, cards), key=len)
            if len(chosen) == min(wanted, len(self._pairs)):
                break
        return self.place(chosen, match_id, cards)

    def fitting(self, order: Iterable[int], cards: int) -> list[int]:
        """Take as many pairs as can share a board, in order of preference."""
        return list(islice(self._without_clashes(order), cards // CARDS_PER_FACE))

    def place(self, chosen: list[int], match_id: str, cards: int) -> list[int | None]:
        """Give each face of a board its pair, or None if it keeps its usual picture."""
        is_full = len(chosen) == cards // CARDS_PER_FACE
        return [*chosen] if is_full else self._among_usual_faces(chosen, match_id, cards)

    def overlap(self, index: int) -> int:
        """Give a number that is larger for a pair whose cards are in more pairs."""
        return sum(len(self._related[look]) for look in self._pairs[index])

    def wrong_choices(self, index: int, side: int, order: Iterable[int]) -> Iterator[int]:
        """Go through the pairs whose other card would be a wrong answer to one card of a pair.

        A synonym of the answer, or the partner of a synonym, is never given. Nor is any card given twice,
        nor a picture among words.
        """
        answer = self._pairs[index][1 - side]
        ruled_out = {look for near in self._related_to(index) for look in self._related[near]}
        for other in order:
            look = self._pairs[other][1 - side]
            if look not in ruled_out and (look[1] is None) == (answer[1] is None):
                ruled_out.add(look)
                yield other

    def _orders(self, match_id: str, cards: int) -> Iterator[list[int]]:
        """Give random orders of the pairs. The first is the choice of every release so far."""
        size, random = len(self._pairs), Random(match_id)
        if size >= cards // CARDS_PER_FACE:
            yield pictures_for(match_id, cards, size)
        while True:
            yield random.sample(range(size), size)

    def _without_clashes(self, order: Iterable[int]) -> Iterator[int]:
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
