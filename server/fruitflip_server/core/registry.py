"""The registry: all open rooms and parties, by code, and where each player is."""

from fruitflip_server.core.clients.capacity import Capacity
from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.context import Context
from fruitflip_server.core.errors import RefusalError, faults_of
from fruitflip_server.core.locations import NOWHERE, Location, Locations
from fruitflip_server.core.match.seat import Seat
from fruitflip_server.core.party.hosts import Hosts
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.standings import REMOVED_PLAYER
from fruitflip_server.core.room.absence import AbandonedPlaces, is_abandoned
from fruitflip_server.core.room.listing import live_match_in, waiting_client
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.settings import NO_HANDICAP, Settings
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.protocol.listings import LiveMatch

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # Nothing that can be mistaken for 0 or 1.
CODE_LENGTH = 6
REMEMBERED_CODES = 1000


def code_from(random: bytes) -> str:
    """Make a code with a letter or a digit for each random byte."""
    return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in random)


class RoomRegistry:
    """The one owner of who is where. Every move of a player goes through the registry."""

    def __init__(self, context: Context) -> None:
        """Create a registry with no rooms."""
        self.rooms: dict[str, Room] = {}  # By code, oldest first.
        self.parties: dict[str, Party] = {}  # By code, oldest first.
        self.locations = Locations()  # Where each player is.
        self.waiting: dict[Room, Client] = {}  # The player who waits in each room, longest wait first.
        self.live: dict[str, LiveMatch] = {}  # The public matches, oldest first.
        self.changed: set[str] = set()  # The codes of the rooms and parties that need to be stored again.
        self.capacity = Capacity(context.clock)  # How many more rooms the load allows.
        self.abandoned = AbandonedPlaces(context.clock)  # What is only kept for players who are away.
        self.hosts = Hosts(context.limits, self.parties, self.abandoned, self.stop_viewing)  # Who hosts what.
        self._context = context  # The core's services.
        self._closed: dict[str, None] = {}  # The latest codes to fall out of use, oldest first.

    def get(self, code: str) -> Room | Party | None:
        """Give the room or party that has a code, if there is any."""
        return self.rooms.get(code) or self.parties.get(code)

    def find(self, code: str, client: Client) -> Room | Party:
        """Give the room or party with a code, or refuse. Only its members and host find a party's rooms."""
        found, party = self.get(code), self.location(client.key).party or self.hosts.party_of(client.host_key)
        is_hidden = isinstance(found, Room) and found.kind is not RoomKind.ORDINARY
        if found is not None and (not is_hidden or (party is not None and found in party.match_rooms)):
            return found
        raise RefusalError(ErrorCode.HOST_LEFT if code in self._closed else ErrorCode.NO_SUCH_ROOM, code)

    def location(self, key: bytes) -> Location:
        """Say where a player is."""
        return self.locations.get(key, NOWHERE)

    def room_of(self, client: Client) -> Room | None:
        """Give the room in which a client is seated. None if its key has a seat, but has not resumed it."""
        room = self.location(client.key).room
        return room if room is not None and room.seating.seat_of(client.key).client is client else None

    def party_of(self, client: Client) -> Party | None:
        """Give the party that a client is at. None if its key is a member, but has not resumed."""
        party = self.location(client.key).party
        return party if party is not None and party.members[client.key].client is client else None

    def controlled_by(self, client: Client) -> Party | None:
        """Give the party whose commands a client may send: as its host, or as the member who opened it."""
        party = self.party_of(client)
        is_own = party is not None and party.owner == client.key and not party.is_closed
        return party if is_own else self.hosts.party_of(client.host_key)

    def has_open_report(self, report_id: str) -> bool:
        """Tell whether a report belongs to a party that may yet store it again."""
        return any(party.report_id == report_id and party.is_reporting for party in self.parties.values())

    def is_free(self, client: Client) -> bool:
        """Tell whether a player is in the lobby, or waits in a public room with no match to look at."""
        location = self.location(client.key)
        room = location.room
        if room is None:
            return location.in_lobby
        return room in self.waiting and room.visibility is not Visibility.PRIVATE and not room.is_live

    @property
    def unused_rooms(self) -> int:
        """How many more rooms the configured limit allows."""
        return self._context.limits.max_rooms - len(self.rooms) - len(self.parties)

    @property
    def places_in_use(self) -> int:
        """How many rooms and parties are open, apart from those that would give way."""
        return len(self.rooms) + len(self.parties) - len(self.abandoned.codes)

    def update_space(self) -> None:
        """Note which abandoned places would now give way, and how many places the load allows."""
        self.abandoned.update()
        self.capacity.update_ceiling(self.places_in_use)

    def space(self) -> int:
        """Say how many more rooms can be opened, within the limit and without harm to running matches."""
        allowed = self.unused_rooms + len(self.abandoned.codes)
        return max(0, min(allowed, self.capacity.spare(self.places_in_use)))

    def check_space(self, rooms: int = 1) -> None:
        """Make space for a number of new rooms, or refuse them if the server is full or too busy."""
        if not (self.space() and self.make_space(rooms)):
            raise RefusalError(ErrorCode.TOO_MANY_ROOMS)

    def make_space(self, rooms: int) -> bool:
        """Close the longest abandoned places until some new rooms fit the limit. Tell whether they do."""
        if rooms > self.unused_rooms + len(self.abandoned.codes):
            return False
        while rooms > self.unused_rooms:
            place = self.get(next(iter(self.abandoned.codes)))
            assert place is not None
            for key in self.evict(place):
                self.unseat(key)  # A party's member may have been practising.
        return True

    def open_room(
        self,
        code: str | None,
        settings: Settings,
        visibility: Visibility,
        opener: bytes | None = None,
        kind: RoomKind = RoomKind.ORDINARY,
    ) -> Room:
        """Open a room, under a new code if no code is given. A private room belongs to its opener."""
        owner = opener if visibility is Visibility.PRIVATE else None
        room = Room(
            code or self.new_code(), settings, visibility, kind, owner, self._context, self.index_room
        )
        self.rooms[room.code] = room
        self.capacity.note_opening()
        return room

    def make_private(self, room: Room, owner: bytes) -> None:
        """Take a room out of the lobby, and give it to one of its players."""
        room.owner, room.visibility = owner, Visibility.PRIVATE
        self.hold_seats(room)

    def add_party(self, party: Party) -> None:
        """Open a party, with any members that it has been recovered with."""
        self.parties[party.code] = party
        for key in party.keys:
            self.locations.move(key, party=party)
        for key in (*party.members, *(key for key, _ in party.roster.removed)):
            self.locations.unlist(key)
        self.hosts.tell(party.owner)

    def hold_seats(self, room: Room) -> None:
        """Record the seats of a room that was opened for absent players, or has become private."""
        for key in room.seating.keys:
            self.locations.move(key, room=room)
        self.index_room(room)

    def new_code(self) -> str:
        """Make up a code that is not in use."""
        while True:
            code = code_from(self._context.entropy(CODE_LENGTH))
            if self.get(code) is None:
                return code

    def close(self, closing: Room | Party) -> None:
        """Forget a room or a party that everyone has left."""
        for by_code in (self.rooms, self.parties, self.live):
            by_code.pop(closing.code, None)
        if isinstance(closing, Room):
            self.waiting.pop(closing, None)
        elif not closing.is_closed:
            self.hosts.tell(closing.owner)
        self.changed.add(closing.code)
        self.abandoned.note(closing.code, False)
        self._closed[closing.code] = None
        if len(self._closed) > REMEMBERED_CODES:
            del self._closed[next(iter(self._closed))]

    def evict(self, faulty: Room | Party) -> list[bytes]:
        """Close a room or a party without calling its methods, and give the keys of its players."""
        field = "room" if isinstance(faulty, Room) else "party"
        keys = [key for key, location in self.locations.items() if getattr(location, field) is faulty]
        for key in keys:
            self.locations.move(key, **{field: None})
        self.close(faulty)
        return keys

    def index_room(self, room: Room) -> None:
        """Update `waiting`, `live` and `changed` for a room that has changed."""
        self.changed.add(room.code)
        self._note_if_abandoned(room)
        if client := waiting_client(room):
            self.waiting[room] = client
        else:
            self.waiting.pop(room, None)
        if live := live_match_in(room):
            self.live[room.code] = live
        else:
            self.live.pop(room.code, None)

    def _note_if_abandoned(self, room: Room) -> None:
        """Update `abandoned` for a room that someone has entered or left."""
        if self.rooms.get(room.code) is room:
            self.abandoned.note(room.code, is_abandoned(room))

    def mark_changed(self, *codes: str) -> None:
        """Have some rooms or parties stored again."""
        self.changed.update(codes)

    def forget_changes(self) -> None:
        """Empty `changed`, since those rooms and parties have been handed to the store."""
        self.changed.clear()

    def seat(self, client: Client, room: Room, handicap: int = NO_HANDICAP, is_invited: bool = False) -> None:
        """Give a player a free seat in place of any other. An invited player may have to say Ready."""
        self.stop_viewing(client)
        self.unseat(client.key)
        self.locations.move(client.key, room=room)
        party = self.location(client.key).party
        player = party.members[client.key].player if party else client.player
        with faults_of(room.code):
            room.add_player(client, Seat(client.key, player, handicap=handicap, is_invited=is_invited))

    def unseat(self, key: bytes) -> None:
        """Take away a player's seat, if they have a seat. A live match is forfeited."""
        if room := self.location(key).room:
            with faults_of(room.code):  # This is first, so that `evict` finds the player after a fault.
                room.remove_player(key)
            self.locations.move(key, room=None)

    def watch(self, client: Client, room: Room) -> None:
        """Make a player a room's spectator."""
        self.locations.move(client.key, watched=room)
        with faults_of(room.code):
            room.viewers.add_spectator(client, in_party=room.kind is not RoomKind.ORDINARY)
        self._note_if_abandoned(room)

    def enter_lobby(self, client: Client) -> None:
        """Put a player in the lobby."""
        self.locations.move(client.key, in_lobby=True)

    def stop_viewing(self, client: Client) -> None:
        """Take a player out of the lobby, or from among a room's spectators."""
        if watched := self.location(client.key).watched:
            watched.viewers.remove_spectator(client)
            self._note_if_abandoned(watched)
        self.locations.move(client.key, watched=None, in_lobby=False)

    def join_party(self, client: Client, party: Party) -> None:
        """Make a player a party's member, or reconnect a member who has returned."""
        self.locations.move(client.key, party=party)
        self.abandoned.note(party.code, False)
        with faults_of(party.code):
            party.roster.add(client, party.round + 1)

    def leave_party(self, key: bytes) -> None:
        """Take a player out of their party, if they are in a party."""
        if party := self.location(key).party:
            with faults_of(party.code):
                party.roster.remove(key)
            self.locations.move(key, party=None)

    def rooms_of(self, party: Party) -> list[Room]:
        """List a party's match rooms, and the rooms in which its members practise."""
        seated = (self.location(key).room for key in party.keys)
        return [*party.match_rooms, *(room for room in seated if room and room.kind is RoomKind.PRACTICE)]

    def show_names(self, party: Party, players: dict[bytes, Player]) -> None:
        """Show some keys under new names in a party's matches."""
        for room in self.rooms_of(party):
            with faults_of(room.code):
                room.rename(players)

    def expel(self, party: Party, key: bytes) -> None:
        """Take a member out of a party, and their name out of its standings, matches and report."""
        self.show_names(party, {key: REMOVED_PLAYER})
        if self.location(key).party is party:
            if client := party.members[key].client:
                self.stop_viewing(client)
            self.unseat(key)
            self.leave_party(key)
        with faults_of(party.code):
            party.roster.expel(key)

    def leave_all(self, client: Client) -> None:
        """Take a player out of everything."""
        self.stop_viewing(client)
        self.hosts.remove(client)
        self.unseat(client.key)
        self.leave_party(client.key)

    def disconnect(self, client: Client) -> None:
        """Forget a lost connection, and keep its key's seat and party."""
        self.stop_viewing(client)
        self.hosts.remove(client)
        room, party = self.room_of(client), self.party_of(client)
        if party is not None:
            with faults_of(party.code):
                party.roster.disconnect(client.key)
        if room is not None:
            with faults_of(room.code):
                room.disconnect(client.key)

    def reconnect(self, client: Client) -> None:
        """Give a returning player their party and their seat again."""
        self.stop_viewing(client)
        self.hosts.remove(client)
        location = self.location(client.key)
        if location.party is not None:
            self.join_party(client, location.party)
        if location.room is not None and self.room_of(client) is None:
            with faults_of(location.room.code):
                location.room.reconnect(client)
