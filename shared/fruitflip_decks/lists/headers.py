"""Telling a list's header from its first pair. Both are two words, so it goes by what the words are."""

import re
from collections.abc import Sequence

LANGUAGES = frozenset(
    re.findall(
        r"\w+",
        """arabic chinese czech danish dutch english finnish french german greek hebrew hindi hungarian irish
        italian japanese korean latin norwegian polish portuguese romanian russian spanish swedish turkish
        ukrainian vietnamese welsh deutsch englisch französisch spanisch italienisch latein français anglais
        allemand espagnol español inglés francés alemán italiano inglese português inglês nederlands engels
        svenska engelska dansk norsk engelsk suomi polski angielski česky anglicky türkçe русский английский
        українська ελληνικά עברית العربية 日本語 英語 中文 英文 한국어 영어""",
    )
)
COLUMN_NAMES = frozenset(
    re.findall(
        r"\w+",
        """front back side card column left right first second word words phrase term definition meaning
        translation question answer prompt sum problem task result solution picture image photo file
        filename name country capital symbol element singular plural opposite synonym present past
        source target vorderseite rückseite wort vokabel begriff bedeutung übersetzung frage antwort
        aufgabe ergebnis lösung bild land hauptstadt recto verso mot terme définition traduction réponse
        calcul résultat pays capitale palabra término definición traducción pregunta respuesta imagen
        país parola traduzione domanda risposta palavra tradução pergunta resposta woord vertaling vraag
        antwoord слово перевод вопрос ответ""",
    )
)
ABBREVIATIONS = frozenset(("en", "de", "fr", "es"))
PICTURE_NAME = re.compile(r"\.(jpe?g|png|hei[cf]|webp|avif|gif|tiff?|bmp)$", re.IGNORECASE)
KINDS = (PICTURE_NAME, re.compile(r"\d"))  # What a whole column may have, and its heading then lacks.
LEAST_OF_A_KIND = 3
ARITHMETIC = re.compile(r"[\d\W]*\d ?[^\w\s.,] ?\d[\d\W]*")  # A sum, which no column is called.


def is_header(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Tell whether a row names the columns of the rows below it."""
    if sum(map(is_heading, cells)) > 1:
        return True
    if any(ARITHMETIC.fullmatch(cell) for cell in cells):
        return False
    columns = {
        index: [row[index] for row in below if row[index:] and row[index]] for index in range(len(cells))
    }
    return any(_stands_out(cell, columns[index]) for index, cell in enumerate(cells) if cell)


def is_heading(cell: str) -> bool:
    """Tell whether a cell has only such words as name a column."""
    words = re.findall(r"[^\W\d_]{2,}", cell.casefold())
    return bool(words) and all(
        word in LANGUAGES or word in COLUMN_NAMES or word in ABBREVIATIONS for word in words
    )


def _stands_out(cell: str, column: list[str]) -> bool:
    """Tell whether a cell is unlike all below it: a language over words, or a word over numbers or files."""
    if cell.casefold() in LANGUAGES:
        return not any(other.casefold() in LANGUAGES for other in column)
    is_word = any(map(str.isalpha, cell)) and len(cell) > 1 and len(column) >= LEAST_OF_A_KIND
    return is_word and any(not kind.search(cell) and all(map(kind.search, column)) for kind in KINDS)
