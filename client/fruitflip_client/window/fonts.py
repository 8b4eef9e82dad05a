"""The font, and fitting text into a width."""

import sys
from functools import cache, lru_cache
from importlib.resources import files

import font_source_sans_pro
import pyglet
from pyglet.font.base import Font

from fruitflip_client.ui.widgets import theme
from fruitflip_client.window import font_fallback
from fruitflip_client.window.layer import POINTS_PER_PIXEL

FONT_FILES = ("SourceSansPro-Regular.ttf", "SourceSansPro-Bold.ttf")
MEASURED_TEXTS = 2048
KEPT_FONTS = 48
ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"


@cache
def load_font() -> None:
    """Make the game's own font known to pyglet."""
    for name in FONT_FILES:
        pyglet.font.add_file(files(font_source_sans_pro).joinpath("files", name).read_bytes())


@lru_cache(KEPT_FONTS)
def _font_of(pixels: int, bold: bool) -> Font:
    """Give the font at a size. It is cached, since pyglet frees a font's letters with its last label."""
    return pyglet.font.load(theme.FONT, pixels * POINTS_PER_PIXEL, weight="bold" if bold else "normal")


def drawable(text: str, pixels: int, bold: bool) -> str:
    """Put text in drawing order, and find fonts for its letters. Windows does both itself."""
    font = _font_of(pixels, bold)
    if text.isascii() or sys.platform == "win32":
        return text
    text = font_fallback.in_visual_order(text)
    if sys.platform == "linux":
        font_fallback.find_fallbacks(font, text)
    return text


@lru_cache(MEASURED_TEXTS)
def width_of(text: str, style: theme.TextStyle, scale: float) -> float:
    """Measure text on the stage. Letters are fitted to whole pixels, so the width depends on the scale."""
    pixels = round(style.size * scale)
    glyphs, offsets = (
        _font_of(pixels, style.bold).get_glyphs(drawable(text, pixels, style.bold)) if text else ([], [])
    )
    return (sum(glyph.advance for glyph in glyphs) + sum(offset.x_advance for offset in offsets)) / scale


@lru_cache(MEASURED_TEXTS)
def shorten(text: str, style: theme.TextStyle, scale: float, width: float) -> str:
    """Cut text to a width, and show that it was cut."""
    cut = text
    while text and width_of(cut, style, scale) > width:
        text = text[:-1]
        cut = text.rstrip() + ELLIPSIS
    return cut


@lru_cache(MEASURED_TEXTS)
def wrap(text: str, style: theme.TextStyle, scale: float, width: float) -> tuple[str, ...]:
    """Break text into lines: at spaces, or inside a word, such as a path, that is longer than a line."""
    lines, line = [], ""
    for word in text.split():
        if line and width_of(f"{line} {word}", style, scale) > width:
            lines.append(line)
            line = ""
        line = f"{line} {word}".strip()
        while width_of(line, style, scale) > width:
            fitting = max(1, len(shorten(line, style, scale, width)) - 1)
            lines.append(line[:fitting])
            line = line[fitting:]
    return (*lines, line)
