"""A sentence as the server sends it: a key and its gaps, which each client words in its own language."""

from typing import Annotated

from msgspec import Meta

from fruitflip_shared.record import Record, Signed
from fruitflip_shared.text.bot_names import BotName, bot_name_in
from fruitflip_shared.text.catalogue import Language, language, window_language
from fruitflip_shared.text.languages import ENGLISH
from fruitflip_shared.text.notation import Figure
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
    figures: Annotated[tuple[Text, ...], Meta(max_length=MAX_GAPS)] = ()
    """The names of the gaps that hold a figure, such as "12.0". A client writes those in its reader's way."""
    bots: Annotated[tuple[Text, ...], Meta(max_length=MAX_GAPS)] = ()
    """The names of the gaps that hold a bot's name, such as "Easy bot". A client may translate those."""

    def in_language(self, chosen: Language) -> str:
        """Word the sentence. If it does not fit this version's catalogue, give its English."""
        gaps = {name: Figure(value) if name in self.figures else value for name, value in self.gaps}
        gaps |= {name: bot_name_in(chosen, str(value)) for name, value in self.gaps if name in self.bots}
        try:
            return chosen.tr(self.key, **gaps)
        except (KeyError, ValueError):
            return self.english


def sentence(key: str, /, **gaps: str | int) -> Sentence:
    """Make a sentence from its key and its gaps."""
    figures = tuple(name for name, value in gaps.items() if isinstance(value, Figure))
    bots = tuple(name for name, value in gaps.items() if isinstance(value, BotName))
    plain = tuple((name, str(value) if isinstance(value, str) else value) for name, value in gaps.items())
    return Sentence(language(ENGLISH).tr(key, **gaps), key, plain, figures, bots)


def worded(*sentences: Sentence | None) -> str:
    """Give some sentences in the window's language, one after another, and safe to show."""
    return printable(" ".join(each.in_language(window_language()) for each in sentences if each is not None))
