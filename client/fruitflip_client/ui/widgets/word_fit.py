"""Fitting words on a card: as large as they can be, and broken inside a word only when they must be."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import regex

LINE_HEIGHT = 1.2  # As a multiple of the font's size.
LARGEST = 0.44  # The font's size, as a share of the card's shorter edge.
SMALLEST_LINE = 0.22  # Words stay on one line if they can be this large.
SMALLEST_WHOLE = 0.15  # A long word is broken if it would otherwise be smaller than this.
SMALLEST = 0.04
SHRINK = 0.95
LEAST_CARRIED = 3  # The fewest letters of a broken word that go on its last line.
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
# What a line may end after: a Chinese or Japanese letter with its marks; or any other word, up to a hyphen.
UNSPACED_WORD = rf"(?={UNSPACED})\X[\p{{P}}ー]*"
SPACED_WORD = rf"\X+?(?:(?<=\w[-/])(?=\pL)|(?=\s|{UNSPACED}|$))"
WORD = regex.compile(rf"(?:{UNSPACED_WORD}|{SPACED_WORD})\s*")
HYPHENATED = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Greek}]\pM*$")

Measure = Callable[[str], float]  # Gives a line's width in a font of size 1.


class Fit(NamedTuple):
    """Words that have been laid out."""

    size: float
    """The font's size."""
    lines: list[str]
    """The lines, from the top."""


def fit_words(text: str, width: float, height: float, measure: Measure) -> Fit:
    """Give the largest layout that stays inside a box."""
    words, edge, measure = WORD.findall(text.strip()), min(width, height), cache(measure)
    widest = max((measure(word.strip()) for word in words), default=0)
    size, whole = edge * LARGEST, measure(text.strip())
    if whole * edge * SMALLEST_LINE <= width:
        return Fit(width / max(whole, width / size), [text.strip()])
    while True:
        room = width / size
        if widest <= room or size <= edge * SMALLEST_WHOLE:
            lines = _wrap([part for word in words for part in _parts(word, room, measure)], room, measure)
            if len(lines) * size * LINE_HEIGHT <= height or size <= edge * SMALLEST:
                return Fit(size, lines)
        size *= SHRINK


def _wrap(words: list[str], room: float, measure: Measure) -> list[str]:
    """Put as many words on each line as it has room for."""
    lines = [""]
    for word in words:
        if lines[-1] and measure((lines[-1] + word).strip()) > room:
            lines.append("")
        lines[-1] += word
    return [line.strip() for line in lines]


def _parts(word: str, room: float, measure: Measure) -> Iterator[str]:
    """Break a word that is longer than a line. A letter keeps its accents."""
    letters = regex.findall(r"\X", word)
    while len(letters) > 1 and measure("".join(letters).strip()) > room:
        counts = range(len(letters) - LEAST_CARRIED, 1, -1)
        count = next((count for count in counts if measure(_broken(letters[:count])) <= room), 1)
        yield _broken(letters[:count])
        letters = letters[count:]
    yield "".join(letters)


def _broken(letters: list[str]) -> str:
    """Give the start of a word, with a hyphen if its script uses one."""
    start = "".join(letters)
    return f"{start}-" if HYPHENATED.search(start) else start
