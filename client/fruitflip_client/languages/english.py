"""Keeping the terminal and the log in English while the window speaks another language.

A warning is worded where it arises, on any thread, and is often joined to others before it is both shown
and printed. So the window's language remembers what it has worded lately, and can word that again in English.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextvars import copy_context
from functools import partial

from fruitflip_shared.text.catalogue import Language, answer_in, language
from fruitflip_shared.text.languages import ENGLISH

REMEMBERED = 20_000  # Enough for a remark about each row of the longest list.

_recent: OrderedDict[str, Callable[[], str]] = OrderedDict()  # Gives each recent sentence's English.


class RememberedLanguage(Language):
    """A language whose recent sentences `in_english` knows."""

    def __init__(self, code: str) -> None:
        """Take the sentences of the language that has a code."""
        super().__init__(code, language(code).forms, language(code).plural_rule)

    def tr(self, key: str, /, **gaps: object) -> str:
        """Give a sentence with its gaps filled, and remember it."""
        text = super().tr(key, **gaps)
        if self.code != ENGLISH:
            _remember(text, partial(_english_of, key, gaps, text))
        return text


def _remember(text: str, english: Callable[[], str]) -> None:
    """Remember how to put a sentence into English, and forget the oldest if there are too many."""
    _recent.pop(text, None)
    _recent[text] = english
    if len(_recent) > REMEMBERED:
        _recent.popitem(last=False)


def _english_of(key: str, gaps: dict[str, object], whole: str) -> str:
    """Word a sentence in English. A gap may hold a shorter sentence, such as a cause."""
    inner = {
        name: _recent[value]()
        for name, value in gaps.items()
        if isinstance(value, str) and value != whole and value in _recent
    }
    return language(ENGLISH).tr(key, **gaps | inner)


def in_english(text: str) -> str:
    """Put each of a text's recently worded sentences back into English, and leave the rest as it is."""
    return " ".join(_english_parts(text.split(" "))) if _recent else text


def _english_parts(words: list[str]) -> Iterator[str]:
    """Go through some words, and give the English of the longest known sentence that starts at each."""
    while words:
        known = ((count, _recent.get(" ".join(words[:count]))) for count in range(len(words), 0, -1))
        count, part = next(((count, english()) for count, english in known if english), (1, words[0]))
        yield part
        words = words[count:]


def replaced(text: str, old: str, new: str) -> str:
    """Replace a part of a worded text, so that the result can still be put into English."""
    english, result = in_english(text).replace(old, in_english(new)), text.replace(old, new)
    _remember(result, lambda: english)
    return result


def worded_in_english(word: Callable[[], str]) -> str:
    """Call a function that words something, as if the window spoke English. No other thread is affected."""
    context = copy_context()
    context.run(answer_in, language(ENGLISH))
    return context.run(word)
