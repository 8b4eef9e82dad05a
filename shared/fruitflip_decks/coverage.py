"""Dealing a deck round by round, so that no pair comes twice before every pair has come once."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import ceil

from fruitflip_decks.boards import PairChooser
from fruitflip_shared.game.board import CARDS_PER_FACE
from fruitflip_shared.protocol.lesson_files import DeckPart, LessonPlan
from fruitflip_shared.protocol.party_commands import MAX_ROUNDS

LESSON_ROUNDS = 5  # With study and checks, more rounds than this do not fit a lesson.


def next_board(chooser: PairChooser, unplayed: Sequence[int], spare: Iterable[int], cards: int) -> list[int]:
    """Choose a round's pairs. Spare pairs get a place only once no unplayed pair is left out.

    Pairs that share cards with others go first, since they are the hardest to fit in later.
    """
    board = chooser.fitting(sorted(unplayed, key=chooser.overlap, reverse=True), cards)
    return sorted(chooser.fitting([*board, *spare], cards) if len(board) == len(unplayed) else board)


def rounds_needed(chooser: PairChooser, unplayed: Sequence[int], cards: int) -> int:
    """Count the rounds that it takes to play some pairs. It stops at one more than a party can have."""
    if len(unplayed) > MAX_ROUNDS * cards // CARDS_PER_FACE:
        return MAX_ROUNDS + 1
    rounds = 0
    while unplayed and rounds <= MAX_ROUNDS:
        board = next_board(chooser, unplayed, (), cards)
        unplayed, rounds = [index for index in unplayed if index not in board], rounds + 1
    return rounds


def plan_lessons(chooser: PairChooser, size: int, cards: int) -> LessonPlan:
    """Say how a deck of some size can be played: in parts that each fit a lesson, or perhaps whole."""
    whole = DeckPart(0, size, rounds_needed(chooser, range(size), cards))
    parts = tuple(_parts(chooser, range(size), cards))
    return LessonPlan(parts, whole if len(parts) > 1 and whole.rounds <= MAX_ROUNDS else None)


def _parts(chooser: PairChooser, pairs: range, cards: int) -> Iterator[DeckPart]:
    """Cut a run of pairs into parts of about the same size, until each fits a lesson."""
    rounds = rounds_needed(chooser, pairs, cards)
    if rounds <= LESSON_ROUNDS:
        yield DeckPart(pairs.start, len(pairs), rounds)
        return
    count = ceil(max(rounds, len(pairs) * CARDS_PER_FACE / cards) / LESSON_ROUNDS)
    for start, stop in pairwise(len(pairs) * part // count for part in range(count + 1)):
        yield from _parts(chooser, pairs[start:stop], cards)
