"""Finding a seat: quick match, room codes, and the list of rooms with a seat free."""

from itertools import islice

from fruitflip_server.core.peer import Peer
from fruitflip_server.core.room import House, Room
from fruitflip_shared.modes import WishError, settle
from fruitflip_shared.protocol.downward import MAX_LISTED_ROOMS, Refused, Vacancies
from fruitflip_shared.protocol.upward import Join
from fruitflip_shared.record import pack
from fruitflip_shared.settings import DUEL, Settings

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # Nothing that can be mistaken for 0 or 1.
CODE_LENGTH = 5
MAX_ROOMS = 5000


class RefusalError(Exception):
    """A request for a seat that cannot be met. The text is for the player."""


class Lobby:
    """Every room of the server. A quick match is just a public room with a free seat: there is no queue."""

    def __init__(self, house: House) -> None:
        """Start with no rooms."""
        self._house = house  # Shared with the rooms.
        self.rooms: dict[str, Room] = {}  # By code, oldest first.
        self.browsers: dict[Peer, bytes] = {}  # Who wants the list of vacancies, and the last one they had.

    def room_of(self, peer: Peer) -> Room | None:
        """Give the room in which this very connection sits."""
        room = self._house.seating.get(peer.key)
        return room if room is not None and room.holds(peer) else None

    def join(self, peer: Peer, request: Join) -> None:
        """Seat a player as they ask. One who is in a live match is taken back to it instead."""
        if not self._return_to_live_match(peer):
            self.leave(peer)
            try:
                self._seat(peer, request)
            except (RefusalError, WishError) as error:
                peer.send(Refused(str(error)))

    def browse(self, peer: Peer) -> None:
        """Show a player the vacancies. One who is in a live match is taken back to it instead."""
        if not self._return_to_live_match(peer):
            self.leave(peer)
            self.browsers[peer] = b""
            self.tell_browsers()

    def resume(self, peer: Peer) -> None:
        """Give a returning player their seat."""
        room = self._house.seating.get(peer.key)
        if room is None:
            peer.send(Refused("You were away for too long, and your seat was given up. Join again."))
        elif not room.holds(peer):
            self.browsers.pop(peer, None)
            room.come_back(peer)

    def _return_to_live_match(self, peer: Peer) -> bool:
        """Resume if the key has a seat in a live match, as it does after the client has crashed."""
        room = self._house.seating.get(peer.key)
        if room is None or not room.is_live:
            return False
        self.resume(peer)
        return True

    def leave(self, peer: Peer) -> None:
        """Take a key out of the lobby, and out of any seat."""
        self.browsers.pop(peer, None)
        room = self._house.seating.get(peer.key)
        if room is not None:
            room.leave(peer.key)
            self.sweep(room)

    def drop(self, peer: Peer) -> None:
        """Forget a connection, and keep its seat."""
        self.browsers.pop(peer, None)
        room = self.room_of(peer)
        if room is not None:
            room.drop(peer.key)

    def sweep(self, room: Room) -> None:
        """Close a room if nobody is left in it."""
        if room.is_deserted:
            del self.rooms[room.code]

    def demolish(self, room: Room) -> None:
        """Close a room without running any more of its code, which has failed."""
        del self.rooms[room.code]
        for seat in room.taken:
            self._house.seating.pop(seat.key, None)

    def _seat(self, peer: Peer, request: Join) -> None:
        """Find or open the room that a request names, and sit down in it."""
        code = request.code.upper() if request.code else None
        room = self.rooms.get(code or "")
        if room is None and request.wish is None:
            raise RefusalError(f"There is no room {code or 'named'} here. Check the code with your host.")
        if room is None and request.wish is not None:
            room = self._find_or_open(settle(request.wish), code, request)
        if room is None or not room.has_free_seat:
            raise RefusalError(f"Room {code} is full. Wait for its match to end, or open a room of your own.")
        room.sit(peer)
        if request.bot is not None and room.has_free_seat:
            room.seat_bot(request.bot)

    def _find_or_open(self, settings: Settings, code: str | None, request: Join) -> Room:
        """Give the oldest public room that waits with these settings, if that was asked for, or a new one."""
        is_public = code is None and request.bot is None and settings.players == DUEL
        if is_public:
            for room in self.rooms.values():
                if room.settings == settings and room.vacancy() is not None:
                    return room
        if len(self.rooms) >= MAX_ROOMS:
            raise RefusalError("This server has no room for another match. Try again in a few minutes.")
        room = Room(code or self._new_code(), settings, is_public, self._house)
        self.rooms[room.code] = room
        return room

    def _new_code(self) -> str:
        """Make up a code that is not in use."""
        while True:
            code = "".join(
                CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in self._house.entropy(CODE_LENGTH)
            )
            if code not in self.rooms:
                return code

    def pair_waiting(self) -> None:
        """Of two public rooms that wait with the same settings, send the newer one's player to the older."""
        oldest: dict[Settings, Room] = {}
        for room in [room for room in self.rooms.values() if room.vacancy() is not None]:
            older, peer = oldest.pop(room.settings, None), room.taken[0].peer
            if older is None or peer is None:
                oldest[room.settings] = room
            else:
                self.leave(peer)
                older.sit(peer)

    def tell_browsers(self) -> None:
        """Send the list of vacancies to everyone who has not had it as it is now."""
        if not self.browsers:
            return
        vacancies = filter(None, map(Room.vacancy, self.rooms.values()))
        data = pack(Vacancies(tuple(islice(vacancies, MAX_LISTED_ROOMS))))
        for peer, known in self.browsers.items():
            if known != data:
                self.browsers[peer] = data
                peer.send_packed(data)
