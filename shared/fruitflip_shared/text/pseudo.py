"""A pseudo-language, which is generated from the English to test that every text can be translated."""

import re
from string import ascii_letters

ACCENTED = str.maketrans(ascii_letters, "áƀçđéƒĝĥíĵķĺḿñóþǫŕšţúṽŵẋýžÁƁÇĐÉƑĜĤÍĴĶĹḾÑÓÞǪŔŠŢÚṼŴẊÝŽ")
GAP = re.compile(r"(\{\w+\})")


def pseudo_translate(sentence: str) -> str:
    """Put an accent on every letter of a sentence, and leave its gaps as they are."""
    return "".join(part if GAP.fullmatch(part) else part.translate(ACCENTED) for part in GAP.split(sentence))
