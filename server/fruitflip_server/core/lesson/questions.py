"""Making the questions on a board's pairs. No wrong choice is also a right answer."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from fruitflip_server.core.deck import PlayableDeck
from fruitflip_shared.protocol.deck_messages import CardPair, CardSide
from fruitflip_shared.protocol.lessons import CHOICES

SIDES = (0, 1)
SEED_BYTES = 8


class Item(NamedTuple):
    """What every pupil is asked about one pair."""

    word: int
    """The number under which the pair's marks are kept."""
    side: int
    """The side of the card that is shown."""
    card: CardSide
    """The card that is shown."""
    choices: tuple[CardSide, ...]
    """The right answer, and then the wrong answers."""


def items_for(deck: PlayableDeck, words: Mapping[CardPair, int], seed: bytes) -> tuple[Item, ...]:
    """Make an item for each pair that can be asked, given each pair's number."""
    random, board = Random(seed), deck.indexes(words)
    candidates = (
        _best_item(deck, index, words[deck.pairs[index]], random.sample(board, len(board)))
        for index in board
        if deck.pairs[index].front != deck.pairs[index].back
    )
    return tuple(item for item in candidates if len(item.choices) > 1)


def _best_item(deck: PlayableDeck, index: int, word: int, board: list[int]) -> Item:
    """Ask for a pair's back, unless its front has more choices, as in a list of nouns and their articles."""
    items = (
        Item(word, side, _card(deck, index, side), tuple(_choices(deck, index, side, board)))
        for side in SIDES
    )
    return max(items, key=lambda item: len(item.choices))


def _choices(deck: PlayableDeck, index: int, side: int, board: list[int]) -> Iterator[CardSide]:
    """Give the right answer, and wrong answers. Those come from the same board, as far as it has enough."""
    wrong = deck.chooser.wrong_choices(index, side, chain(board, range(len(deck.pairs))))
    return (_card(deck, chosen, 1 - side) for chosen in (index, *islice(wrong, CHOICES - 1)))


def _card(deck: PlayableDeck, index: int, side: int) -> CardSide:
    """Give one card of a pair, as a player may see it."""
    pair = deck.shown(deck.pairs[index])
    return pair.back if side else pair.front
