"""Players' names: which are allowed, which look alike, and how namesakes are numbered."""

import unicodedata
from collections.abc import Callable

from fruitflip_shared.record import Record
from fruitflip_shared.text import JOINERS, printable

MAX_NAME_LETTERS = 20


class Player(Record, frozen=True):
    """A player as others see them. Their identity is their key, which is never shown."""

    name: str
    """Unlike that of anyone else who is on the server at the time."""
    is_bot: bool
    """Whether a program is playing."""

    def __post_init__(self) -> None:
        """Refuse a name that is not safe to show."""
        check_name(self.name)


def check_name(name: str) -> str:
    """Give back a player's name, or raise a ValueError whose text says what a name must be."""
    if not name.strip(JOINERS).strip() or len(name) > MAX_NAME_LETTERS or printable(name) != name:
        raise ValueError(f"A name has 1 to {MAX_NAME_LETTERS} characters, and no control characters.")
    return name


def numbered(name: str, is_taken: Callable[[str], bool]) -> str:
    """Give the name, or if it is taken the first of "name (2)", "name (3)" and so on that is not."""
    candidate, number = name, 1
    while is_taken(likeness(candidate)):
        number += 1
        suffix = f" ({number})"
        candidate = name[: MAX_NAME_LETTERS - len(suffix)] + suffix
    return candidate


def likeness(name: str) -> str:
    """Give the form in which two names that read alike are equal."""
    visible = name.translate(dict.fromkeys(map(ord, JOINERS)))
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
