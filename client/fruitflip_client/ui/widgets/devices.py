"""What the interface needs from the computer, besides a canvas: sound, a clipboard, a clock, a picker."""

from collections.abc import Callable
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from fruitflip_client import browser, file_picker


class Sound(StrEnum):
    """The sounds, by the names of their files."""

    FLIP = auto()
    PAIR = auto()
    MISMATCH = auto()
    HIT = auto()
    RIVAL = auto()
    COUNTDOWN = "count"
    GO = auto()
    HURRY = auto()
    WIN = auto()
    END = auto()
    BEST = auto()


class Devices(NamedTuple):
    """The functions through which the interface reaches the computer. Tests supply their own."""

    play_sound: Callable[[Sound, float], None]
    """Starts a sound, at a volume from 0 to 1."""
    copy: Callable[[str], None]
    """Puts text on the clipboard."""
    paste: Callable[[], str]
    """Gives the clipboard's text."""
    now: Callable[[], float]
    """Gives the time in seconds, on the steady clock that the network uses."""
    pick_deck: Callable[[bool], Path | None] = file_picker.pick_deck
    """Opens the system's picker, for a folder if given True or else for a file, and gives the choice."""
    open_link: Callable[[str], bool] = browser.open_link
    """Opens a link in the browser, and tells whether there is a browser."""
