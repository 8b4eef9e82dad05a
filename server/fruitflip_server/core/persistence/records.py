"""Rooms and parties as they are stored. Each tag is a record's kind and version; fields are positional."""

from fruitflip_server.core.match.seat import Seat
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.standings import MatchResult, Member
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.room.series import NO_MATCHES
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.handicap import Performance
from fruitflip_shared.game.inputs import Input
from fruitflip_shared.game.log import rules_version_for
from fruitflip_shared.game.settings import NO_HANDICAP, Settings
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.protocol.deck_messages import MatchPairs
from fruitflip_shared.protocol.party_commands import PartySwitch
from fruitflip_shared.protocol.party_reports import PairReport
from fruitflip_shared.protocol.server_messages import Series
from fruitflip_shared.record import Record

BOT_KEY = b""


class SeatRecord(Record, frozen=True):
    """A taken seat."""

    key: bytes
    """BOT_KEY for the server's bot."""
    player: Player
    """As others see them."""
    level: Level | None
    """Set for the server's bot."""
    ready: bool
    """Whether they want a new match."""
    follows_match: bool
    """Whether they are in the room's match, and have not left it."""
    handicap: int = NO_HANDICAP
    """The one that they have asked for."""


class MatchRecord(Record, frozen=True):
    """What a room's match needs beside its inputs."""

    match_id: str
    """Its name in results."""
    rules_version: int
    """The version of the rules that it is played under."""
    seed: bytes
    """The secret seed."""
    seats: tuple[SeatRecord, ...]
    """The seats as at its start."""
    settings: Settings | None = None
    """Its own, since handicaps change. None in an older record, where they are the room's."""
    pairs: MatchPairs = ()
    """The host's cards in it, if any. Their pictures are kept in a file."""
    has_high_ping: bool = False
    """Whether a ping keeps it from being rated."""


class RoomRecord(Record, frozen=True, tag="room 1"):
    """A room."""

    code: str
    """Its room code, in capitals."""
    settings: Settings
    """The settings of the live match, or else of the next."""
    visibility: Visibility
    """Who can find it."""
    is_party_match: bool
    """Whether it is a party's."""
    has_stand_in: bool
    """Whether its bot gives way to a newcomer."""
    matches: int
    """How many matches have been started."""
    seats: tuple[SeatRecord | None, ...]
    """Its seats; None for a free one."""
    match: MatchRecord | None
    """The live match, or the last."""
    earlier_series: Series = NO_MATCHES
    """The tally of the matches before that one."""
    earlier: tuple[Performance, ...] = ()
    """The matches before that one, for automatic handicaps."""
    evens_up: bool | None = None
    """What its two players last chose with EvenUp, if either has."""
    is_practice: bool = False
    """Whether a party's member practises in it."""
    owner: bytes | None = None
    """The key that opened it, or its party. None for a public room, and in an older record."""

    def holders(self) -> list[bytes]:
        """List the keys that can come back to it."""
        return [seat.key for seat in self.seats if seat is not None and seat.key]

    def names(self) -> list[str]:
        """List the players' names in it."""
        return [seat.player.name for seat in (*self.seats, *(self.match.seats if self.match else ())) if seat]


class MemberRecord(Record, frozen=True):
    """A row of a party's standings."""

    key: bytes
    """The member's public key."""
    player: Player
    """As the standings name them."""
    is_here: bool
    """False if they have left."""
    watching: bool
    """Whether they sit the rounds out."""
    opponents: tuple[bytes, ...]
    """Their opponent in each round that they played; BOT_KEY for the bot."""
    record: tuple[int, int, int]
    """Wins, draws and losses."""
    names: tuple[str, str] | None = None
    """The name that they came with, and the one behind a made-up one. None in an older record."""
    last_rank: int | None = None
    """As the latest round began."""


class PartyRecord(Record, frozen=True, tag="party 1"):
    """A party."""

    code: str
    """Its room code, in capitals."""
    settings: Settings
    """The settings of every match."""
    visibility: Visibility
    """Never read, since older servers listed parties unasked. Only the switch LISTED lists one."""
    rounds: int
    """How many rounds there will be."""
    round: int
    """How many rounds have been started."""
    members: tuple[MemberRecord, ...]
    """In order of arrival."""
    match_rooms: tuple[str, ...]
    """The codes of the rooms whose results are not counted yet."""
    owner: bytes | None = None
    """The key that opened it. None in an older record, where that is the first member's."""
    switches: tuple[PartySwitch, ...] = ()
    """Those that are on."""
    is_cut_short: bool = False
    """Whether the host has ended the latest round early."""
    restarts: int = 0
    """How often it has been started again."""
    removed: tuple[tuple[bytes, str], ...] = ()
    """The keys that have been removed, each with the likeness of a name."""
    results: tuple[MatchResult, ...] = ()
    """Every match that has been counted."""
    pairs: tuple[PairReport, ...] = ()
    """How each pair of cards was played in those."""
    party_id: str = ""
    """Tells the party apart from others that had its code. It is empty in an older record."""

    def holders(self) -> list[bytes]:
        """List the keys that can come back to it."""
        return [member.key for member in self.members if member.is_here]

    def names(self) -> list[str]:
        """List the players' names in it."""
        known = [name for member in self.members for name in (member.player.name, *(member.names or ()))]
        return [*known, *(name for _, name in self.removed)]


class InputBatch(Record, frozen=True, tag=1):
    """The next inputs of a live match's log. Its tag is only a version, since there are so many."""

    match_id: str
    """The match."""
    ticks: int
    """How far it has run."""
    first: int
    """The position in the log of the first of these inputs."""
    inputs: tuple[tuple[int, Input], ...]
    """Each with its tick."""


RoomOrPartyRecord = RoomRecord | PartyRecord


def to_record(stored: Room | Party) -> RoomOrPartyRecord:
    """Give the record of a room or a party. `recovery` turns it back."""
    return _room_record(stored) if isinstance(stored, Room) else _party_record(stored)


def _room_record(room: Room) -> RoomRecord:
    """Give a room's record."""
    runner, seats = room.runner, tuple(_seat_record(seat) if seat else None for seat in room.seating.seats)
    match = None
    if runner is not None:
        settings, players = runner.match.settings, tuple(map(_seat_record, runner.seats))
        match = MatchRecord(
            runner.match_id,
            rules_version_for(settings),
            runner.match.seed,
            players,
            settings,
            runner.deck.pairs,
            runner.ending.has_high_ping,
        )
    is_party_match, has_stand_in = room.kind is RoomKind.PARTY_MATCH, room.seating.stand_in is not None
    return RoomRecord(
        room.code,
        room.settings,
        room.visibility,
        is_party_match,
        has_stand_in,
        room.series.matches,
        seats,
        match,
        room.series.earlier_tally,
        room.series.earlier,
        room.series.evens_up,
        room.kind is RoomKind.PRACTICE,
        room.owner,
    )


def _seat_record(seat: Seat) -> SeatRecord:
    """Give a seat's record."""
    return SeatRecord(
        seat.key or BOT_KEY, seat.player, seat.level, seat.ready, seat.follows_match, seat.handicap
    )


def _party_record(party: Party) -> PartyRecord:
    """Give a party's record."""
    members = tuple(_member_record(key, member) for key, member in party.members.items())
    match_rooms = tuple(room.code for room in party.match_rooms)
    return PartyRecord(
        party.code,
        party.settings,
        party.visibility,
        party.rounds,
        party.round,
        members,
        match_rooms,
        party.owner,
        tuple(sorted(party.switches)),
        party.is_cut_short,
        party.restarts,
        tuple(party.removed),
        tuple(party.results),
        tuple(party.pairs.values()),
        party.party_id,
    )


def _member_record(key: bytes, member: Member) -> MemberRecord:
    """Give a member's record."""
    opponents = tuple(other or BOT_KEY for other in member.opponents)
    record = (member.wins, member.draws, member.losses)
    return MemberRecord(
        key,
        member.player,
        not member.has_left,
        member.watching,
        opponents,
        record,
        (member.typed_name, member.own_name),
        member.last_rank,
    )
