"""Font fallback, which pyglet lacks on Linux, and right-to-left text, which it has only on Windows."""

import subprocess
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import Any

import pyglet

RIGHT_TO_LEFT = ("R", "AL")
REMEMBERED = 1024
MATCH_SECONDS = 2


@lru_cache(REMEMBERED)
def in_visual_order(text: str) -> str:
    """Join Arabic letters, and put right-to-left words in the order in which they are drawn."""
    if not any(unicodedata.bidirectional(letter) in RIGHT_TO_LEFT for letter in text):
        return text
    from arabic_reshaper import reshape
    from bidi import get_display

    return str(get_display(reshape(text), base_dir="L"))


def find_fallbacks(font: Any, text: str) -> None:
    """Give a font fallbacks: the system fonts that have the letters that it lacks."""
    for letter in text:
        if letter in font.glyphs or any(
            known.face.get_character_index(letter) for known in (font, *font.fallbacks)
        ):
            continue
        with suppress(Exception):  # A font that FreeType cannot scale. The letter is then an empty box.
            fallback: Any = pyglet.font.load(_family_with(letter), font.size, weight=font.weight)
            if fallback.face.get_character_index(letter):
                font.add_fallback(fallback)


@lru_cache(REMEMBERED)
def _family_with(letter: str) -> str:
    """Ask fontconfig for the best family that has a letter."""
    command = ["fc-match", "--format=%{family[0]}", f"sans-serif:charset={ord(letter):x}:color=false"]
    return subprocess.run(command, capture_output=True, text=True, timeout=MATCH_SECONDS, check=True).stdout
