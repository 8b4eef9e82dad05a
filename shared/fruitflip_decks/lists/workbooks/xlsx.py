"""The sheets of an Excel workbook."""

from io import BytesIO
from typing import Any

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser

from fruitflip_decks.lists.tables import Row, Table, cells_of
from fruitflip_decks.lists.workbooks.number_formats import shown
from fruitflip_shared.text.sentence import sentence

TRUE = ("1", "true")


def read_xlsx(data: bytes) -> list[Table]:
    """Read the visible sheets, with the open sheet first."""
    book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return [_read_sheet(sheet) for sheet in sorted(visible, key=lambda sheet: sheet is not book.active)]


def _read_sheet(sheet: Any) -> Table:
    """Read a sheet with openpyxl's own parser, which tells what is hidden and fills in no empty cells."""
    book = sheet.parent
    with sheet._get_source() as source:
        parser: Any = WorkSheetParser(
            source, sheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
        )
        rows = [row for number, cells in parser.parse() if (row := _read_row(sheet, number, cells)).cells]
    hidden_rows = {int(key) for key, row in parser.row_dimensions.items() if row.get("hidden") in TRUE}
    spans = [span for span in parser.column_dimensions.values() if span.get("hidden") in TRUE]
    used = {column for row in rows for column in row.cells}
    hidden = (
        column for span in spans for column in used if int(span["min"]) <= column + 1 <= int(span["max"])
    )
    rows = [row._replace(fault=sentence("list.hidden")) if row.number in hidden_rows else row for row in rows]
    return Table(rows, unwanted_columns=frozenset(hidden), sheet=sheet.title)


def _read_row(sheet: Any, number: int, parsed: list[dict[str, Any]]) -> Row:
    """Read a row's cells as they are shown. Excel writes a line break in a cell as "_x000D_"."""
    cells: list[Any] = [ReadOnlyCell(sheet, **cell) for cell in parsed if cell["value"] is not None]
    texts = ((cell.column - 1, unescape(shown(cell.value, cell.number_format))) for cell in cells)
    return Row(number, cells_of(texts), all(cell.font.b for cell in cells))
