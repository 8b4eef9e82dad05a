"""Splitting lines that have a tab, a comma or another delimiter between their cells."""

import csv
import re
from statistics import mode

from fruitflip_decks.lists.tables import SIDES, Row, Table, row_of
from fruitflip_decks.lists.text.lines import QUOTED_CELL, Line
from fruitflip_shared.text.sentence import sentence

PUNCTUATION = ",;"


def split_delimited(lines: list[Line], delimiter: str) -> Table:
    """Read each line as a row of CSV. A damaged line spoils no other."""
    rows = [_row_of(line, delimiter) for line in lines]
    if delimiter in PUNCTUATION and lines:
        rows = _keep_punctuation(lines, rows, delimiter)
    return Table(rows, separator=delimiter)


def _row_of(line: Line, delimiter: str) -> Row:
    """Read one line. Quotation marks that are around only a part of a cell stay in its text."""
    unquoted = QUOTED_CELL.sub("", line.text)
    if any(cell.lstrip().startswith('"') for cell in unquoted.split(delimiter)):
        if unquoted.count('"') % 2 and delimiter != "\t":
            return Row(line.number, {}, fault=sentence("list.open-quote"))
        if unquoted == line.text and delimiter not in " :":
            return row_of(line.number, line.text.split(delimiter))
    [texts] = csv.reader([line.text.replace("\n", " ")], delimiter=delimiter, skipinitialspace=True)
    return row_of(line.number, texts)


def _keep_punctuation(lines: list[Line], rows: list[Row], delimiter: str) -> list[Row]:
    """Keep "went, gone" in one cell, if the list's other delimiters have no space after them."""
    tight = re.compile(f"{delimiter}(?!\\s)")
    split = [tight.split(QUOTED_CELL.sub("quoted", line.text).rstrip(delimiter)) for line in lines]
    width = mode(map(len, split))
    return [
        row_of(line.number, texts) if len(texts) == width >= SIDES and '"' not in line.text else row
        for line, texts, row in zip(lines, split, rows, strict=True)
    ]


def without_alignment(table: Table) -> Table:
    """Move cells to the left, if several tabs in a row only line up the second of two columns."""
    pairs = [row for row in table.rows if row.may_be_pair]
    if all(len(row.cells) == SIDES for row in pairs) and len({tuple(row.cells) for row in pairs}) > 1:
        table.rows = [row._replace(cells=dict(enumerate(row.texts))) for row in table.rows]
    return table
