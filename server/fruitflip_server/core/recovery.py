"""Opening again what the store kept, after a restart or a takeover. A match is its log, played through."""

import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING

from fruitflip_server.core.contest import Contest
from fruitflip_server.core.jobs import Survivor
from fruitflip_server.core.kept import Kept, KeptMatch, KeptParty, KeptRoom, KeptSeat
from fruitflip_server.core.party import Member
from fruitflip_server.core.referee import Referee
from fruitflip_server.core.room import Room
from fruitflip_server.core.seat import Seat
from fruitflip_shared.inputs import Act
from fruitflip_shared.protocol.downward import Keeping, Saved
from fruitflip_shared.protocol.terms import STALE_SECONDS

if TYPE_CHECKING:
    from fruitflip_server.core.hub import Hub

logger = logging.getLogger(__name__)


def recover(hub: "Hub", survivors: Iterable[Survivor]) -> None:
    """Open the rooms, and then the parties whose tables they are. One that fails does not stop the others."""
    for survivor in sorted(survivors, key=lambda one: isinstance(one.kept, KeptParty)):
        kept = survivor.kept
        try:
            _check_free(hub, kept)
            if isinstance(kept, KeptRoom):
                _reopen_room(hub, kept, survivor)
            else:
                _reopen_party(hub, kept)
            logger.info("room %s is open again", kept.code)
        except Exception:
            logger.exception("room %s could not be opened again", kept.code)
            hub.house.changed.add(kept.code)


def _check_free(hub: "Hub", kept: Kept) -> None:
    """Refuse a place whose code is open here, or one of whose people has found another meanwhile."""
    taken = hub.house.seating if isinstance(kept, KeptRoom) else hub.house.membership
    if hub.lobby.directory.get(kept.code) or any(key in taken for key in kept.holders()):
        raise ValueError("its code or one of its players has another place here")


def _seat(kept: KeptSeat) -> Seat:
    """Make a seat whose player has yet to come back."""
    return Seat(kept.key, kept.player, None, kept.level, kept.ready, kept.follows_match)


def _reopen_room(hub: "Hub", kept: KeptRoom, survivor: Survivor) -> None:
    """Open a room with its seats held."""
    room = Room(kept.code, kept.settings, kept.door, hub.house, kept.is_table)
    room.seats, room.matches = [None if one is None else _seat(one) for one in kept.seats], kept.matches
    room.stand_in = next((seat for seat in room.taken if seat.level and kept.has_stand_in), None)
    if kept.match is not None:
        room.contest = _reopen_match(hub, room, kept.match, survivor)
    hub.lobby.directory.add_room(room)
    for seat in (seat for seat in room.taken if seat.key):
        hub.house.seating[seat.key] = room
        hub.names.claim(seat.key, seat.player.name)


def _reopen_match(hub: "Hub", room: Room, kept: KeptMatch, survivor: Survivor) -> Contest:
    """Play a match as far as it was stored. Then it is over, or it waits for its players."""
    match = survivor.match
    assert match is not None
    seats = [
        now if now is not None and now.follows_match else _seat(then)
        for now, then in zip(room.seats, kept.seats, strict=True)
    ]
    contest = Contest(
        room,
        kept.match_id,
        Referee(match, hub.house.policy.max_delay),
        seats,
        hub.house.clock,
    )
    contest.stored_inputs = len(match.inputs)
    if survivor.result is not None:
        contest.conclude(survivor.result)
        contest.announce(Saved(kept.match_id, Keeping.SAVED))
    elif match.outcome is not None:
        contest.conclude(contest.replay())
        hub.house.archive.save(contest)
    elif survivor.age_seconds > STALE_SECONDS:
        contest.report(Act.ABANDON, seats[0])
    else:
        for seat in (seat for seat in seats if seat.key):
            contest.report(Act.HALT if seat in room.seats else Act.LEAVE, seat)
    return contest


def _reopen_party(hub: "Hub", kept: KeptParty) -> None:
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
