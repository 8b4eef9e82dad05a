"""The rows of a list that is text: saved by a spreadsheet, or typed as "dog = Hund"."""

import csv
import re
from collections import Counter
from io import StringIO

import chardet

from fruitflip_decks.deck import DeckError
from fruitflip_decks.lists.tables import Row, about_rows, check_length, row_of
from fruitflip_shared.text.catalogue import tr

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
WINDOWS_PAGES = (*(f"cp{page}" for page in range(1250, 1258)), "cp874", "cp932", "cp949", "big5", "gb18030")
DELIMITERS = "\t,;|"
QUOTED_CELL = re.compile(r'(?<![^\t,;|\n]) *"(?:[^"]|"")*+"')
DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
PUNCTUATION = re.compile(r"(?<! )[,;] |(?<=[,;])\t+")  # A tab after a delimiter only aligns the next column.
NEARLY_ALL = 0.8  # A title may add a row to the count of the wrong delimiter.
BESIDE_EMPTY_CELL = re.compile(r"^[,;|]|[,;|]$", re.MULTILINE)  # A spreadsheet saves its empty columns too.
DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)  # Excel's own first line.
# What people type between two sides. In a line with several the earliest here counts: "9 - 4 = 5".
SEPARATORS = tuple(
    map(
        re.compile,
        (r"\s(?:=>?|->|→)\s", "=", r":\s|\N{FULLWIDTH COLON}", r"\s[-\u2013\u2014]+\s", r"(?<!\d):"),
    )
)
TAB_BETWEEN_SIDES = re.compile(r"[^\s=:-] *\t+ *[^\s=:-]")  # One beside a typed separator only aligns it.
BULLET = re.compile(r"^\s*(?:[•*]|\d+[.)]|-(?!\s*\d))\s+")


def decode(data: bytes) -> tuple[str, list[str]]:
    """Give a file's text, and a remark if its encoding can only be guessed."""
    detected = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=UNICODE + WINDOWS_PAGES)
    if (found := detected["encoding"]) is None:
        raise DeckError(tr("list.not-text"))
    remarks = [] if found.lower() in UNICODE else [tr("list.guessed-encoding", encoding=found)]
    return data.decode(found, "replace"), remarks


def read_rows(text: str, is_table: bool = False) -> list[Row]:
    """Cut text into cells. Unless it is known to be a table, it may be typed lines."""
    text = StringIO(text, newline=None).read()
    lines = text.rstrip().split("\n")
    check_length(len(lines))
    if damaged := [number for number, line in enumerate(lines, 1) if "\0" in line]:
        raise DeckError(about_rows("list.binary-rows", damaged))
    if declared := DECLARED.match(text):
        return _delimited(text[declared.end() :], declared[1])
    if not is_table and _are_typed([line for line in lines if line.strip()]):
        return split_typed([row_of(number, [line]) for number, line in enumerate(lines, 1)])
    return _delimited(text, _delimiter_of(text))


def _delimiter_of(text: str) -> str:
    """Of the delimiters that split the most rows, choose the one that looks least like part of a cell."""
    text = QUOTED_CELL.sub("quoted", text)
    without_decimals = DECIMAL_COMMA.sub("", text)
    rows = _rows_split_by(text)
    evidence = (  # The strongest comes first.
        _rows_split_by(PUNCTUATION.sub("", without_decimals)),
        _rows_split_by(without_decimals),
        rows,
        Counter(BESIDE_EMPTY_CELL.findall(text)),
    )
    scores = {
        delimiter: [counts[delimiter] for counts in evidence]
        for delimiter in DELIMITERS
        if rows[delimiter] >= NEARLY_ALL * max(rows.values())
    }
    best, *equals = (delimiter for delimiter, score in scores.items() if score == max(scores.values()))
    if equals and best != "\t":  # Nobody types a tab inside a cell.
        raise DeckError(tr("list.unclear-delimiter", first=best, second=equals[0]))
    return best


def _rows_split_by(text: str) -> dict[str, int]:
    """Count, for each delimiter, the rows that have text on both sides of it."""
    rows = [row.strip(DELIMITERS + " ") for row in text.split("\n")]
    return {delimiter: sum(delimiter in row for row in rows) for delimiter in DELIMITERS}


def _are_typed(lines: list[str]) -> bool:
    """Tell whether most lines have a separator that a person would type, and no tab between their sides."""
    typed = sum(_separator_of(line) is not None and not TAB_BETWEEN_SIDES.search(line) for line in lines)
    return typed > len(lines) / 2


def _delimited(text: str, delimiter: str) -> list[Row]:
    """Read a table. Its rows are numbered as a spreadsheet would number them."""
    rows: list[Row] = []
    try:
        for number, cells in enumerate(
            csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True), 1
        ):
            if any("\n" in cell and delimiter in cell.partition("\n")[2] for cell in cells):
                raise csv.Error
            rows.append(row_of(number, cells))
    except csv.Error:
        raise DeckError(tr("list.open-quote", row=len(rows) + 1)) from None
    return rows


def split_typed(rows: list[Row]) -> list[Row]:
    """Split whole lines in two, if most can be: at the commonest separator, or else at their own."""
    lines = [BULLET.sub("", " ".join(row.cells).strip()) for row in rows]
    used = [separator for line in lines if (separator := _separator_of(line))]
    if len(used) <= sum(map(bool, lines)) / 2:  # One column of sums has a few minus signs.
        return rows
    counts = Counter(used)
    usual = max(SEPARATORS, key=lambda separator: counts[separator])
    may_be_title = counts[usual] == len(used) - 1 > 1  # As "Unit 3: Animals" is.
    split = []
    for row, line in zip(rows, lines, strict=True):
        separator = usual if usual.search(line) else None if may_be_title else _separator_of(line)
        may_be_title = may_be_title and separator is None
        split.append(row_of(row.number, separator.split(line) if separator else [line]))
    return split


def _separator_of(line: str) -> re.Pattern[str] | None:
    """Give what separates the sides of a line."""
    return next((separator for separator in SEPARATORS if separator.search(line)), None)
