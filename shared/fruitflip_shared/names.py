"""Players' names: which are allowed, which look alike, and how equal names are numbered."""

import re
from collections.abc import Callable
from itertools import count

from msgspec.structs import force_setattr

from fruitflip_shared.look_alikes import is_blank, skeleton
from fruitflip_shared.record import Record
from fruitflip_shared.text.bot_names import bot_name_in
from fruitflip_shared.text.catalogue import Language, tr, window_language
from fruitflip_shared.text.printable import JOINERS, printable

MAX_NAME_LETTERS = 20
_NO_NAME = "?"
# Format characters since Unicode 15. Python 3.11 takes them for unassigned, and later clients refuse them.
_NEWER_FORMAT_CHARACTERS = dict.fromkeys(range(0x13439, 0x13440))
BOT_MARK = "[bot]"  # It goes before a bot's name, so that it still shows when a long name is cut short.
SAYS_BOT = re.compile(r"\w{1,7} bot\b")  # A name such as "Easy bot" needs no mark.


class Player(Record, frozen=True):
    """A player as others see them. Their identity is their key, which is never shown."""

    name: str
    """The name, which is unique among those on the server at the time."""
    is_bot: bool
    """Whether a program is playing."""

    def __post_init__(self) -> None:
        """Clean the name, since versions of Python disagree on which characters are safe."""
        force_setattr(self, "name", clean_name(self.name))

    @property
    def label(self) -> str:
        """The name as this process shows it."""
        return self.label_in(window_language()) if self.is_bot else self.name

    def label_in(self, chosen: Language) -> str:
        """Give the name as it is shown in a language. A bot's is marked, unless it says "bot" already."""
        if not self.is_bot:
            return self.name
        return bot_name_in(chosen, self.name) if SAYS_BOT.match(self.name) else f"{BOT_MARK} {self.name}"


def check_name(name: str) -> str:
    """Give back a player's name, or raise a ValueError whose text says what a name must be."""
    if not name.strip(JOINERS).strip() or len(name) > MAX_NAME_LETTERS or printable(name) != name:
        raise ValueError(tr("bad-name.characters", most=MAX_NAME_LETTERS))
    return name


def check_new_name(name: str) -> str:
    """Check a name that is being chosen. Unlike a stored name, a new name must not look blank."""
    if is_blank(check_name(name)):
        raise ValueError(tr("bad-name.blank"))
    return name


def clean_name(name: str) -> str:
    """Give the nearest name that every version of the game accepts."""
    cleaned = printable(name).translate(_NEWER_FORMAT_CHARACTERS)[:MAX_NAME_LETTERS]
    return cleaned if cleaned.strip(JOINERS).strip() else _NO_NAME


def numbered(name: str, is_taken: Callable[[str], bool]) -> str:
    """Give the name, or if it is taken the first of "name (2)", "name (3)" and so on that is not."""
    return with_number(name, free_number(name, is_taken))


def free_number(name: str, is_taken: Callable[[str], bool], first: int = 1) -> int:
    """Give the lowest number, from `first` up, that makes a name look unlike every name that is taken."""
    return next(number for number in count(first) if not is_taken(likeness(with_number(name, number))))


def with_number(name: str, number: int) -> str:
    """Add a number to a name, as in "Ann (2)", and shorten the name to fit. Number 1 is not written."""
    suffix = f" ({number})"
    return name if number == 1 else name[: MAX_NAME_LETTERS - len(suffix)] + suffix


def likeness(name: str) -> str:
    """Give the form in which two names that read alike are equal."""
    return skeleton(name)
