"""The file of a profile's last party: the way back to it, and its standings."""

from pathlib import Path
from typing import Literal

import msgspec

from fruitflip_client.files.notes import read_note, write_note
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.protocol.listings import PartyState
from fruitflip_shared.protocol.party_reports import PartyReport

FILE_NAME = "last-party.json"


class WayBack(msgspec.Struct, frozen=True):
    """How to join a party again."""

    url: str | None
    """Its server's; None if the window was hosting."""
    request: Join
    """What to ask that server. The host's request opens the party afresh if it has gone."""
    noted_at: float
    """In seconds since 1970."""

    def __post_init__(self) -> None:
        """Refuse a URL that is not an address."""
        if self.url is not None:
            read_address(self.url)


class PlayedParty(msgspec.Struct, frozen=True):
    """A party as it stood after a round."""

    state: PartyState
    """Its standings."""
    report: PartyReport | None
    """Its report, if this profile was its host."""
    ended_at: float
    """In seconds since 1970."""


class LastParty(msgspec.Struct, frozen=True):
    """The file. One that cannot be read or written is passed over."""

    version: Literal[1]
    """The version of the file's format."""
    way_back: WayBack | None = None
    """To the last party that was joined, unless it has ended."""
    played: PlayedParty | None = None
    """The last party in which a round was finished."""


def read_last_party(folder: Path) -> LastParty:
    """Give a profile's file, or an empty one."""
    return read_note(folder / FILE_NAME, LastParty) or LastParty(1)


def write_last_party(folder: Path, last: LastParty) -> None:
    """Replace a profile's file."""
    write_note(folder / FILE_NAME, last)
