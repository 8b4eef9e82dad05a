"""The words that people put at the top of a column."""

import re
from functools import cache

from babel import Locale


def _words(text: str) -> frozenset[str]:
    """Give the set of the words in a text."""
    return frozenset(text.split())


# The languages whose names are known, in each other's words. Babel has the names.
LANGUAGES = _words(
    """ar bg ca cs cy da de el en es et fa fi fr ga he hi hr hu id it ja ko la lt lv nl no pl pt ro ru sk sl
    sr sv th tr uk vi zh"""
)
NAMING_LANGUAGES = _words("cs da de en es fi fr it ja ko nl no pl pt ru sv tr uk zh")
OTHER_SHORT_NAMES = _words(
    """af ale all ang angl bn br chn cn cz dk dt frz gb gr ing jp jpn kr ms nb nld se sp sw ta tl ua ur us vn
    zho 中文 英文 汉语 英语"""
)
REGION = re.compile(r"(?<=^[a-z]{2})[-_][A-Z]{2}$")  # As in "es-MX".
SHORT_NAME_LETTERS = (3, 4, 5)  # As in Eng, Engl. and Franz.
# These are short names of languages too, but "es, it" is more likely a pair than a header.
EVERYDAY_WORDS = _words("all cat chin da dan el es et fin he hi it ja la no pol por port se span us")
CARD_NAMES = _words(
    """front back side card column left right first second word words phrase term definition meaning
    translation question answer prompt sum problem task result solution picture image photo file
    filename name country capital symbol element singular plural opposite synonym present past
    source target vocab vocabulary expression infinitive kanji hanzi simplified foreign native
    vorderseite rückseite wort vokabel begriff bedeutung übersetzung frage antwort
    aufgabe ergebnis lösung bild land hauptstadt recto verso mot terme définition traduction réponse
    calcul résultat pays capitale palabra término definición traducción significado pregunta respuesta imagen
    país parola traduzione domanda risposta palavra tradução pergunta resposta woord vertaling vraag
    antwoord słowo tłumaczenie слово перевод вопрос ответ 単語 意味 单词 释义 단어 뜻"""
)
EXTRA_NAMES = _words(
    """id guid no nr num number index rank frequency count level difficulty page
    topic category deck tag tags type pos speech class gender article note notes comment comments hint
    example examples sentence explanation pronunciation phonetic ipa reading pinyin zhuyin romaji furigana
    kana transliteration audio sound url link beispiel beispielsatz artikel wortart notiz
    aussprache exemple genre catégorie prononciation ejemplo nivel notas categoría
    пример транскрипция"""
)
SECTIONS = _words(
    """unit lesson chapter week part section lektion kapitel woche leçon unité chapitre unidad lección tema
    lezione lekce lekcja les hoofdstuk урок"""
)
TOTALS = _words(
    """total totals subtotal sum count summe gesamt insgesamt anzahl somme suma totale totaal razem
    итого всего 合計 合计 总计 합계"""
)


def words_in(cell: str) -> list[str]:
    """Give a cell's words in lower case, without digits, single Latin letters and punctuation."""
    return re.findall(r"[^\W\d_]{2,}|[^\W\d_a-z]", cell.casefold())


def names_cards(cell: str) -> bool:
    """Tell whether a cell names a column of cards, as "Question", "Spanish" and "Eng" do."""
    words = words_in(REGION.sub("", cell))
    return bool(words) and all(
        word in CARD_NAMES or word in language_names() or word in _short_language_names() for word in words
    )


def names_extras(cell: str) -> bool:
    """Tell whether a cell names a column that is not for cards, as "Level" and "Example sentence" do."""
    return cell in ("#", "№") or any(word in EXTRA_NAMES or word in SECTIONS for word in words_in(cell))


@cache
def language_names() -> frozenset[str]:
    """Give the names of the languages, such as "german", "deutsch" and "allemand"."""
    own = (Locale(code).languages.get(code, "") for code in LANGUAGES)
    foreign = (Locale(naming).languages.get(code, "") for naming in NAMING_LANGUAGES for code in LANGUAGES)
    return frozenset(name.casefold() for name in (*own, *foreign) if name)


@cache
def _short_language_names() -> frozenset[str]:
    """Give the codes of the languages and the starts of their names, such as "de", "ger" and "deu"."""
    names = (Locale(naming).languages.get(code, "") for code in LANGUAGES for naming in ("en", code))
    starts = {name[:letters].casefold() for name in names if name for letters in SHORT_NAME_LETTERS}
    return LANGUAGES | OTHER_SHORT_NAMES | starts
