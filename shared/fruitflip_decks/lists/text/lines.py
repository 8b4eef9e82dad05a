"""Cutting text into numbered lines, without their comments, bullets and numbering."""

import re
from itertools import pairwise
from typing import NamedTuple

from fruitflip_decks.lists.tables import Row, check_length
from fruitflip_shared.text.sentence import sentence

MAX_LINE_LETTERS = 100_000
QUOTED_CELL = re.compile(r'(?<![^\t,;|\n]) *+"(?:[^"]|"")*+" *+(?![^\t,;|\n])')
LINE = re.compile(rf"((?:{QUOTED_CELL.pattern}|[^\n])*+)\n?")  # A quoted cell may have line breaks.
HAS_TEXT = re.compile(r'[^\s,;|"]')
COMMENT = re.compile(r"(?:#+|//) (?!of |[=,;|\t])")  # But "# of legs" and "# = hash" are cards.
# A word processor puts a tab after a bullet or a number. That tab separates no columns.
AFTER_MARKER = r"(?: ++(?![=,;:|\t])|\t(?=[^\t]* [-=\u2013\u2014] )(?![^\t]*+\t))"
BULLET = re.compile(rf"\s*+(?:[-*+•◦▪\u2013](?: \[[ xX]\])?|\[[ xX]\]|\d{{1,4}}\)){AFTER_MARKER}")
NUMBER = re.compile(rf"\s*+(?P<number>\d{{1,4}})\.(?:{AFTER_MARKER}|(?=[^\W\d]))(?=(?P<words>[^\t,;|=:]*))")


class Line(NamedTuple):
    """One line of text."""

    number: int
    """The line's number, from 1. As in a spreadsheet, a quoted cell with line breaks is in one line."""
    text: str
    """The line's text."""


def lines_of(text: str, comment: re.Pattern[str] = COMMENT) -> tuple[list[Line], list[Row]]:
    """Give the lines that may hold a pair, and a row for each other line that has text."""
    lines, others = [], []
    for number, match in enumerate(LINE.finditer(text), 1):
        if not HAS_TEXT.search(line := match[1]):
            continue
        if len(line) > MAX_LINE_LETTERS:
            others.append(Row(number, {}, fault=sentence("list.long-line", letters=len(line))))
        elif comment.match(line):
            others.append(Row(number, {}, is_heading=True))
        else:
            lines.append(Line(number, line))
        check_length(len(lines) + len(others))
    return lines, others


def without_markers(lines: list[Line]) -> list[Line]:
    """Remove the bullets or the numbers that start the lines of a list."""
    bullets = [BULLET.match(line.text) for line in lines]
    numbers = [NUMBER.match(line.text) for line in lines]
    if not _count_the_lines([match for match in numbers if match]):
        numbers = [None] * len(lines)
    markers = [bullet or number for bullet, number in zip(bullets, numbers, strict=True)]
    if sum(map(bool, markers)) < len(lines) / 2:
        return lines
    return [
        Line(line.number, line.text[marker.end() :]) if marker else line
        for line, marker in zip(lines, markers, strict=True)
    ]


def _count_the_lines(matches: list[re.Match[str]]) -> bool:
    """Tell numbering from numbers that belong to the words, as in "1. Mai" or "1. Klasse, 2. Klasse"."""
    steps = [int(after["number"]) - int(before["number"]) for before, after in pairwise(matches)]
    different_words = {match["words"].partition(" - ")[0].strip() for match in matches}
    is_translated = all(map(_has_its_number_again, matches))
    return steps.count(1) > len(steps) / 2 and len(different_words) > len(matches) / 2 and not is_translated


def _has_its_number_again(match: re.Match[str]) -> bool:
    """Tell whether a line's number is on its other side too, as in "1. Januar = January 1st"."""
    rest = match.string[match.end() :]
    return rest[:1].isalpha() and match["number"] in re.findall(r"\d+", rest)
