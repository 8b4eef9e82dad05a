"""The rows of a list in an Excel workbook."""

import warnings
import zipfile
from io import BytesIO
from typing import Any

import openpyxl

from fruitflip_decks.deck import DeckError
from fruitflip_decks.lists.number_formats import shown
from fruitflip_decks.lists.tables import MAX_ROWS, SIDES, Row, check_length, row_of
from fruitflip_decks.sources import MEGABYTE
from fruitflip_shared.text.catalogue import tr

MAX_UNPACKED_BYTES = 10 * MEGABYTE
READ_ROWS = 2 * MAX_ROWS  # Past the limit, so that a longer list is refused and not cut short.
MAX_COLUMNS = 26
MAX_SHEETS = 20


def read_workbook(data: bytes) -> tuple[list[Row], list[str]]:
    """Give the rows of the open sheet, or else of the first with a list; and a remark on any others."""
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = _read_sheets(data)
    except DeckError:
        raise
    except Exception:  # A damaged workbook fails in every way that there is.
        raise DeckError(tr("list.damaged")) from None
    lists = [name for name, rows in sheets.items() if sum(row.filled >= SIDES for row in rows) > 1]
    chosen = next(iter(lists or sheets), "")
    rows = sheets.get(chosen, [])
    check_length(max((row.number for row in rows if row.filled), default=0))
    remark = tr("list.one-sheet", sheet=chosen)
    return rows, [remark] if lists[1:] else []


def _read_sheets(data: bytes) -> dict[str, list[Row]]:
    """Read the sheets that are not hidden, the open one first."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise DeckError(tr("list.unpacks-too-large", megabytes=MAX_UNPACKED_BYTES // MEGABYTE))
    book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    visible.sort(key=lambda sheet: sheet is not book.active)
    return {sheet.title: _read_sheet(sheet) for sheet in visible[:MAX_SHEETS]}


def _read_sheet(sheet: Any) -> list[Row]:
    """Read cells as they are shown. One with an error counts as empty."""
    rows = []
    for number, cells in enumerate(sheet.iter_rows(1, READ_ROWS, 1, MAX_COLUMNS), 1):
        filled = {
            column: cell
            for column, cell in enumerate(cells)
            if cell.value is not None and cell.data_type != "e"
        }
        texts = {column: shown(cell.value, cell.number_format) for column, cell in filled.items()}
        columns = range(max(filled, default=-1) + 1)
        is_bold = all(cell.font.b for cell in filled.values())
        rows.append(row_of(number, (texts.get(column, "") for column in columns), is_bold))
    return rows
