"""Splitting lines that a person has typed, such as "dog = Hund"."""

import re
from collections import Counter
from statistics import mode
from typing import NamedTuple

from fruitflip_decks.lists.tables import Row, Table, row_of
from fruitflip_decks.lists.text.lines import Line


class Separator(NamedTuple):
    """Something that people type between two sides."""

    name: str
    """The separator, as the user is told it."""
    pattern: re.Pattern[str]
    """Finds the separator in a line."""


SEPARATORS = (  # If a line has several, the earliest here counts, so "9 - 4 = 5" is a sum and its answer.
    Separator("=", re.compile(r"\s=\s")),
    Separator("->", re.compile(r"<?--?>|<?=>|[→↔⇒]")),
    Separator("=", re.compile("=")),
    Separator("::", re.compile("::")),
    Separator(":", re.compile(r":\s|\N{FULLWIDTH COLON}")),
    Separator("-", re.compile(r"\s[-\u2013\u2014]{1,3}\s|\u2014")),
    Separator(":", re.compile(r"(?<!\d):(?!//)")),
    Separator(" ", re.compile(r"(?<=\S) {2,}+(?=\S)")),
)
QUOTED_LINE = re.compile(r'"((?:[^"]|"")*+)"')
NUMBERED_TITLE = re.compile(r"[^\W\d]+ \d+\w? ?[-:\u2013\u2014]")  # Such as "Unit 3: Animals".


def split_typed(lines: list[Line]) -> Table:
    """Split each line at the usual separator, or else at its own. Split none unless most can be split."""
    lines = [Line(line.number, _as_typed(line.text)) for line in lines]
    counts = Counter(filter(None, (_separator_of(line.text) for line in lines)))
    if counts.total() <= len(lines) / 2:  # One column of sums has a few minus signs.
        return Table([row_of(line.number, [line.text]) for line in lines])
    usual = max(SEPARATORS, key=lambda separator: counts[separator])
    cuts = mode(filter(None, (len(usual.pattern.findall(line.text)) for line in lines)))
    rows = []
    for number, text in lines:
        separator = usual if usual.pattern.search(text) else _separator_of(text)
        is_only_odd_line = number == lines[0].number and counts[usual] == counts.total() - 1 > 1
        if separator is None:
            rows.append(row_of(number, [text]))
        elif separator != usual and (is_only_odd_line or NUMBERED_TITLE.match(text)):
            rows.append(Row(number, {}, is_heading=True))
        else:
            rows.append(row_of(number, separator.pattern.split(text, cuts)))
    return Table(rows, separator=usual.name)


def _as_typed(text: str) -> str:
    """Remove what a spreadsheet adds when it saves one column: empty cells, and quotation marks."""
    text = text.strip(",;|\t ")
    quoted = QUOTED_LINE.fullmatch(text)
    return quoted[1].replace('""', '"') if quoted else text


def _separator_of(text: str) -> Separator | None:
    """Give what separates the sides of a line."""
    return next((separator for separator in SEPARATORS if separator.pattern.search(text)), None)
