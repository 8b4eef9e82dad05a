"""Which languages the game speaks, and which of them suits someone.

A language is offered if `translations`, beside this file, has a .po file that is named after it.
"""

from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

from babel import Locale

ENGLISH = "en"
PSEUDO = "en-XA"  # English with accents on every letter. It shows up any text that is not in the catalogue.
TRANSLATIONS = Path(__file__).with_name("translations")


@cache
def translation_files() -> dict[str, Path]:
    """Give each translation's file, by its language's code, such as "de" or "pt-BR"."""
    return {path.stem.replace("_", "-"): path for path in sorted(TRANSLATIONS.glob("*.po"))}


def offered_languages() -> tuple[str, ...]:
    """Give the codes of the languages that a player can choose."""
    return (ENGLISH, *translation_files())


def best_language(wishes: Iterable[str], offered: Collection[str] | None = None) -> str:
    """Give the offered language that meets the earliest of someone's wishes, or else English.

    A wish is a code as a browser or a system writes it. "de-AT" and "de_AT.UTF-8" are both met by "de".
    """
    codes = (*(offered_languages() if offered is None else offered), PSEUDO)
    for wish in wishes:
        wanted = wish.partition(".")[0].replace("_", "-").strip().lower()
        exact = [code for code in codes if code.lower() == wanted]
        if matches := exact or [code for code in codes if _without_region(code) == _without_region(wanted)]:
            return matches[0]
    return ENGLISH


def _without_region(code: str) -> str:
    """Give the part of a code that names the language, such as "pt" of "pt-BR"."""
    return code.partition("-")[0]


@cache
def locale_of(code: str) -> Locale:
    """Give Babel's facts about a language, such as how it writes numbers and dates."""
    return Locale.parse(ENGLISH if code == PSEUDO else code, sep="-")


def own_name(code: str) -> str:
    """Give a language's name in that language, such as "Deutsch"."""
    name = locale_of(code).get_language_name() or code
    return name[0].upper() + name[1:]


def is_right_to_left(code: str) -> bool:
    """Tell whether a language is written from right to left."""
    return locale_of(code).text_direction == "rtl"
