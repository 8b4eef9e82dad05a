"""Shaping the words of cards on Linux, where pyglet neither joins letters nor places vowel signs.

Pillow does both, and right-to-left text too, if the system has FriBiDi. It has no font fallback, so this
needs one font that has all of a card's letters.
"""

import subprocess
import sys
from functools import lru_cache

import regex
from PIL import ImageFont, features

from fruitflip_client.window.font_fallback import MATCH_SECONDS, REMEMBERED

UNSHAPED_SCRIPTS = (
    "Latin",
    "Greek",
    "Cyrillic",
    "Han",
    "Hiragana",
    "Katakana",
    "Hangul",
    "Common",
    "Inherited",
)
NEEDS_SHAPING = regex.compile("[^{}]".format("".join(rf"\p{{{script}}}" for script in UNSHAPED_SCRIPTS)))


def shaping_font(text: str, size: int) -> ImageFont.FreeTypeFont | None:
    """Give a font in which Pillow shapes a text; or None, if shaping is not needed or not possible."""
    if sys.platform != "linux" or not NEEDS_SHAPING.search(text) or not features.check("raqm"):
        return None
    try:
        file = _file_with(" ".join(f"{ord(letter):x}" for letter in sorted(set(text))))
        return ImageFont.truetype(file, size) if file else None
    except (OSError, subprocess.SubprocessError):
        return None


@lru_cache(REMEMBERED)
def _file_with(charset: str) -> str | None:
    """Ask fontconfig for the best bold font that has all of some letters."""
    best = _ask("fc-match", f"sans-serif:bold:charset={charset}:color=false")
    return next((file for file in _ask("fc-list", f":charset={charset}") if file in best), None)


def _ask(program: str, pattern: str) -> list[str]:
    """Run a fontconfig program, and give the font files that it lists."""
    command = [program, "--format=%{file}\n", pattern]
    return subprocess.check_output(command, text=True, timeout=MATCH_SECONDS).splitlines()
