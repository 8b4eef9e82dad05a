"""A sentence as the server sends it: a key and its gaps, which each client words in its own language."""

from typing import Annotated

from msgspec import Meta

from fruitflip_shared.record import Record, Signed
from fruitflip_shared.text.catalogue import language, window_language
from fruitflip_shared.text.languages import ENGLISH
from fruitflip_shared.text.printable import printable

MAX_LETTERS = 300
MAX_GAPS = 8

Text = Annotated[str, Meta(max_length=MAX_LETTERS)]


class Sentence(Record, frozen=True):
    """Something for a client to show. A client that has no catalogue, or lacks the key, shows the English."""

    english: Text
    """The whole sentence, in English."""
    key: Text
    """Its key in the catalogue. Keys may change between versions, so a program must not branch on one."""
    gaps: Annotated[tuple[tuple[Text, Text | Signed], ...], Meta(max_length=MAX_GAPS)] = ()
    """The name and the value of each gap."""


def sentence(key: str, /, **gaps: str | int) -> Sentence:
    """Make a sentence from its key and its gaps."""
    return Sentence(language(ENGLISH).tr(key, **gaps), key, tuple(gaps.items()))


def worded(*sentences: Sentence | None) -> str:
    """Give some sentences in the window's language, one after another, and safe to show."""
    return printable(" ".join(_in_window_language(each) for each in sentences if each is not None))


def _in_window_language(sent: Sentence) -> str:
    """Word one sentence. If it does not fit this version's catalogue, give its English."""
    try:
        return window_language().tr(sent.key, **dict(sent.gaps))
    except (KeyError, ValueError):
        return sent.english
