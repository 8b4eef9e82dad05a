"""Splitting lines that a person has typed, such as "dog = Hund"."""

import re
from collections import Counter
from statistics import mode

from fruitflip_decks.lists.column_names import SECTIONS
from fruitflip_decks.lists.tables import Row, Table, row_of
from fruitflip_decks.lists.text.lines import Line

INVENTED = r"\s~\s|(?<![:/])//+|::+|##+|@@+|>>+"  # Quizlet lets people choose any separator.
SEPARATORS = (  # If a line has several, the earliest here counts, so "9 - 4 = 5" is a sum and its answer.
    re.compile(r"\s=\s"),
    re.compile(INVENTED),
    re.compile(r"<?--?>|<?=>|[→↔⇒]"),
    re.compile("="),
    re.compile(r":\s|\N{FULLWIDTH COLON}"),
    re.compile(r"\s[-\u2013\u2014]{1,3}\s|\u2014"),
    re.compile(r"(?<!\d):(?!//)|(?<=[^\W\d]{2}|.[)?!.])[-\u2013]\s|\s[-\u2013](?=[^\W\d]{3})"),
    re.compile(r"(?<=\S) {2,}+(?=\S)"),
)
SECTION_TITLE = re.compile(rf"(?:{'|'.join(SECTIONS)}) \d+\w? ?[-:\u2013\u2014]", re.IGNORECASE)
QUOTED_LINE = re.compile(r'"((?:[^"]|"")*+)"')
MAX_SEPARATOR_LETTERS = 10


def split_typed(lines: list[Line]) -> Table:
    """Split each line at the usual separator, or else at its own. Split none unless most can be split."""
    lines = [Line(line.number, _as_typed(line.text)) for line in lines]
    counts = Counter(filter(None, (_separator_of(line.text) for line in lines)))
    if counts.total() <= len(lines) / 2:  # One column of sums has a few minus signs.
        return Table([row_of(line.number, [line.text]) for line in lines])
    usual = max(SEPARATORS, key=lambda separator: counts[separator])
    found = [signs for line in lines if (signs := usual.findall(line.text))]
    cuts, titles = mode(map(len, found)), _titles(lines, usual)
    rows = []
    for number, text in lines:
        separator = usual if usual.search(text) else _separator_of(text)
        texts = separator.split(text, cuts) if separator else [text]
        rows.append(Row(number, {}, is_heading=True) if number in titles else row_of(number, texts))
    return Table(rows, separator=mode(signs[0].strip() for signs in found)[:MAX_SEPARATOR_LETTERS] or " ")


def _titles(lines: list[Line], usual: re.Pattern[str]) -> set[int]:
    """Find titles that look like pairs: "Unit 3: Animals", or a first line with a separator of its own."""
    sections = {line.number for line in lines if SECTION_TITLE.match(line.text)}
    first, *others = (line for line in lines if _separator_of(line.text))
    is_odd = others[1:] and not usual.search(first.text) and all(usual.search(line.text) for line in others)
    return (sections if len(sections) < len(lines) / 2 else set()) | ({first.number} if is_odd else set())


def _as_typed(text: str) -> str:
    """Remove what a spreadsheet adds when it saves one column: empty cells, and quotation marks."""
    text = text.strip(",;|\t ")
    quoted = QUOTED_LINE.fullmatch(text)
    return quoted[1].replace('""', '"') if quoted else text


def _separator_of(text: str) -> re.Pattern[str] | None:
    """Give what separates the sides of a line."""
    return next((separator for separator in SEPARATORS if separator.search(text)), None)
