"""Opening again what the store kept, after a restart or a takeover. A match is its log, played through."""

import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING

from fruitflip_server.core.jobs import Recovered
from fruitflip_server.core.lag_compensation import LagCompensator
from fruitflip_server.core.match_runner import MatchRunner
from fruitflip_server.core.party import Member
from fruitflip_server.core.records import MatchRecord, PartyRecord, RoomOrPartyRecord, RoomRecord, SeatRecord
from fruitflip_server.core.room import Room
from fruitflip_server.core.seat import Seat
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.protocol.constants import STALE_SECONDS
from fruitflip_shared.protocol.server_messages import Saved, SaveStatus

if TYPE_CHECKING:
    from fruitflip_server.core.server import GameServer

logger = logging.getLogger(__name__)


def recover(hub: "GameServer", survivors: Iterable[Recovered]) -> None:
    """Open the rooms, and then the parties whose tables they are. One that fails does not stop the others."""
    for survivor in sorted(survivors, key=lambda one: isinstance(one.kept, PartyRecord)):
        kept = survivor.kept
        try:
            _check_free(hub, kept)
            if isinstance(kept, RoomRecord):
                _reopen_room(hub, kept, survivor)
            else:
                _reopen_party(hub, kept)
            logger.info("room %s is open again", kept.code)
        except Exception:
            logger.exception("room %s could not be opened again", kept.code)
            hub.house.changed.add(kept.code)


def _check_free(hub: "GameServer", kept: RoomOrPartyRecord) -> None:
    """Refuse a place whose code is open here, or one of whose people has found another meanwhile."""
    taken = hub.house.seating if isinstance(kept, RoomRecord) else hub.house.membership
    if hub.lobby.directory.get(kept.code) or any(key in taken for key in kept.holders()):
        raise ValueError("its code or one of its players has another place here")


def _seat(kept: SeatRecord) -> Seat:
    """Make a seat whose player has yet to come back."""
    return Seat(kept.key, kept.player, None, kept.level, kept.ready, kept.follows_match)


def _reopen_room(hub: "GameServer", kept: RoomRecord, survivor: Recovered) -> None:
    """Open a room with its seats held."""
    room = Room(kept.code, kept.settings, kept.door, hub.house, kept.is_table)
    room.seats, room.matches = [None if one is None else _seat(one) for one in kept.seats], kept.matches
    room.stand_in = next((seat for seat in room.taken if seat.level and kept.has_stand_in), None)
    if kept.match is not None:
        room.runner = _reopen_match(hub, room, kept.match, survivor)
    hub.lobby.directory.add_room(room)
    for seat in (seat for seat in room.taken if seat.key):
        hub.house.seating[seat.key] = room
        hub.names.claim(seat.key, seat.player.name)


def _reopen_match(hub: "GameServer", room: Room, kept: MatchRecord, survivor: Recovered) -> MatchRunner:
    """Play a match as far as it was stored. Then it is over, or it waits for its players."""
    match = survivor.match
    assert match is not None
    seats = [
        now if now is not None and now.follows_match else _seat(then)
        for now, then in zip(room.seats, kept.seats, strict=True)
    ]
    runner = MatchRunner(
        room,
        kept.match_id,
        LagCompensator(match, hub.house.policy.max_delay),
        seats,
        hub.house.clock,
    )
    runner.stored_inputs = len(match.inputs)
    if survivor.result is not None:
        runner.conclude(survivor.result)
        runner.announce(Saved(kept.match_id, SaveStatus.SAVED))
    elif match.outcome is not None:
        runner.conclude(runner.replay())
        hub.house.archive.save(runner)
    elif survivor.age_seconds > STALE_SECONDS:
        runner.report(Act.ABANDON, seats[0])
    else:
        for seat in (seat for seat in seats if seat.key):
            runner.report(Act.HALT if seat in room.seats else Act.LEAVE, seat)
    return runner


def _reopen_party(hub: "GameServer", kept: PartyRecord) -> None:
    """Open a party with its standings, and its members' places held."""
    directory = hub.lobby.directory
    party = directory.open_party(kept.code, kept.settings, kept.rounds, kept.door)
    party.round, party.tables = (
        kept.round,
        [directory.rooms[code] for code in kept.tables if code in directory.rooms],
    )
    for one in kept.members:
        wins, draws, losses = one.record
        party.members[one.key] = Member(
            one.player,
            watching=one.watching,
            opponents=list(one.opponents),
            wins=wins,
            draws=draws,
            losses=losses,
        )
        if one.is_here:
            hub.house.membership[one.key] = party
