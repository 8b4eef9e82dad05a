"""Rooms and parties as the store keeps them. The tag is each record's kind and version."""

from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.inputs import Input
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.record import Record


class SeatRecord(Record, frozen=True):
    """A taken seat."""

    key: bytes
    """Empty for the server's bot."""
    player: Player
    """As others see them."""
    level: Level | None
    """Set for the server's bot."""
    ready: bool
    """Whether they want a new match."""
    follows_match: bool
    """Whether they are in the room's match, and have not left it."""


class MatchRecord(Record, frozen=True):
    """What a room's match needs beside its inputs."""

    match_id: str
    """Its name in results."""
    rules_version: int
    """That it is played under."""
    seed: bytes
    """The secret."""
    seats: tuple[SeatRecord, ...]
    """As at its start."""


class RoomRecord(Record, frozen=True, tag="room 1"):
    """A room."""

    code: str
    """In capitals."""
    settings: Settings
    """Of every match there."""
    door: Visibility
    """How it is found."""
    is_table: bool
    """Whether it is a party's."""
    has_stand_in: bool
    """Whether its bot gives way to a newcomer."""
    matches: int
    """How many have been started."""
    seats: tuple[SeatRecord | None, ...]
    """None for a free one."""
    match: MatchRecord | None
    """The live one, or the last."""

    def holders(self) -> list[bytes]:
        """List the keys that have a place here."""
        return [seat.key for seat in self.seats if seat is not None and seat.key]


class MemberRecord(Record, frozen=True):
    """A line of a party's standings."""

    key: bytes
    """Whose."""
    player: Player
    """As the standings name them."""
    is_here: bool
    """False if they have left."""
    watching: bool
    """Whether they sit the rounds out."""
    opponents: tuple[bytes, ...]
    """Of each round that they were paired in."""
    record: tuple[int, int, int]
    """Wins, draws and losses."""


class PartyRecord(Record, frozen=True, tag="party 1"):
    """A party."""

    code: str
    """In capitals."""
    settings: Settings
    """Of every match."""
    door: Visibility
    """How it is found."""
    rounds: int
    """How many there will be."""
    round: int
    """How many have been started."""
    members: tuple[MemberRecord, ...]
    """In order of arrival."""
    tables: tuple[str, ...]
    """The codes of the rooms whose results are not counted yet."""

    def holders(self) -> list[bytes]:
        """List the keys that have a place here."""
        return [member.key for member in self.members if member.is_here]


class InputBatch(Record, frozen=True, tag=1):
    """The next stretch of a live match's log. Its tag is only a version, since there are so many."""

    match_id: str
    """The match."""
    ticks: int
    """How far it has run."""
    first: int
    """The place in the log of the first of these inputs."""
    inputs: tuple[tuple[int, Input], ...]
    """Each with its tick."""


RoomOrPartyRecord = RoomRecord | PartyRecord
