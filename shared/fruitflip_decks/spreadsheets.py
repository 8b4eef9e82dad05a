"""Writing files for a spreadsheet, in which a name or a word stays text whatever it looks like."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from fruitflip_shared.text.printable import printable

FORMULA_STARTS = ("=", "+", "-", "@")
TEXT_FORMAT = "@"
ESCAPE_START = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # In a workbook, `_x0041_` stands for an A.
NOT_IN_TITLES = re.compile(r"[\\/?*:\[\]]")
MAX_TITLE_LETTERS = 31
COLUMN_PADDING = 3  # In letters.
MAX_COLUMN_WIDTH = 60  # In letters. The first column stays in view, so it must not fill the screen.

Row = Sequence[str | float]


def as_csv(rows: Iterable[Row]) -> bytes:
    """Make a CSV file. It starts with the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    cells = ([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(cells)
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Keep a name from being taken for a formula: after an apostrophe, a spreadsheet sees text."""
    return f"'{name}" if unicodedata.normalize("NFKC", name).lstrip().startswith(FORMULA_STARTS) else name


def _escaped(text: str) -> str:
    """Give some text as a workbook must hold it, for the same text to be read back."""
    return ESCAPE_START.sub("_x005F_", printable(text))


def as_workbook(
    sheets: Mapping[str, Iterable[Row]],
    colours: Mapping[str, str] | None = None,
    is_right_to_left: bool = False,
) -> bytes:
    """Make an .xlsx file. Each sheet's first row is its header. A cell with one of some texts is coloured."""
    from openpyxl import Workbook  # Here, since it is slow to import.
    from openpyxl.styles import Font, PatternFill

    workbook, file = Workbook(), io.BytesIO()
    workbook.remove(workbook.worksheets[0])
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(NOT_IN_TITLES.sub(" ", title)[:MAX_TITLE_LETTERS])
        sheet.sheet_view.rightToLeft = is_right_to_left
        for row in rows:
            sheet.append([_escaped(cell) if isinstance(cell, str) else cell for cell in row])
        sheet.freeze_panes = "B2"
        for column in sheet.columns:
            column[0].font = Font(bold=True)
            width = max(len(str(cell.value)) for cell in column) + COLUMN_PADDING
            sheet.column_dimensions[column[0].column_letter].width = min(width, MAX_COLUMN_WIDTH)
            for cell in (cell for cell in column if isinstance(cell.value, str)):
                cell.data_type, cell.number_format = "s", TEXT_FORMAT
                if colours and cell.value in colours:
                    cell.fill = PatternFill("solid", fgColor=colours[str(cell.value)])
    workbook.save(file)
    return file.getvalue()
