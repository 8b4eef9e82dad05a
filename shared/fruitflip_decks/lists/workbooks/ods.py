"""The sheets of an OpenDocument workbook, as LibreOffice saves it. A cell holds the text that it shows."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from fruitflip_decks.lists.tables import Row, Table, cells_of
from fruitflip_shared.text.sentence import sentence

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
CONFIG = "{urn:oasis:names:tc:opendocument:xmlns:config:1.0}"
FONT_WEIGHT = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}font-weight"
SPACES = (f"{TEXT}s", f"{TEXT}tab", f"{TEXT}line-break")
MAX_COPIES = 4  # A few bytes can repeat a cell or a row a million times. More copies would add no pair.


def read_ods(archive: ZipFile) -> list[Table]:
    """Read the visible sheets, with the open sheet first."""
    content = fromstring(archive.read("content.xml"))
    hidden, bold = (
        _styles_with(content, f"{TABLE}display", "false"),
        _styles_with(content, FONT_WEIGHT, "bold"),
    )
    visible = (sheet for sheet in content.iter(f"{TABLE}table") if _style_of(sheet) not in hidden)
    open_sheet = _open_sheet(archive)
    return sorted(
        (_read_sheet(sheet, bold) for sheet in visible), key=lambda table: table.sheet != open_sheet
    )


def _open_sheet(archive: ZipFile) -> str | None:
    """Give the name of the sheet that was open when the workbook was saved."""
    if "settings.xml" not in archive.namelist():
        return None
    return fromstring(archive.read("settings.xml")).findtext(f".//*[@{CONFIG}name='ActiveTable']")


def _styles_with(content: Element, attribute: str, value: str) -> set[str]:
    """Give the names of the styles that have some property."""
    styles = content.iter(f"{STYLE}style")
    return {
        each.get(f"{STYLE}name", "") for each in styles if any(part.get(attribute) == value for part in each)
    }


def _read_sheet(sheet: Element, bold_styles: set[str]) -> Table:
    """Read the rows that have text, and note which columns are hidden."""
    rows = []
    for indexes, element in _positions(sheet.iter(f"{TABLE}table-row"), "rows"):
        cells = {
            column: cell for span, cell in _positions(element, "columns") for column in span[:MAX_COPIES]
        }
        if texts := cells_of((column, _text_of(cell)) for column, cell in cells.items()):
            is_bold = all(_style_of(cells[column]) in bold_styles for column in texts)
            fault = sentence("list.hidden") if _is_hidden(element) else None
            rows += [Row(index + 1, texts, is_bold, fault=fault) for index in indexes[:MAX_COPIES]]
    spans = [
        span for span, each in _positions(sheet.iter(f"{TABLE}table-column"), "columns") if _is_hidden(each)
    ]
    used = {column for row in rows for column in row.cells}
    hidden = frozenset(column for span in spans for column in used if column in span)
    return Table(rows, unwanted_columns=hidden, sheet=sheet.get(f"{TABLE}name", ""))


def _positions(elements: Iterable[Element], kind: str) -> Iterator[tuple[range, Element]]:
    """Give each element with the rows or the columns that it stands for."""
    start = 0
    for element in elements:
        end = start + int(element.get(f"{TABLE}number-{kind}-repeated", "1"))
        yield range(start, end), element
        start = end


def _text_of(cell: Element) -> str:
    """Give a cell's text, without any comment that is attached to it."""
    return " ".join(map(_words_in, cell.findall(f"{TEXT}p")))


def _words_in(element: Element) -> str:
    """Give the text of a paragraph, or of a part of one."""
    own = " " if element.tag in SPACES else element.text or ""
    return own + "".join(_words_in(child) + (child.tail or "") for child in element)


def _style_of(element: Element) -> str | None:
    """Give the name of the style of a sheet or a cell."""
    return element.get(f"{TABLE}style-name")


def _is_hidden(element: Element) -> bool:
    """Tell whether a row or a column is hidden, by hand or by a filter."""
    return element.get(f"{TABLE}visibility", "visible") != "visible"
