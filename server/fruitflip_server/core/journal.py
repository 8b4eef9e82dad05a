"""Writing down what is going on, more than once a second, so that a crash loses next to nothing."""

from fruitflip_server.core.contest import Contest
from fruitflip_server.core.directory import Directory
from fruitflip_server.core.house import House
from fruitflip_server.core.jobs import Checkpoint, Moves
from fruitflip_server.core.kept import Kept, KeptMatch, KeptMember, KeptParty, KeptRoom, KeptSeat
from fruitflip_server.core.party import Party
from fruitflip_server.core.peer import Order
from fruitflip_server.core.room import Room
from fruitflip_server.core.seat import Seat
from fruitflip_shared.log import RULES_VERSION
from fruitflip_shared.ticks import ticks_in

CHECKPOINT_TICKS = ticks_in(0.75)
HASTY_TICKS = ticks_in(0.05)  # When a room has changed, as it has when a new seed awaits storing.


class Journal:
    """One checkpoint is on its way at a time. After a failure, the next holds everything."""

    def __init__(self, house: House, directory: Directory, orders: list[Order]) -> None:
        """Start with nothing to write."""
        self.is_writing = False  # Whether a checkpoint is on its way.
        self.is_failing = False  # Whether the last one failed.
        self._house = house  # Knows what has changed.
        self._directory = directory  # Has the rooms and parties.
        self._orders = orders  # The core's one list of things to do.
        self._waited = 0  # Ticks since the last was sent.

    def tick(self) -> None:
        """Write a checkpoint, if one is due."""
        self._waited += 1
        if not self._house.archive.has_store:
            self._house.changed.clear()
        elif self._waited >= (
            HASTY_TICKS if self._house.changed and not self.is_failing else CHECKPOINT_TICKS
        ):
            self.write()

    def write(self) -> None:
        """Send the store all that it lacks, unless it is still busy with the last lot."""
        if self.is_writing:
            return
        if self.is_failing:  # Results go first, since a checkpoint may delete the moves that they came from.
            self._house.archive.retry_all()
        rooms, changed = self._directory.rooms, self._house.changed
        is_due = self._waited >= CHECKPOINT_TICKS
        chosen = rooms.values() if is_due else filter(None, map(rooms.get, sorted(changed)))
        moves = [
            _moves(room.code, room.contest)
            for room in chosen
            if room.contest and (room.is_live or room.code in changed)
        ]
        places = {code: self._keep(code) for code in sorted(changed)}
        changed.clear()
        self._waited = 0 if is_due else self._waited
        if places or moves:
            self.is_writing = True
            self._orders.append(Checkpoint(places, moves))

    def write_all(self) -> None:
        """Send every live match up to this very tick, as the server stops."""
        self._waited = CHECKPOINT_TICKS
        self.write()

    def answered(self, checkpoint: Checkpoint, is_stored: bool) -> None:
        """Note how far each log is safe."""
        self.is_writing, self.is_failing = False, not is_stored
        if not is_stored:
            self._start_over(checkpoint)
            return
        for moves in checkpoint.moves:
            room = self._directory.rooms.get(moves.code)
            if room is not None and room.contest is not None and room.contest.match_id == moves.match_id:
                room.contest.stored_inputs = moves.first + len(moves.inputs)

    def _start_over(self, failed: Checkpoint) -> None:
        """Plan to store everything again, since the database that comes back may be an older copy."""
        self._house.changed.update(failed.places, self._directory.rooms, self._directory.parties)
        self._waited = 0
        for room in self._directory.rooms.values():
            if room.contest is not None and room.contest.stored_inputs:
                room.contest.stored_inputs = 0

    def _keep(self, code: str) -> Kept | None:
        """Give the record of a room or a party, or None if it has closed."""
        place = self._directory.get(code)
        if isinstance(place, Party):
            return _keep_party(place, self._house)
        return None if place is None else _keep_room(place)


def _moves(code: str, contest: Contest) -> Moves:
    """Give the part of a log that the store lacks."""
    match, first = contest.referee.match, contest.stored_inputs or 0
    return Moves(code, contest.match_id, match.tick, first, tuple(match.inputs[first:]))


def _keep_seat(seat: Seat) -> KeptSeat:
    """Give a seat's record."""
    return KeptSeat(seat.key, seat.player, seat.level, seat.ready, seat.follows_match)


def _keep_room(room: Room) -> KeptRoom:
    """Give a room's record."""
    contest, match = room.contest, None
    if contest is not None:
        match = KeptMatch(
            contest.match_id, RULES_VERSION, contest.referee.match.seed, tuple(map(_keep_seat, contest.seats))
        )
    seats = tuple(None if seat is None else _keep_seat(seat) for seat in room.seats)
    return KeptRoom(
        room.code,
        room.settings,
        room.door,
        room.is_table,
        room.stand_in is not None,
        room.matches,
        seats,
        match,
    )


def _keep_party(party: Party, house: House) -> KeptParty:
    """Give a party's record."""
    members = tuple(
        KeptMember(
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
    return KeptParty(party.code, party.settings, party.door, party.rounds, party.round, members, tables)
