"""Made-up names for a party's members, such as "Brave Mango". Their words are in the catalogue."""

from collections.abc import Callable
from functools import cache
from itertools import product
from random import Random

from fruitflip_shared.names import clean_name, likeness
from fruitflip_shared.text.catalogue import sentence_group
from fruitflip_shared.text.languages import ENGLISH


@cache
def made_up_names(code: str) -> tuple[str, ...]:
    """Give every name that a language's words make. English has more than a party holds."""
    tr = sentence_group(code, "suggested-name").tr
    words = product(tr("suggested-name.adjectives").split(), tr("suggested-name.nouns").split())
    return tuple(tr("suggested-name.pattern", adjective=adjective, noun=noun) for adjective, noun in words)


def made_up_name(key: bytes, is_taken: Callable[[str], bool], code: str) -> str:
    """Give a name in a language that is not taken. A key gets the same each time, unless someone has it."""
    names = made_up_names(code) or made_up_names(ENGLISH)
    start = Random(key).randrange(len(names))
    choices = map(clean_name, names[start:] + names[:start] + made_up_names(ENGLISH))
    return next(name for name in choices if not is_taken(likeness(name)))
