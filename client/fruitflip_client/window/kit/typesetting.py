"""The font, and fitting text into a width."""

from functools import lru_cache
from importlib.resources import files

import pyglet

from fruitflip_client.window import theme
from fruitflip_client.window.kit.layer import POINTS_PER_PIXEL

FONT_FILES = ("SourceSansPro-Regular.ttf", "SourceSansPro-Bold.ttf")
MEASURED_TEXTS = 2048
ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"


def load_font() -> None:
    """Make the game's own font known to pyglet."""
    for name in FONT_FILES:
        pyglet.font.add_file(files("font_source_sans_pro").joinpath("files", name).read_bytes())


@lru_cache(MEASURED_TEXTS)
def width_of(text: str, style: theme.Type, scale: float) -> float:
    """Measure text on the stage. Letters are fitted to whole pixels, so that depends on the scale."""
    if not text:
        return 0
    size = round(style.size * scale) * POINTS_PER_PIXEL
    font = pyglet.font.load(theme.FONT, size, weight="bold" if style.bold else "normal")
    return font.get_text_size(text)[0] / scale


@lru_cache(MEASURED_TEXTS)
def shorten(text: str, style: theme.Type, scale: float, width: float) -> str:
    """Cut text to a width, and show that it was cut."""
    cut = text
    while text and width_of(cut, style, scale) > width:
        text = text[:-1]
        cut = text.rstrip() + ELLIPSIS
    return cut


@lru_cache(MEASURED_TEXTS)
def wrap(text: str, style: theme.Type, scale: float, width: float) -> tuple[str, ...]:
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
