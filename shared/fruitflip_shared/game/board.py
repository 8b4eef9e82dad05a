"""A board of cards. After a mismatch, the first card turns down and the second stays up."""

from collections.abc import Sequence
from enum import Enum, auto
from operator import countOf

from fruitflip_shared.game.rng import RandomStream

CARDS_PER_FACE = 2


class FlipResult(Enum):
    """The result of a click on a card."""

    NOTHING = auto()  # The card could not be turned.
    OPENED = auto()  # It is now the seat's open card.
    PAIR = auto()  # It matched the open card.
    MISMATCH = auto()  # It did not match the open card, and is now the open card.


def deal(cards: int, draws: RandomStream) -> list[int]:
    """Shuffle a sequence of faces, each of them twice."""
    return draws.shuffled(card // CARDS_PER_FACE for card in range(cards))


def deal_sides(sequence: Sequence[int], draws: RandomStream) -> list[int]:
    """Give each card of a sequence its side: of a face's two, one is the front (0) and one the back (1).

    Which side comes first is random, so a card's side does not reveal whether its twin has been turned.
    """
    first_sides = [draws.between(0, 1) for _ in range(len(sequence) // CARDS_PER_FACE)]
    return [first_sides[face] ^ (face in sequence[:place]) for place, face in enumerate(sequence)]


class Board:
    """Cards, and the one open card that each player at this board may hold.

    The deal is a sequence, not a layout: the k-th card to be turned for the first time takes the k-th
    face. To one player that is a shuffled board; two boards with one sequence are equally lucky.
    """

    def __init__(self, sequence: list[int], hands: int = 1, sides: Sequence[int] = ()) -> None:
        """Lay the cards face down. Each player at this board is a hand, numbered from 0."""
        self._sequence = sequence  # The faces, in the order in which they will be found.
        self._sides = sides or [0] * len(sequence)  # The sides, in the same order. No rule depends on them.
        self.turned: dict[int, int] = {}  # The face of each card ever turned, oldest first. Secret.
        self.sides: dict[int, int] = {}  # The side of each card ever turned. Secret.
        self.matched: dict[int, int] = {}  # For each matched card, the hand that took it.
        self.open: list[int | None] = [None] * hands  # Each hand's open card.

    @property
    def size(self) -> int:
        """How many cards there are."""
        return len(self._sequence)

    @property
    def cleared(self) -> bool:
        """Whether every card is matched."""
        return len(self.matched) == self.size

    def is_up(self, card: int) -> bool:
        """Tell whether a card is matched, or held by anyone."""
        return card in self.matched or card in self.open

    def faces_up(self) -> dict[int, int]:
        """Give the face of each card that is up, and of no other."""
        held = (card for card in self.open if card is not None)
        return {card: self.turned[card] for card in (*self.matched, *held)}

    def known_pair(self, hand: int) -> int | None:
        """Give the face of a hand's open card, if its twin has been seen too."""
        held = self.open[hand]
        face = None if held is None else self.turned[held]
        return face if countOf(self.turned.values(), face) == CARDS_PER_FACE else None

    def flip(self, card: int, hand: int = 0) -> FlipResult:
        """Click a card. After a mismatch the first card turns down, and the second is the open card."""
        first = self.open[hand]
        if not 0 <= card < self.size or card in self.matched or card == first:
            return FlipResult.NOTHING
        if card not in self.turned:
            self.sides[card] = self._sides[len(self.turned)]
            self.turned[card] = self._sequence[len(self.turned)]
        if first is not None and self.turned[first] == self.turned[card]:
            self._take((first, card), hand)
            return FlipResult.PAIR
        self.open[hand] = card
        return FlipResult.OPENED if first is None else FlipResult.MISMATCH

    def release(self, hand: int) -> None:
        """Turn a hand's open card down."""
        self.open[hand] = None

    def _take(self, pair: tuple[int, int], hand: int) -> None:
        """Keep a pair face up. A hand that held one of its cards now has no open card."""
        self.matched.update(dict.fromkeys(pair, hand))
        self.open = [None if card in pair else card for card in self.open]
