"""Which text looks alike, or looks blank, by Unicode's data (UTS #39, and default-ignorable characters).

The data is loaded only for the first text that is not ASCII, so that no program starts later for it.
"""

import unicodedata
from functools import lru_cache

# The entries for ASCII in Unicode's table of confusable characters.
_ASCII_PROTOTYPES = {"0": "O", "1": "l", "I": "l", "|": "l", "m": "rn", "`": "'", '"': "''", "%": "º/₀"}
_INVISIBLE = r"[\p{Default_Ignorable_Code_Point}]"
# These are drawn as a space, though Unicode counts them as symbols: blank Braille, and the null notehead.
_BLANK_SYMBOLS = dict.fromkeys((0x2800, 0x1D159), " ")
_REMEMBERED_LETTERS = 4096
_DIRECTION_MARK = "\u200e"  # The library puts it round right-to-left characters.


def is_blank(text: str) -> bool:
    """Tell whether text shows nothing, or only accents with no letter under them."""
    return all(letter.isspace() or unicodedata.category(letter).startswith("M") for letter in _visible(text))


def skeleton(text: str) -> str:
    """Give a form in which texts that look alike, or differ only in case, are equal."""
    for _ in range(2):  # A capital's small letter may have a prototype of its own: M, m, rn.
        text = "".join(map(_fold, unicodedata.normalize("NFKD", _visible(text))))
    return " ".join(text.split())


def _visible(text: str) -> str:
    """Remove the characters that are not drawn."""
    if text.isascii():
        return text
    import regex

    return regex.sub(_INVISIBLE, "", text).translate(_BLANK_SYMBOLS)


@lru_cache(_REMEMBERED_LETTERS)
def _fold(letter: str) -> str:
    """Give the ASCII text that a character looks like, in either case. Otherwise give its prototype."""
    if letter == "i":  # It is the same name as "I", which looks like "l".
        return "l"
    prototypes = (_prototype(form) for form in (letter, letter.swapcase()))
    return next(filter(str.isascii, prototypes), _prototype(letter.casefold())).casefold()


def _prototype(letter: str) -> str:
    """Give a character's prototype: the one text that stands for all the characters that look like it."""
    if letter.isascii():
        return _ASCII_PROTOTYPES.get(letter, letter)
    from confusable_homoglyphs.confusables import confusables_data

    # The library links each character to its prototype, and each prototype back to all of its characters.
    links = confusables_data.get(letter) or confusables_data.get(
        _DIRECTION_MARK + letter + _DIRECTION_MARK, ()
    )
    if len(links) != 1:
        return letter
    linked: str = links[0]["c"]
    other = linked.strip(_DIRECTION_MARK)
    is_pair = len(confusables_data[linked]) == 1 and len(other) == 1
    return min(letter, other) if is_pair else other
