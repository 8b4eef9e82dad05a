"""Making other people's text safe to show on screens, in terminals and in logs."""

import unicodedata
from collections.abc import Iterable

UNSAFE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})  # Controls, direction marks and line breaks.
JOINERS = "\u200c\u200d"  # Format characters too, but Persian, Indic scripts and emoji need them.


def printable(text: str) -> str:
    """Remove every character that could control a terminal or reorder the text around it."""
    return "".join(
        letter
        for letter in text
        if letter in JOINERS or unicodedata.category(letter) not in UNSAFE_CATEGORIES
    )


def one_of(choices: Iterable[object]) -> str:
    """List choices as a sentence does: "a, b or c"."""
    *first, last = map(str, choices)
    return f"{', '.join(first)} or {last}" if first else last
