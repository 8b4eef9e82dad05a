"""The language that a column's header names, and the header that the game writes to name one."""

import re
from collections import defaultdict
from functools import cache

from babel import Locale

from fruitflip_decks.lists import column_names as names
from fruitflip_decks.shared_deck import Languages

OWN_HEADER = ("Front", "Back")  # The game writes this header, and below it only pairs.
OWN_CELL = re.compile(r"(Front|Back)(?: \(([a-z]{2}(?:-[A-Z]{2})?)\))?")  # As in "Back (de)".
UNCLEAR_CODES = frozenset({"id", "no", "uk"})  # These more often mean a number, or Britain.


def own_header(languages: Languages) -> list[str]:
    """Give the header of a list that the game writes."""
    return [f"{side} ({code})" if code else side for side, code in zip(OWN_HEADER, languages, strict=True)]


def is_own_header(cells: list[str]) -> bool:
    """Tell whether a row is a header that `own_header` gives."""
    return tuple(match and match[1] for match in map(OWN_CELL.fullmatch, cells)) == OWN_HEADER


def language_of(header: str) -> str:
    """Give the code of the language in a header such as "Deutsch", "English word" or "es-MX", or else ""."""
    if own := OWN_CELL.fullmatch(header):
        return own[2] or ""
    words = [word for word in names.words_in(names.REGION.sub("", header)) if word not in names.CARD_NAMES]
    code = _codes().get(" ".join(words), "") if words else ""
    region = names.REGION.search(header)
    return code + region[0].replace("_", "-") if code and region else code


@cache
def _codes() -> dict[str, str]:
    """Give the code for each name that only one language has. Only common languages have short names."""
    found = defaultdict(set, {code: {code} for code in names.LANGUAGES - UNCLEAR_CODES})
    for code in names.LANGUAGES:
        for naming in names.NAMING_LANGUAGES | {code}:
            name = " ".join(names.words_in(Locale(naming).languages.get(code, "")))
            found[name].add(code)
            if code in names.NAMING_LANGUAGES and naming in ("en", code):
                for start in {name[:letters] for letters in names.SHORT_NAME_LETTERS} - names.EVERYDAY_WORDS:
                    found[start].add(code)
    return {name: codes.pop() for name, codes in found.items() if len(codes) == 1}
