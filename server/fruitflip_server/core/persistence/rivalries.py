"""Reading two people's record against each other, for their room. Nothing waits for it."""

from itertools import islice

from fruitflip_server.core.context import Context
from fruitflip_server.core.errors import faults_of
from fruitflip_server.core.persistence.jobs import LoadRivalries
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.room.description import Encounter
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.room.status import RoomKind

ROOMS_PER_READ = 100


class RivalryLoader:
    """Keeps the record in each room up to date, with one read at a time."""

    def __init__(self, context: Context, registry: RoomRegistry) -> None:
        """Create a loader with nothing to read."""
        self._context = context  # The core's services.
        self._registry = registry  # Finds the rooms again when the answer comes.
        self._wanted: dict[str, Encounter] = {}  # What is to be read, by the room's code, oldest first.
        self._reading: dict[str, Encounter] = {}  # What the store has yet to answer, by the room's code.

    def want(self, room: Room) -> None:
        """Have a room's record read, if it has two people, and lacks a record that one of them could show."""
        seats, description = room.seating.taken, room.viewers.description
        if not self._context.has_store or not any(seat.says_ready and seat.client for seat in seats):
            return
        people = sum(seat.key is not None and not seat.player.is_bot for seat in seats)
        if people > 1 and room.kind is RoomKind.ORDINARY and description.rivalry is None:
            self._wanted[room.code] = description.encounter

    def tick(self) -> None:
        """Start a read if any records are wanted, unless a read is open or the store has just failed."""
        if self._wanted and not (self._reading or self._context.store.has_failed_lately):
            codes = list(islice(self._wanted, ROOMS_PER_READ))
            self._reading = {code: self._wanted.pop(code) for code in codes}
            self._context.store.submit(LoadRivalries(tuple(each.keys for each in self._reading.values())))

    def answered(self, answer: object) -> None:
        """Show the records that were read. After a failure, each room will want its record again."""
        reading, self._reading = self._reading, {}
        if not isinstance(answer, dict):
            return
        for code, encounter in reading.items():
            room = self._registry.rooms.get(code)
            if room and (shown := room.viewers.description).rivalry is None and shown.encounter == encounter:
                self._wanted.pop(code, None)
                with faults_of(code):
                    shown.note_rivalry(encounter, answer[encounter.keys])
                    room.viewers.send_state()
