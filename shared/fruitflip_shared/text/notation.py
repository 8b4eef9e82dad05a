"""How a language writes figures. Digits are 0 to 9 in every language, and are never grouped."""

import re
from functools import cache
from typing import NamedTuple

from fruitflip_shared.text.languages import locale_of

DIGITS = "latn"  # The name of the digits 0 to 9, among the world's numbering systems.
NUMBER_PATTERN = re.compile(r"[#,.0]+")  # The part of one of Babel's patterns that stands for the number.
NUMBER = "#"


class Figure(str):
    """A figure as English writes it, such as "12.0", "+25" or "75%". A sentence writes it the reader's way.

    Only this type marks a figure, so a player who is called "1.5" keeps that name.
    """

    __slots__ = ()


class Notation(NamedTuple):
    """One language's way with figures."""

    decimal_mark: str
    """What stands between the whole number and the tenths."""
    percent_pattern: str
    """A percentage, with # in the place of its number."""

    def write(self, figure: float | str) -> str:
        """Write a number, or a figure as English writes it, in this way."""
        text = str(figure).replace(".", self.decimal_mark).replace("-", "\N{MINUS SIGN}")
        return self.percent_pattern.replace(NUMBER, text[:-1]) if text.endswith("%") else text


@cache
def notation_of(code: str) -> Notation:
    """Give a language's notation."""
    locale = locale_of(code)
    percent = NUMBER_PATTERN.sub(NUMBER, locale.percent_formats[None].pattern, count=1)
    return Notation(locale.number_symbols[DIGITS]["decimal"], percent)
