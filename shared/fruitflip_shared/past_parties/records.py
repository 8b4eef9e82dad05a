"""What is stored of a party. These types are not messages, so a change of the protocol damages no file.

`Player` and `Settings` are stored as they are in a replay.
"""

from typing import Literal

import msgspec

from fruitflip_shared.game.settings import Settings
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.client_messages import Code

LATEST_TIME = 2**32  # In seconds since 1970. Every system can show a date up to this one.


class StoredRow(msgspec.Struct, frozen=True):
    """One row of the standings."""

    player: Player
    """The member, under the name that was shown."""
    rank: int
    """Their rank, from 1."""
    points: int
    """Their points."""
    wins: int
    """Matches won."""
    draws: int
    """Matches drawn."""
    losses: int
    """Matches lost."""
    last_rank: int | None
    """Their rank as the last round began, if they had played by then."""


class StoredMatch(msgspec.Struct, frozen=True):
    """One member's side of one match."""

    round: int
    """The round in which it was played."""
    match_id: str
    """The match's name in results and replays."""
    opponent: Player | None
    """The opponent, or None for someone who has been removed."""
    verdict: Literal["won", "drew", "lost", "none"]
    """How the match ended for the member."""
    stop: str
    """Why the match stopped, such as "cleared" or "time"."""
    scores: tuple[int, int]
    """The member's score, and the opponent's. A race's scores are in tenths of a second."""
    pairs: int
    """The pairs that the member took."""
    mismatches: int
    """The mismatches that they made."""
    missed: int
    """The mismatches that they made while holding a card whose twin had been seen."""


class StoredMember(msgspec.Struct, frozen=True):
    """One member's matches."""

    player: Player
    """The member, under the name that was shown."""
    own_name: str
    """The name behind a nickname. Without nicknames it is the name that was shown."""
    matches: tuple[StoredMatch, ...]
    """Their matches, oldest first."""


class StoredPair(msgspec.Struct, frozen=True):
    """How the members did on one pair of cards."""

    front: str
    """One card's word, or its picture's name."""
    back: str
    """The other card's word, or its picture's name."""
    dealt: int
    """How often a member played a match with the pair."""
    missed: int
    """How often a member held one of its cards, had seen the other, and turned a third."""


class StoredReport(msgspec.Struct, frozen=True):
    """What only a party's host is told."""

    members: tuple[StoredMember, ...]
    """Everyone who played, best first."""
    pairs: tuple[StoredPair, ...]
    """The pairs, most missed first."""


class StoredParty(msgspec.Struct, frozen=True):
    """The file of one party, as it stood after the last round that this profile saw."""

    version: Literal[1]
    """The version of the file's format."""
    code: Code
    """The party's code."""
    restarts: int
    """How often its host had started it again. Each start has a file of its own."""
    settings: Settings
    """The settings of every match."""
    rounds: int
    """How many rounds the host chose."""
    round: int
    """How many rounds were played."""
    host: Player
    """The party's host."""
    me: Player
    """The profile's own player."""
    rows: tuple[StoredRow, ...]
    """The standings, best first."""
    report: StoredReport | None
    """The report, if this profile was the host."""
    ended_at: float
    """When the last round that was played ended, in seconds since 1970."""

    def __post_init__(self) -> None:
        """Refuse a time that cannot be shown."""
        if not 0 <= self.ended_at <= LATEST_TIME:
            raise ValueError("the time is out of range")

    @property
    def members(self) -> tuple[StoredMember, ...]:
        """The members in the report, or none if there is no report."""
        return () if self.report is None else self.report.members

    @property
    def match_ids(self) -> set[str]:
        """The ids of the matches in the report."""
        return {match.match_id for member in self.members for match in member.matches}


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
