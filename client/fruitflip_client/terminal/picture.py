"""A match drawn with letters, for a computer that has no display."""

import os
from itertools import zip_longest
from string import ascii_uppercase
from typing import TextIO

from fruitflip_client.session.match_state import MatchState
from fruitflip_shared.conclusions.figures import score_of, seconds_of
from fruitflip_shared.game.fruit import HEIGHT, SPECIES, WIDTH, Fruits
from fruitflip_shared.game.prediction import Prediction
from fruitflip_shared.game.snapshot import BoardView

FIELD_COLUMNS = 20
FIELD_ROWS = 14
CARDS_PER_ROW = 5
CELL_LETTERS = 5
FRAME_SECONDS = 0.1
LINE_SECONDS = 2.0  # Between score lines, where the picture cannot be drawn over.


class TextPicture:
    """A match drawn in a terminal. A stream that is no terminal gets a line of scores now and then."""

    def __init__(self, stream: TextIO) -> None:
        """Create a picture that is written to a stream."""
        self._stream = stream  # Where the picture is written.
        is_capable = os.environ.get("TERM", "dumb") != "dumb" or "WT_SESSION" in os.environ
        self._redraws = stream.isatty() and is_capable  # Whether escape codes work.
        self._due = 0.0  # When to draw next.
        self._height = 0  # How many lines the last picture had.

    def show(self, match: MatchState, now: float) -> None:
        """Draw the match, if it is time to."""
        if now < self._due:
            return
        self._due = now + (FRAME_SECONDS if self._redraws else LINE_SECONDS)
        prediction = match.prediction(now)
        lines = [_scores(match, prediction)]
        if self._redraws:
            lines += _board_and_field(match, prediction)
            cursor_up, clear_below = f"\x1b[{self._height}F" if self._height else "", "\x1b[J"
            self._stream.write(cursor_up + clear_below)
        self._height = len(lines)
        print(*lines, sep="\n", file=self._stream, flush=True)


def _scores(match: MatchState, prediction: Prediction) -> str:
    """Give the clock and every score."""
    scores = (
        f"{player.label} {score_of(prediction.with_penalties(seat.scorecard).score, prediction.settings)}"
        for player, seat in zip(match.started.players, match.latest.seats, strict=True)
    )
    return f"{seconds_of(prediction.played):5.1f} s   {'   '.join(scores)}"


def _board_and_field(match: MatchState, prediction: Prediction) -> list[str]:
    """Put the board and the field side by side."""
    board = [line for board in match.latest.boards for line in _board(board, prediction.settings.cards)]
    field = _field(prediction.fruits()) if prediction.snapshot.fruits else []
    width = CARDS_PER_ROW * CELL_LETTERS if board else 0
    return [f"{left:{width}}  {right}" for left, right in zip_longest(board, field, fillvalue="")]


def _board(board: BoardView, cards: int) -> list[str]:
    """Draw a face as a letter: in brackets while it is held, and bare once it is matched."""
    cells = ["[#]"] * cards
    for up in board.up:
        cells[up.card] = ("[{}]" if up.taker is None else " {} ").format(ascii_uppercase[up.face])
    rows = (cells[first : first + CARDS_PER_ROW] for first in range(0, cards, CARDS_PER_ROW))
    return [line for row in rows for line in ("", "".join(cell.center(CELL_LETTERS) for cell in row))]


def _field(fruits: Fruits) -> list[str]:
    """Draw each fruit as its initial, in a frame."""
    grid = [[" "] * FIELD_COLUMNS for _ in range(FIELD_ROWS)]
    for fruit in fruits:
        row, column = fruit.y * FIELD_ROWS // (HEIGHT + 1), fruit.x * FIELD_COLUMNS // (WIDTH + 1)
        grid[-1 - row][min(column, FIELD_COLUMNS - 1)] = SPECIES[fruit.kind].name[0].upper()
    edge = f"+{'-' * FIELD_COLUMNS}+"
    return [edge, *(f"|{''.join(row)}|" for row in grid), edge]
