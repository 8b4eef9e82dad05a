"""Noting the way back to the party that this player is at, or hosts."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec

from fruitflip_client.files.notes import read_note, write_note
from fruitflip_client.files.profiles import Profiles
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.client_messages import Code
from fruitflip_shared.protocol.listings import PartyState
from fruitflip_shared.system.paths import LAST_PARTY_FILE

WAY_BACK_FILE = "way-back.json"
WAY_BACK_SECONDS = 3600  # How long "Back to the party" is offered after a round has begun or ended.
CODE_POSITION = 2  # In the request that version 0.2.0 stored.


class WayBack(msgspec.Struct, frozen=True):
    """The file that says where to find the party that a profile was last at."""

    version: Literal[1]
    """The version of the file's format."""
    url: str | None
    """The URL of the party's server, or None if the window was hosting."""
    code: Code
    """The party's code."""
    noted_at: float
    """When the party was joined, or a round began or ended, in seconds since 1970."""

    def __post_init__(self) -> None:
        """Refuse a URL that is not an address."""
        if self.url is not None:
            read_address(self.url)


class LastParty(msgspec.Struct):
    """The part of LAST_PARTY_FILE that leads back to a party. The window's server takes over its report."""

    way_back: dict[str, Any]
    """The server's URL, a request to join, and a time."""


class Parties:
    """Keeps the note that leads back to a profile's latest party."""

    def __init__(self, profiles: Profiles) -> None:
        """Make the keeper, with no party followed yet."""
        self._profiles = profiles  # Says which profile is in use.
        self._stage: tuple[object, ...] = ()  # How far the party had got when the note was last written.
        self._take_over_old_note()

    @property
    def _file(self) -> Path:
        """The present profile's note of the way back."""
        return self._profiles.own_folder / WAY_BACK_FILE

    def _take_over_old_note(self) -> None:
        """Copy the way back that version 0.2.0 noted, unless there is a newer note."""
        last = read_note(self._profiles.own_folder / LAST_PARTY_FILE, LastParty)
        if last is not None and not self._file.exists():
            with suppress(LookupError, TypeError, ValueError):
                code = last.way_back["request"][CODE_POSITION]
                write_note(self._file, msgspec.convert(last.way_back | {"version": 1, "code": code}, WayBack))

    def way_back(self) -> WayBack | None:
        """Give the way to a party that may still be going on."""
        way = read_note(self._file, WayBack)
        return way if way is not None and time.time() - way.noted_at < WAY_BACK_SECONDS else None

    def forget_way_back(self) -> None:
        """Make the note that leads back to a party too old. Without a note, 0.2.0's would be copied again."""
        if (way := self.way_back()) is not None:
            write_note(self._file, msgspec.structs.replace(way, noted_at=0))

    def forget_own_party(self) -> None:
        """Forget the way back if it leads to our own server, and not to someone else's party."""
        if (way := self.way_back()) is not None and way.url is None:
            self.forget_way_back()

    def follow(self, party: PartyState | None, url: str | None) -> None:
        """Note the state of the party that we are at, if any. The URL is None on our own server."""
        before = self._stage
        self._stage = () if party is None else (party.code, party.round, not party.match_rooms, party.is_over)
        if party is None or self._stage == before:
            return
        if party.is_over:
            self.forget_way_back()
        else:
            write_note(self._file, WayBack(1, url, party.code, time.time()))
