"""Finding out what separates the two sides in the lines of a list, and splitting the lines there."""

import re

from fruitflip_decks.lists.tables import Table
from fruitflip_decks.lists.text.delimited import split_delimited, without_alignment
from fruitflip_decks.lists.text.lines import QUOTED_CELL, Line
from fruitflip_decks.lists.text.typed import INVENTED, SEPARATORS, split_typed

TYPED = "typed"  # Stands for all the separators in typed.py.
NEARLY_ALL = 0.8
# In "dog,<tab>Hund" and "dog<tab>= Hund" the tab only lines up the words.
ALIGNING_TAB = re.compile(r"(?:(?<=[,;])|(?<=[^\W\d] [=-])|(?<=[^\W\d]:))\t++|(?<!\t)\t++(?=[=:-] \D)")
# A clear sign is seldom a part of a card. An unclear sign may be: "went, gone", "0,5" or "9 - 4".
CLEAR_DELIMITERS = {";": r";(?! )| ; ", "|": r"\|", ",": r"(?<!\d),(?! )|,(?![ \d])"}
CLEAR_TYPED = {
    TYPED: rf"{INVENTED}|[=→\N{{FULLWIDTH COLON}}]|->|(?<!\d ): |\D\s[-\u2013]\s|\s[-\u2013]\s\D|\u2014"
}
UNCLEAR_DELIMITERS = {";": ";", ",": ","}
UNCLEAR_TYPED = {TYPED: "|".join(separator.pattern for separator in SEPARATORS)}


def split_lines(lines: list[Line], is_csv: bool = False) -> Table:
    """Split lines into cells. In a file that is called CSV, any delimiter comes before a typed separator."""
    separator = _separator_of([line.text for line in lines], is_csv)
    if separator == TYPED:
        return split_typed(lines)
    table = split_delimited(lines, separator)
    return without_alignment(table) if separator == "\t" else table


def _separator_of(texts: list[str], is_csv: bool) -> str:
    """Choose a tab if there is one. Otherwise choose the clearest sign that nearly all the pairs have."""
    texts = [ALIGNING_TAB.sub("", QUOTED_CELL.sub("quoted", text)).strip(",;|\t ") for text in texts]
    clear = CLEAR_DELIMITERS if is_csv else CLEAR_TYPED | CLEAR_DELIMITERS
    levels = [_count_lines(signs, texts) for signs in (clear, UNCLEAR_DELIMITERS, UNCLEAR_TYPED)]
    most = max(count for counts in levels for count in counts.values())
    if sum("\t" in text for text in texts) > most / 2:
        return "\t"
    counts = next(counts for counts in levels if max(counts.values()) >= NEARLY_ALL * most)
    is_chance = counts is not levels[0] and most < len(texts) / 2  # A few lines of any text have a comma.
    return TYPED if most == 0 or is_chance else max(counts, key=lambda separator: counts[separator])


def _count_lines(signs: dict[str, str], texts: list[str]) -> dict[str, int]:
    """Count, for each separator, the lines that have its sign."""
    return {
        separator: sum(map(bool, map(re.compile(sign).search, texts))) for separator, sign in signs.items()
    }
