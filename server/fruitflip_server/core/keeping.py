"""Turning rooms and parties into the records that the store keeps. `recovery` turns them back."""

from fruitflip_server.core.house import House
from fruitflip_server.core.party import Party
from fruitflip_server.core.records import (
    MatchRecord,
    MemberRecord,
    PartyRecord,
    RoomOrPartyRecord,
    RoomRecord,
    SeatRecord,
)
from fruitflip_server.core.room import Room
from fruitflip_server.core.seat import Seat
from fruitflip_shared.game.log import RULES_VERSION


def keep(place: Room | Party | None, house: House) -> RoomOrPartyRecord | None:
    """Give the record of a room or a party, or None for one that has closed."""
    if isinstance(place, Party):
        return _keep_party(place, house)
    return None if place is None else _keep_room(place)


def _keep_seat(seat: Seat) -> SeatRecord:
    """Give a seat's record."""
    return SeatRecord(seat.key, seat.player, seat.level, seat.ready, seat.follows_match)


def _keep_room(room: Room) -> RoomRecord:
    """Give a room's record."""
    runner, match = room.runner, None
    if runner is not None:
        match = MatchRecord(
            runner.match_id,
            RULES_VERSION,
            runner.compensator.match.seed,
            tuple(map(_keep_seat, runner.seats)),
        )
    seats = tuple(None if seat is None else _keep_seat(seat) for seat in room.seats)
    return RoomRecord(
        room.code,
        room.settings,
        room.door,
        room.is_table,
        room.stand_in is not None,
        room.matches,
        seats,
        match,
    )


def _keep_party(party: Party, house: House) -> PartyRecord:
    """Give a party's record."""
    members = tuple(
        MemberRecord(
            key,
            one.player,
            house.membership.get(key) is party,
            one.watching,
            tuple(one.opponents),
            (one.wins, one.draws, one.losses),
        )
        for key, one in party.members.items()
    )
    tables = tuple(table.code for table in party.tables)
    return PartyRecord(party.code, party.settings, party.door, party.rounds, party.round, members, tables)
