"""Opening a workbook, and choosing the sheet that has the list."""

import warnings
import zipfile
from dataclasses import replace
from io import BytesIO

from fruitflip_decks.deck import DeckError
from fruitflip_decks.lists.tables import SIDES, Table, check_length, count_pairs
from fruitflip_decks.lists.text.lines import Line, without_markers
from fruitflip_decks.lists.text.typed import split_typed
from fruitflip_shared.protocol.library import MEGABYTE
from fruitflip_shared.text.catalogue import tr

MAX_UNPACKED_BYTES = 20 * MEGABYTE
ZIP_SIGNATURE = b"PK\x03\x04"
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
SUFFIXES = (".xlsx", ".xlsm", ".ods")  # A file called .xls is often text.


def is_workbook(data: bytes, suffix: str) -> bool:
    """Tell a workbook from a text file."""
    return data.startswith((ZIP_SIGNATURE, XLS_SIGNATURE)) or suffix in SUFFIXES


def read_workbook(data: bytes, wanted: str | None = None) -> Table:
    """Give the sheet with the wanted name; or else the open sheet, or the first sheet, that has a list."""
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = [_split_if_typed(sheet) for sheet in _read_sheets(data) if sheet.rows]
    except DeckError:
        raise
    except Exception:  # The libraries raise many kinds of error for a damaged workbook.
        raise DeckError(tr("list.damaged")) from None
    names = {sheet.sheet or "" for sheet in sheets}
    most_pairs = max(sheets, key=lambda sheet: count_pairs(sheet.rows), default=Table([]))
    with_list = next((sheet for sheet in sheets if _has_list(sheet, names)), most_pairs)
    chosen = next((sheet for sheet in sheets if sheet.sheet == wanted), with_list)
    check_length(len(chosen.rows))
    return replace(chosen, other_sheets=tuple(sheet.sheet or "" for sheet in sheets if sheet is not chosen))


def _read_sheets(data: bytes) -> list[Table]:
    """Read the visible sheets, with the open sheet first. Each library is imported only if it is needed."""
    if data.startswith(XLS_SIGNATURE):
        from fruitflip_decks.lists.workbooks.xls import read_xls

        return read_xls(data)
    with zipfile.ZipFile(BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise DeckError(tr("list.unpacks-too-large", megabytes=MAX_UNPACKED_BYTES // MEGABYTE))
        if "content.xml" in archive.namelist():
            from fruitflip_decks.lists.workbooks.ods import read_ods

            return read_ods(archive)
    from fruitflip_decks.lists.workbooks.xlsx import read_xlsx

    return read_xlsx(data)


def _split_if_typed(sheet: Table) -> Table:
    """Split the cells of a sheet that has only one column, with lines such as "dog = Hund"."""
    if count_pairs(sheet.rows):
        return sheet
    typed = split_typed(without_markers([Line(row.number, "".join(row.texts)) for row in sheet.rows]))
    rows = [old if old.fault else new for old, new in zip(sheet.rows, typed.rows, strict=True)]
    return Table(rows, separator=typed.separator, sheet=sheet.sheet)


def _has_list(sheet: Table, names: set[str]) -> bool:
    """Tell a list from a cover with labels such as "Class:", and from an index such as Numbers exports."""
    rows = [row for row in sheet.rows if row.may_be_pair and not row.texts[0].endswith(":")]
    naming_a_sheet = sum(any(text in names and text != sheet.sheet for text in row.texts) for row in rows)
    is_index = len(rows) / 2 <= naming_a_sheet < len(names)
    return len(rows) >= SIDES and not is_index
