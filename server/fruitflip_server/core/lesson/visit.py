"""One pupil's visit to a practice link: a small board, and then its check."""

from dataclasses import dataclass

from fruitflip_server.core.deck import Board, PlayableDeck
from fruitflip_server.core.lesson.check import Check, Marks, Pupil
from fruitflip_server.core.lesson.questions import items_for
from fruitflip_shared.game.board import CARDS_PER_FACE
from fruitflip_shared.game.settings import BOARD_SIZES

PRACTICE_CARDS = 12
SMALL_CARDS = BOARD_SIZES[0]  # The board of a link that has too few pairs to fill the usual board.


@dataclass(eq=False)
class Visit:
    """What a room needs to know of the practice link that has opened it. A word's number is its position."""

    code: str
    """The practice link's code."""
    check: Check
    """The questions on the board's pairs."""
    pupil: Pupil
    """All the pupil's marks on this link. Their `answers` are None until the check begins."""
    is_unsaved: bool = False
    """Whether the marks have yet to be sent to the store."""


def board_for(deck: PlayableDeck, marks: Marks) -> Board:
    """Choose a pupil's pairs: those that they got wrong, then new ones, then those asked longest ago."""
    wrong = [word for word, is_known in marks.items() if not is_known]
    new = [index for pair, index in deck.index_of.items() if index not in marks and pair.front != pair.back]
    board = tuple(deck.pairs[index] for index in deck.chooser.fitting([*wrong, *new, *marks], PRACTICE_CARDS))
    return board[: cards_for(board) // CARDS_PER_FACE]


def cards_for(board: Board) -> int:
    """Give the size of the board for some pairs, so that the usual pictures need not fill it up."""
    return PRACTICE_CARDS if len(board) * CARDS_PER_FACE == PRACTICE_CARDS else SMALL_CARDS


def check_for(deck: PlayableDeck, board: Board, seed: bytes) -> Check:
    """Make the check on a visit's board. The seed also gives each visit its own order of questions."""
    return Check(seed[0], items_for(deck, {pair: deck.index_of[pair] for pair in board}, seed))
