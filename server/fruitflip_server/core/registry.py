"""Every room and party of the server, by code."""

from collections import deque

from fruitflip_server.core.house import House, RefusalError
from fruitflip_server.core.party import Party
from fruitflip_server.core.room import Room
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.protocol.client_messages import Visibility

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # Nothing that can be mistaken for 0 or 1.
CODE_LENGTH = 6
REMEMBERED_CODES = 1000
NO_SPACE = "This server has no room for another match. Try again in a few minutes."
MAX_LOAD = 0.75  # The rest is for bursts, such as many matches that end together.
FRESH_TICKS = ticks_in(4)  # For this long a new room does not show in the load, being in its count.
ROOM_LOAD = 0.0004  # So this much is allowed for it.
CEILING_TICKS = ticks_in(90)  # About a match.
SURE_ROOMS = 50  # Fewer cannot be why a server is busy, so refusing more would not help.


class NoSpaceError(RefusalError):
    """A room cannot be opened here, though it might be on another node."""


def host_has_left(code: str) -> RefusalError:
    """Give the refusal for a room that nobody is in any more."""
    return RefusalError(f"The host of room {code} has left. Ask them for a new invite.")


class RoomRegistry:
    """A quick match is just a listed room with a free seat: there is no queue."""

    def __init__(self, house: House) -> None:
        """Start empty."""
        self.rooms: dict[str, Room] = {}  # Oldest first.
        self.parties: dict[str, Party] = {}  # Oldest first.
        self._house = house  # Shared with them all.
        self._opened_at: deque[int] = deque()  # The ticks at which the latest rooms were opened.
        self._ceiling = house.policy.max_rooms  # The most rooms, as the load has lately shown it.
        self._ceiling_until = 0  # The tick at which that is forgotten, unless the load halves first.
        self._closed: dict[str, None] = {}  # The latest codes to fall out of use, oldest first.

    def get(self, code: str) -> Room | Party | None:
        """Give what a code names, if anything."""
        return self.rooms.get(code) or self.parties.get(code)

    def is_listed(self, code: str) -> bool:
        """Tell whether a code is one that the lobby shows to everyone."""
        found = self.get(code)
        return found is not None and found.door is not Visibility.PRIVATE

    def find(self, code: str) -> Room | Party:
        """Give what a code names, or say why it names nothing."""
        found = self.get(code)
        if found is not None:
            return found
        if code in self._closed:
            raise host_has_left(code)
        raise RefusalError(f"There is no room {code} here. Check the code with your host.")

    def waiting_for(self, settings: Settings, key: bytes) -> Room | None:
        """Give the oldest listed room in which someone else waits to play this."""
        own = self._house.seating.get(key)
        fitting = (
            room for room in self._house.vacant.values() if room.settings == settings and room is not own
        )
        return next((room for room in fitting if room.vacancy() is not None), None)

    def first_live(self) -> Room | None:
        """Give the oldest room with a match that anyone may watch."""
        return next((room for room in self.rooms.values() if room.is_on_show), None)

    def bearable(self, max_load: float, sure_rooms: int = SURE_ROOMS) -> int:
        """Say how many more rooms would keep the load under a limit. So many in all are borne regardless."""
        clock = self._house.clock
        while self._opened_at and self._opened_at[0] < clock.now - FRESH_TICKS:
            self._opened_at.popleft()
        return max(
            0, int((max_load - clock.load) / ROOM_LOAD) - len(self._opened_at), sure_rooms - len(self.rooms)
        )

    def space(self) -> int:
        """Say how many more rooms can be opened, within the limit and without harm to running matches."""
        unused = self._house.policy.max_rooms - len(self.rooms) - len(self.parties)
        return max(0, min(unused, self.bearable(MAX_LOAD), self._ceiling - len(self.rooms)))

    def watch_load(self) -> None:
        """Remember how many rooms were too many, lest every lull, as between matches, let more in."""
        clock = self._house.clock
        if clock.load > MAX_LOAD:
            self._ceiling = min(self._ceiling, max(len(self.rooms), SURE_ROOMS))
            self._ceiling_until = clock.now + CEILING_TICKS
        elif clock.now >= self._ceiling_until or clock.load < MAX_LOAD / 2:
            self._ceiling = self._house.policy.max_rooms

    def check_space(self) -> None:
        """Refuse to open anything more on a server that is full, or too busy."""
        if not self.space():
            raise NoSpaceError(NO_SPACE)

    def add_room(self, room: Room) -> Room:
        """List a room under its code."""
        self.rooms[room.code] = room
        self._opened_at.append(self._house.clock.now)
        return room

    def open_room(
        self, code: str | None, settings: Settings, door: Visibility, is_table: bool = False
    ) -> Room:
        """Open a room, under a new code if none is given."""
        return self.add_room(Room(code or self._new_code(), settings, door, self._house, is_table))

    def open_party(self, code: str | None, settings: Settings, rounds: int, door: Visibility) -> Party:
        """Open a party, under a new code if none is given."""
        party = Party(code or self._new_code(), settings, rounds, door, self._house)
        self.parties[party.code] = party
        return party

    def close(self, code: str) -> None:
        """Forget a room or a party, all but its code."""
        self.rooms.pop(code, None)
        self._house.vacant.pop(code, None)
        self.parties.pop(code, None)
        self._house.changed.add(code)
        self._closed[code] = None
        if len(self._closed) > REMEMBERED_CODES:
            del self._closed[next(iter(self._closed))]

    def _new_code(self) -> str:
        """Make up a code that is not in use."""
        while True:
            code = "".join(
                CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in self._house.entropy(CODE_LENGTH)
            )
            if self.get(code) is None:
                return code
