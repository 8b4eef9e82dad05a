"""Finding the rows that are about a list and not in it: its titles, its header and its totals."""

import re
from dataclasses import replace

from fruitflip_decks.deck import MAX_LETTERS
from fruitflip_decks.lists import column_names as names
from fruitflip_decks.lists.languages import is_own_header
from fruitflip_decks.lists.tables import SIDES, Row, Table
from fruitflip_shared.text.sentence import sentence

MAX_TITLE_ROWS = 4  # Of those that have two cells.
PICTURE_NAME = re.compile(r"\.(jpe?g|png|hei[cf]|webp|avif|gif|tiff?|bmp)$", re.IGNORECASE)
KINDS = (PICTURE_NAME, re.compile(r"^\W{0,2}\d"))  # A column of files or of numbers is unlike its header.
LEAST_OF_A_KIND = 3
AMOUNT = re.compile(r"[\d=]")  # The start of a number or of a formula.
ARITHMETIC = re.compile(r"\d ?(?:[^\w\s.,]|x) ?\d")


def with_header(table: Table) -> Table:
    """Find a table's header, and mark the rows down to it, each copy of it, and each total."""
    pairs = [row for row in table.rows if row.may_be_pair]
    if not pairs:
        return table
    found = table.header or _find_header([_wanted_part(row, table) for row in pairs], table)
    header = found and next((row for row in pairs if row.number == found.number), found)
    start = header.number + 1 if header else pairs[0].number
    has_totals = header is None or not is_own_header(header.texts)
    rows = []
    for row in table.rows:
        if row.fault is None and (row.number < start or (header and row.cells == header.cells)):
            row = row._replace(is_heading=True)
        elif has_totals and row.may_be_pair and _is_total(row):
            row = row._replace(fault=sentence("list.total"))
        rows.append(row)
    return replace(table, rows=rows, header=header)


def _wanted_part(row: Row, table: Table) -> Row:
    """Give a row without the columns that its file hides, since those say nothing about a header."""
    cells = {column: text for column, text in row.cells.items() if column not in table.unwanted_columns}
    return row._replace(cells=cells)


def _find_header(pairs: list[Row], table: Table) -> Row | None:
    """Give any header. It is the first row with two cells, unless a title has two cells as well."""
    first, *below = pairs
    if is_own_header(first.texts):
        return first
    is_second_named = below[1:] and all(map(names.names_cards, below[0].texts))
    if is_second_named and _is_header(first, below[1:]) and _is_header(below[0], below[1:]):
        return below[0]  # The header has two rows.
    if (first.is_bold and below and not any(row.is_bold for row in below)) or _is_header(first, below):
        return first
    numbers = {row.number for row in table.rows}
    for index, row in enumerate(below[: min(MAX_TITLE_ROWS, len(pairs) // 2)]):
        if row.number - 1 not in numbers or len(row.cells) > len(first.cells):  # A title ends here.
            return row if _is_header(row, below[index + 1 :]) else None
    return None


def _is_header(row: Row, below: list[Row]) -> bool:
    """Tell whether a row names the columns. A header looks like a pair, so this goes by its words."""
    if any(len(text) > MAX_LETTERS or is_sum(text) for text in row.texts):
        return False
    columns = columns_of(below)
    unlike = [text for column, text in row.cells.items() if _differs(text, columns.get(column, []))]
    return _has_names(unlike) or any(
        _stands_out(text, columns.get(column, [])) for column, text in row.cells.items()
    )


def _differs(text: str, column: list[str]) -> bool:
    """Tell whether a cell has other words than the cell below it. "Word 1" above "Word 2" has not."""
    return not column or text == column[0] or names.words_in(text) != names.words_in(column[0])


def _has_names(texts: list[str]) -> bool:
    """Tell whether two cells are names of columns. In a wider row, most may only have such a word in them."""
    named = set(filter(names.names_cards, texts))
    if len(texts) > SIDES:
        labels = [text for text in texts if len(text.split()) <= SIDES]
        named |= set(filter(names.names_extras, labels))
        if sum(not names.CARD_NAMES.isdisjoint(names.words_in(text)) for text in labels) > len(texts) / 2:
            return True
    return len(named) >= SIDES and not named <= names.EVERYDAY_WORDS


def _stands_out(text: str, column: list[str]) -> bool:
    """Tell whether a cell is unlike all below it: a language over words, or a word over numbers or files."""
    if text.casefold() in names.language_names():
        return names.language_names().isdisjoint(map(str.casefold, column))
    is_word = any(map(str.isalpha, text)) and len(text) > 1 and len(column) >= LEAST_OF_A_KIND
    return is_word and any(not kind.search(text) and all(map(kind.search, column)) for kind in KINDS)


def _is_total(row: Row) -> bool:
    """Tell whether a row has a label such as "Total" before a number, and otherwise only numbers."""
    labels = [text for text in row.texts if not AMOUNT.match(text)]
    if len(labels) != 1 or labels == row.texts[-1:] or any(map(str.isdigit, labels[0])):
        return False
    return len(labels[0].split()) <= SIDES and not names.TOTALS.isdisjoint(names.words_in(labels[0]))


def is_sum(text: str) -> bool:
    """Tell whether a cell is arithmetic, such as "3 + 4"."""
    return bool(ARITHMETIC.search(text)) and not names.words_in(text)


def columns_of(rows: list[Row]) -> dict[int, list[str]]:
    """Give the text in each column that has any."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for column, text in row.cells.items():
            columns.setdefault(column, []).append(text)
    return columns
