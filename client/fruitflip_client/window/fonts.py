"""The font, and measuring text in it."""

import sys
from functools import cache, lru_cache

import pyglet
from pyglet.font.base import Font

from fruitflip_client.languages.drawable import font_file
from fruitflip_client.ui.widgets import theme
from fruitflip_client.window import font_fallback
from fruitflip_client.window.layer import POINTS_PER_PIXEL

MEASURED_TEXTS = 2048
KEPT_FONTS = 48


@cache
def load_font() -> None:
    """Make the game's own font known to pyglet."""
    for bold in (False, True):
        pyglet.font.add_file(font_file(bold))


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
