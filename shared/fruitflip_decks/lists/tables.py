"""A table of text, which is what every kind of file is turned into."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from fruitflip_decks.deck import DeckError
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable
from fruitflip_shared.text.sentence import Sentence

SIDES = 2
MAX_PAIRS = 2000
MAX_ROWS = 10 * MAX_PAIRS  # Rows with any text. Reading stops here, long before the pairs are counted.


class RowError(Exception):
    """A row that gives no pair."""

    def __init__(self, reason: Sentence) -> None:
        """Make the error from the sentence that says why."""
        super().__init__(reason.english)
        self.reason = reason  # Why the row gives no pair.


class Row(NamedTuple):
    """One row of a table."""

    number: int
    """The row's number in the file, from 1."""
    cells: dict[int, str]
    """The text of each cell that has any, by its column from 0."""
    is_bold: bool = False
    """Whether a spreadsheet shows the whole row in bold."""
    is_heading: bool = False
    """Whether the row is known to be a title, a header or a comment."""
    fault: Sentence | None = None
    """Why the row cannot be used, if its file already shows that."""

    @property
    def may_be_pair(self) -> bool:
        """Whether the row has two cells or more, and nothing is known against it."""
        return len(self.cells) >= SIDES and not self.is_heading and self.fault is None

    @property
    def texts(self) -> list[str]:
        """The text of the cells, from left to right."""
        return list(self.cells.values())


@dataclass
class Table:
    """The rows of a text file or of one sheet, and how they were read."""

    rows: list[Row]
    """The rows that have text, in order."""
    header: Row | None = None
    """The row that names the columns, once it is known."""
    unwanted_columns: frozenset[int] = frozenset()
    """The columns that the file hides, or marks as no part of a card. Only the user can choose them."""
    separator: str | None = None
    """What separated the cells in a line of text."""
    encoding: str | None = None
    """The text file's encoding."""
    sheet: str | None = None
    """The sheet's name."""
    other_sheets: tuple[str, ...] = ()
    """The names of the workbook's other sheets that have text."""


def tidy(text: str) -> str:
    """Give text as a card shows it: on one line, with single spaces and no invisible characters."""
    return unicodedata.normalize("NFC", " ".join(printable(" ".join(text.split())).split()))


def cells_of(texts: Iterable[tuple[int, str]]) -> dict[int, str]:
    """Tidy some cells, which come with their columns, and drop the empty cells."""
    return {column: tidied for column, text in texts if text and (tidied := tidy(text))}


def row_of(number: int, texts: Iterable[str]) -> Row:
    """Make a row from the text of each column."""
    return Row(number, cells_of(enumerate(texts)))


def count_pairs(rows: Iterable[Row]) -> int:
    """Count the rows that may be pairs."""
    return sum(row.may_be_pair for row in rows)


def check_length(rows: int, most: int = MAX_ROWS) -> None:
    """Refuse a list that is too long."""
    if rows > most:
        raise DeckError(tr("list.too-many-rows", most=MAX_PAIRS))
