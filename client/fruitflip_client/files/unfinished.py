"""The note of a profile's unfinished match, from which a new window offers the way back."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from fruitflip_client.files.notes import read_note, write_note
from fruitflip_shared.game.settings import MAX_SECONDS
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.constants import LONG_ABSENCE_SECONDS, STALE_SECONDS
from fruitflip_shared.system.paths import data_folder

# This long after a match began, a server has neither the match nor its result.
KEPT_SECONDS = MAX_SECONDS + LONG_ABSENCE_SECONDS + STALE_SECONDS


class UnfinishedMatch(msgspec.Struct):
    """The contents of the note's file."""

    version: Literal[1]
    """The version of the file's format."""
    url: str | None
    """The URL of the match's server, or None if the window was hosting."""
    noted_at: float
    """When the note was written, in seconds since 1970."""

    def __post_init__(self) -> None:
        """Refuse a URL that is not an address."""
        if self.url is not None:
            read_address(self.url)


def _path(profile: int) -> Path:
    """Give the file of a profile's note."""
    return data_folder() / "unfinished" / f"{profile}.json"


def note_match(profile: int, url: str | None) -> None:
    """Note that a profile is in a match."""
    write_note(_path(profile), UnfinishedMatch(1, url, time.time()))


def forget_match(profile: int) -> None:
    """Remove a profile's note, if it has one."""
    with suppress(OSError):
        _path(profile).unlink()


def take_match(profile: int) -> UnfinishedMatch | None:
    """Remove a profile's note, and give it if it is recent."""
    if (note := read_note(_path(profile), UnfinishedMatch)) is None:
        return None
    forget_match(profile)
    return note if time.time() - note.noted_at < KEPT_SECONDS else None
