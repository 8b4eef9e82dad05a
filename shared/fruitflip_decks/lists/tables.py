"""Finding the two columns of a list among its title, header, empty rows and numbering."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from fruitflip_decks.deck import DeckError
from fruitflip_decks.lists.headers import is_header, is_heading
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable

SIDES = 2
HEADER = ("Front", "Back")  # What the game itself writes. No pair below it is taken for a header.
MAX_ROWS = 2000
MAX_TITLE_ROWS = 10
NAMED_ROWS = 6


class Row(NamedTuple):
    """One row of a list."""

    number: int
    """Its number in the file, from 1."""
    cells: tuple[str, ...]
    """Its text, in columns."""
    is_bold: bool = False
    """Whether a spreadsheet shows all of it in bold."""

    @property
    def filled(self) -> int:
        """How many cells have text."""
        return sum(map(bool, self.cells))

    def cell(self, column: int) -> str:
        """Give a cell's text. A short row has none."""
        return self.cells[column] if column < len(self.cells) else ""


def tidy(text: str) -> str:
    """Give text as a card shows it: on one line, with single spaces and nothing unseen."""
    return unicodedata.normalize("NFC", " ".join(printable(" ".join(text.split())).split()))


def row_of(number: int, cells: Iterable[str], is_bold: bool = False) -> Row:
    """Make a row of tidy cells."""
    return Row(number, tuple(map(tidy, cells)), is_bold)


def check_length(rows: int) -> None:
    """Refuse a list that is too long."""
    if rows > MAX_ROWS:
        raise DeckError(tr("list.too-many-rows", most=MAX_ROWS))


def about_rows(key: str, numbers: list[int], **gaps: object) -> str:
    """Give a sentence that counts some rows, and lists the numbers of the first few."""
    rows = ", ".join([*map(str, numbers[:NAMED_ROWS]), *(["…"] if numbers[NAMED_ROWS:] else [])])
    return tr(key, count=len(numbers), rows=rows, **gaps)


def _no_pairs() -> DeckError:
    """Make the error for a list in which no row has two cells."""
    return DeckError(f"{tr('list.no-pairs')} {tr('list.give-two-columns')}")


def two_columns(rows: list[Row]) -> tuple[list[Row], list[str]]:
    """Give the rows below any title and header, with two cells each, and a remark on what was left out."""
    rows = [row for row in rows if row.filled]
    start, header = _start_of(rows)
    body = [row for row in rows[start:] if header is None or row.cells != header.cells]
    if all(row.filled < SIDES for row in body):
        raise _no_pairs()
    columns = _columns_of(body, header)
    above = [row.number for row in rows[:start] if row.cells != HEADER]
    remarks = [about_rows("list.left-out", above)] if above else []
    return [Row(row.number, tuple(map(row.cell, columns))) for row in body], remarks


def _start_of(rows: list[Row]) -> tuple[int, Row | None]:
    """Give the index of the first pair, and the header above it if there is one."""
    full = [index for index, row in enumerate(rows) if row.filled >= SIDES and not _is_comment(row)]
    if not full:
        raise _no_pairs()
    first, *others = (rows[index].cells for index in full)
    if first == HEADER:
        return full[0] + 1, rows[full[0]]
    if others[1:] and is_header(first, others[1:]) and all(map(is_heading, filter(None, others[0]))):
        return full[1] + 1, rows[full[1]]  # A header of two rows.
    # A title may fill two cells too, and then an empty row parts it from the header.
    parted = [index for index in full[1:MAX_TITLE_ROWS] if rows[index].number > rows[index - 1].number + 1]
    for index in (full[0], *(index for index in parted[:1] if index < len(rows) / 2)):
        row, below = rows[index], [rows[later] for later in full if later > index]
        stands_out = index == full[0] and row.is_bold and not any(other.is_bold for other in below)
        if stands_out or is_header(row.cells, [other.cells for other in below]):
            return index + 1, row
    return full[0], None


def _is_comment(row: Row) -> bool:
    """Tell whether a row is a remark such as programs put at the top of a file."""
    return row.cells[0].startswith("# ")


def _columns_of(rows: list[Row], header: Row | None) -> list[int]:
    """Choose the two columns. Others may be empty or count the rows; or a header must tell them apart."""
    full = [row for row in rows if row.filled >= SIDES]
    used = Counter(column for row in full for column, cell in enumerate(row.cells) if cell)
    columns = sorted(used)
    if len(columns) > SIDES and _counts_rows([row.cell(columns[0]) for row in full]):
        del columns[0]
    if len(columns) == SIDES:
        return columns
    if header is not None and all(map(header.cell, columns)):
        named = [column for column in columns if is_heading(header.cell(column))]
        if len(named) == SIDES:
            return named
    usual = sorted(columns, key=lambda column: -used[column])[:SIDES]
    wider = [row.number for row in full if any(row.cell(column) for column in columns if column not in usual)]
    raise DeckError(f"{about_rows('list.wide-rows', wider)} {tr('list.keep-two-columns')}")


def _counts_rows(cells: list[str]) -> bool:
    """Tell whether a column only numbers the rows."""
    numbers = [cell.rstrip(".)") for cell in cells]
    return all(map(str.isdecimal, numbers)) and numbers == sorted(
        set(numbers), key=lambda text: (len(text), text)
    )
