"""The sheets of a workbook in the format of Excel 97 to 2003."""

from io import StringIO
from typing import Any

import xlrd

from fruitflip_decks.lists.tables import Row, Table, cells_of
from fruitflip_decks.lists.workbooks.number_formats import shown
from fruitflip_shared.text.sentence import sentence

BOLD = 700
SYSTEM_DATE = {"m/d/yy": "mm-dd-yy"}  # The two libraries have different codes for the computer's own format.


def read_xls(data: bytes) -> list[Table]:
    """Read the visible sheets, with the open sheet first."""
    book: Any = xlrd.open_workbook(
        file_contents=data, logfile=StringIO(), formatting_info=True, ragged_rows=True
    )
    visible = [sheet for sheet in book.sheets() if not sheet.visibility]
    return [_read_sheet(sheet) for sheet in sorted(visible, key=lambda sheet: not sheet.sheet_visible)]


def _read_sheet(sheet: Any) -> Table:
    """Read the rows that have text, and note which columns are hidden."""
    rows = [row for index in range(sheet.nrows) if (row := _read_row(sheet, index)).cells]
    hidden = frozenset(column for column, info in sheet.colinfo_map.items() if info.hidden)
    return Table(rows, unwanted_columns=hidden, sheet=sheet.name)


def _read_row(sheet: Any, index: int) -> Row:
    """Read a row's cells as they are shown."""
    book = sheet.book
    cells = {column: cell for column, cell in enumerate(sheet.row(index)) if cell.value != ""}
    is_bold = all(
        book.font_list[book.xf_list[cell.xf_index].font_index].weight >= BOLD for cell in cells.values()
    )
    is_hidden = index in sheet.rowinfo_map and sheet.rowinfo_map[index].hidden
    texts = cells_of((column, _text_of(book, cell)) for column, cell in cells.items())
    return Row(index + 1, texts, is_bold, fault=sentence("list.hidden") if is_hidden else None)


def _text_of(book: Any, cell: Any) -> str:
    """Give a cell's text."""
    code = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or "General"
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code[cell.value])
    if cell.ctype == xlrd.XL_CELL_DATE:
        return shown(xlrd.xldate_as_datetime(cell.value, book.datemode), SYSTEM_DATE.get(code, code))
    return shown(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value, code)
