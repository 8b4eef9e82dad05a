"""Fitting text into a width: making it smaller, breaking it into lines, and at last cutting it short."""

import re
from collections.abc import Callable
from functools import lru_cache

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.theme import TextStyle

REMEMBERED = 2048
CLOSE_SPACING = 1.1  # From one line of a label to the next, as a multiple of the font's size.
ONE_LINE_SHARE = 0.8  # A label stays on one line if it can keep this share of its size.
FILLED_SHARE = 0.85  # Lines take no more of a box's height than this, unless nothing else fits.
ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
WORD = re.compile(r"[\S\u00a0\u2007\u202f]+")  # A line is never broken at a no-break space.

Measure = Callable[[str, TextStyle], float]  # Gives the width of one line.


@lru_cache(REMEMBERED)
def shrink(text: str, style: TextStyle, width: float, measure: Measure) -> TextStyle:
    """Give the largest style, up to the given one, in which a line fits a width; or else the smallest."""
    while measure(text, style) > width and style.size > theme.SMALLEST_SIZE:
        # A long step first, since each size that is measured costs a font.
        likely = int(style.size * width / measure(text, style)) + 1
        style = style._replace(size=max(theme.SMALLEST_SIZE, min(likely, style.size - 1)))
    return style


@lru_cache(REMEMBERED)
def shorten(text: str, style: TextStyle, width: float, measure: Measure) -> str:
    """Cut text to a width, and show that it was cut."""
    cut = text
    while text and measure(cut, style) > width:
        text = text[:-1]
        cut = text.rstrip() + ELLIPSIS
    return cut


@lru_cache(REMEMBERED)
def wrap(text: str, style: TextStyle, width: float, measure: Measure) -> tuple[str, ...]:
    """Break text into lines: at spaces, or inside a word, such as a path, that is longer than a line."""
    lines, line = [], ""
    for word in WORD.findall(text):
        if line and measure(f"{line} {word}", style) > width:
            lines.append(line)
            line = ""
        line = f"{line} {word}".strip()
        while measure(line, style) > width:
            fitting = max(1, len(shorten(line, style, width, measure)) - 1)
            lines.append(line[:fitting])
            line = line[fitting:]
    return (*lines, line)


@lru_cache(REMEMBERED)
def fill(
    text: str, style: TextStyle, width: float, height: float, measure: Measure
) -> tuple[tuple[str, ...], TextStyle]:
    """Give the lines and the style of a text in a box. One line is best, unless it must be much smaller."""
    single = shrink(text, style, width, measure)
    if measure(text, single) <= width and single.size >= style.size * ONE_LINE_SHARE:
        return (text,), single
    for size in range(style.size, single.size - 1, -1):
        smaller = style._replace(size=size)
        lines = wrap(text, smaller, width, measure)
        has_whole_words = WORD.findall(" ".join(lines)) == WORD.findall(text)
        room = height if size == theme.SMALLEST_SIZE else height * FILLED_SHARE
        if has_whole_words and len(lines) * size * CLOSE_SPACING <= room:
            return lines, smaller
    return (text,), single
