"""Keeping other people's text harmless, on screens, in terminals and in logs."""

import unicodedata
from collections.abc import Callable, Iterable

MAX_NAME_LETTERS = 20
UNSAFE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})  # Controls, direction marks and line breaks.
JOINERS = "\u200c\u200d"  # Format characters too, but Persian, Indic scripts and emoji need them.


def printable(text: str) -> str:
    """Remove every character that could steer a terminal or turn the text around it."""
    return "".join(
        letter
        for letter in text
        if letter in JOINERS or unicodedata.category(letter) not in UNSAFE_CATEGORIES
    )


def check_name(name: str) -> str:
    """Give back a player's name, or raise a ValueError whose text says what a name must be."""
    if not name.strip(JOINERS).strip() or len(name) > MAX_NAME_LETTERS or printable(name) != name:
        raise ValueError(f"A name has 1 to {MAX_NAME_LETTERS} characters, and no control characters.")
    return name


def one_of(choices: Iterable[object]) -> str:
    """List choices as a sentence does: "a, b or c"."""
    *first, last = map(str, choices)
    return f"{', '.join(first)} or {last}" if first else last


def numbered(name: str, is_taken: Callable[[str], bool]) -> str:
    """Give the name, or if it is taken the first of "name (2)", "name (3)" and so on that is not."""
    candidate, number = name, 1
    while is_taken(likeness(candidate)):
        number += 1
        suffix = f" ({number})"
        candidate = name[: MAX_NAME_LETTERS - len(suffix)] + suffix
    return candidate


def likeness(name: str) -> str:
    """Give the form in which two names that read alike are equal."""
    visible = name.translate(dict.fromkeys(map(ord, JOINERS)))
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
