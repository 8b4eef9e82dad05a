"""Made-up names for a party's members, such as "Brave Mango"."""

from collections.abc import Callable
from itertools import product
from random import Random

from fruitflip_shared.names import likeness

ADJECTIVES = (
    "Brave Bright Calm Clever Cosmic Daring Golden Happy Jolly Lucky Magic Mighty Sunny Super Swift Zesty"
)
FRUITS = "Apple Apricot Berry Cherry Fig Grape Guava Kiwi Lemon Lime Mango Olive Orange Papaya Pear Plum"
NAMES = [" ".join(words) for words in product(ADJECTIVES.split(), FRUITS.split())]  # More than a party holds.


def made_up_name(key: bytes, is_taken: Callable[[str], bool]) -> str:
    """Give a name that is not taken. A key gets the same name each time, unless someone else has it."""
    start = Random(key).randrange(len(NAMES))
    return next(name for name in NAMES[start:] + NAMES[:start] if not is_taken(likeness(name)))
