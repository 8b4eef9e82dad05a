"""Which languages the window can draw. The browser page has the others.

The window lays out from left to right, and only its own font is sure to be on every computer.
"""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from io import BytesIO

import font_source_sans_pro

from fruitflip_shared.text.catalogue import language
from fruitflip_shared.text.languages import (
    ENGLISH,
    PSEUDO,
    best_language,
    is_right_to_left,
    locale_of,
    offered_languages,
    own_name,
)
from fruitflip_shared.text.printable import one_of

FONT_FILES = {False: "SourceSansPro-Regular.ttf", True: "SourceSansPro-Bold.ttf"}  # By whether it is bold.
NO_LETTER = "\uffff"  # No font has it, so it is drawn as the box that stands for any missing letter.
TRIAL_PIXELS = 16


def font_file(bold: bool) -> bytes:
    """Give the file of the game's own font."""
    return files(font_source_sans_pro).joinpath("files", FONT_FILES[bold]).read_bytes()


def missing_letters(text: str) -> set[str]:
    """Give the letters of a text that the game's font lacks."""
    from PIL import ImageFont

    font = ImageFont.truetype(BytesIO(font_file(False)), TRIAL_PIXELS, layout_engine=ImageFont.Layout.BASIC)
    box = bytes(font.getmask(NO_LETTER))
    return {letter for letter in set(text) if not letter.isascii() and bytes(font.getmask(letter)) == box}


@cache
def can_draw(code: str) -> bool:
    """Tell whether a language runs from left to right, and the font has every letter of its sentences."""
    if code in (ENGLISH, PSEUDO):
        return True
    return not is_right_to_left(code) and not missing_letters(
        "".join([own_name(code), *map("".join, language(code).forms.values())])
    )


def window_languages() -> list[str]:
    """Give the codes of the languages that the window offers."""
    return list(filter(can_draw, offered_languages()))


def best_drawable(wishes: Iterable[str]) -> str:
    """Give the window's language that meets the earliest wish, or else English. It reads no others."""
    wanted, offered = list(wishes), list(offered_languages())
    while not can_draw(code := best_language(wanted, offered)):
        offered.remove(code)
    return code


def named_language(text: str) -> str | None:
    """Give the game's language that a code such as "DE" or "pt_PT" names, if it has one."""
    code = best_language([text])
    return None if code == ENGLISH and best_language([text, PSEUDO]) != ENGLISH else code


def read_language(text: str) -> str:
    """Read the --language flag."""
    code = named_language(text)
    if code is not None and can_draw(code):
        return code
    advice = f"Choose {one_of(window_languages())}."
    if code is None:
        raise ValueError(f"There is no language called {text!r}. {advice}")
    name = locale_of(code).english_name
    raise ValueError(f"The window cannot draw {name}, but the game's page in a browser has it. {advice}")
