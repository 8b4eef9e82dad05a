"""Crash recovery: opening stored rooms and parties again. A match is its log, played through."""

from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_server.core.match.seat import Seat
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.standings import Member
from fruitflip_server.core.persistence.jobs import Recovered
from fruitflip_server.core.persistence.records import (
    MemberRecord,
    PartyRecord,
    RoomOrPartyRecord,
    RoomRecord,
    SeatRecord,
)
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.protocol.constants import STALE_SECONDS
from fruitflip_shared.protocol.server_messages import Saved, SaveStatus


def is_free(registry: RoomRegistry, record: RoomOrPartyRecord) -> bool:
    """Tell whether a record's code is unused here, and none of its players has found another seat."""
    locations = map(registry.location, record.holders())
    held = (location.room if isinstance(record, RoomRecord) else location.party for location in locations)
    return registry.get(record.code) is None and not any(held)


def reopen_room(registry: RoomRegistry, record: RoomRecord, recovered: Recovered, is_personal: bool) -> Room:
    """Open a room with its seats held for their players. Older servers stored some private ones as public."""
    kind = (
        RoomKind.PARTY_MATCH
        if record.is_party_match
        else RoomKind.PRACTICE
        if record.is_practice
        else RoomKind.ORDINARY
    )
    has_own_deck = is_personal and record.match is not None and bool(record.match.pairs)
    visibility = Visibility.PRIVATE if record.is_party_match or has_own_deck else record.visibility
    room = registry.open_room(record.code, record.settings, visibility, record.owner, kind)
    held = [_seat(seat) if seat else None for seat in record.seats]
    room.seating.restore(held, record.has_stand_in)
    room.rematches.time_offer()
    room.series.matches, room.series.evens_up = record.matches, record.evens_up
    room.series.earlier_tally, room.series.earlier = record.earlier_series, record.earlier
    if record.match is not None:
        assert recovered.match is not None
        seats = [
            now if now is not None and now.follows_match else _seat(then)
            for now, then in zip(room.seating.seats, record.match.seats, strict=True)
        ]
        runner = room.run(record.match.match_id, recovered.match, seats, record.match.pairs)
        runner.ending.has_high_ping = record.match.has_high_ping
        _resume_match(room, runner, recovered)
    registry.hold_seats(room)
    return room


def _seat(record: SeatRecord) -> Seat:
    """Make a seat whose player has yet to come back."""
    return Seat(
        record.key or None,
        record.player,
        None,
        record.level,
        record.ready,
        record.follows_match,
        handicap=record.handicap,
    )


def _resume_match(room: Room, runner: MatchRunner, recovered: Recovered) -> None:
    """Finish a match that was over or is too old, or else have it wait for its players."""
    if recovered.result is not None:
        runner.end(recovered.result)
        runner.audience.announce_result()
        runner.audience.announce_saved(Saved(runner.match_id, SaveStatus.SAVED))
    elif runner.match.outcome is not None:
        runner.end()
    elif recovered.age_seconds > STALE_SECONDS:
        runner.report(Act.ABANDON, runner.seats[0])
    else:
        for seat in (seat for seat in runner.seats if seat.key):
            runner.report(Act.HALT if seat in room.seating.seats else Act.LEAVE, seat)


def reopen_party(registry: RoomRegistry, record: PartyRecord) -> None:
    """Open a party with its standings and its match rooms, which are open already."""
    members = {member.key: _member(member) for member in record.members}
    match_rooms = [registry.rooms[code] for code in record.match_rooms if code in registry.rooms]
    owner = record.owner or next((member.key for member in record.members if member.is_here), b"")
    party = Party(record.code, record.settings, record.rounds, owner, record.round, members, match_rooms)
    party.switches, party.is_cut_short = set(record.switches), record.is_cut_short
    party.restarts, party.removed = record.restarts, list(record.removed)
    party.results, party.pairs = (
        list(record.results),
        {(pair.front, pair.back): pair for pair in record.pairs},
    )
    party.party_id = record.party_id
    registry.add_party(party)


def _member(record: MemberRecord) -> Member:
    """Make a member who has yet to come back."""
    opponents = [key or None for key in record.opponents]
    names, flags = (
        record.names or (record.player.name, record.player.name),
        (not record.is_here, record.watching),
    )
    return Member(record.player, *names, *flags, opponents, *record.record, record.last_rank)
