"""Taking players to their places: a seat, a party, a match to watch, or the lobby itself."""

from collections.abc import Callable
from functools import partial

from fruitflip_server.core.clients import Client
from fruitflip_server.core.house import House, RefusalError
from fruitflip_server.core.lobby import Lobby
from fruitflip_server.core.party import Party
from fruitflip_server.core.registry import RoomRegistry, host_has_left
from fruitflip_server.core.room import Room
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import DUEL, Settings
from fruitflip_shared.protocol.client_messages import Join, Request, Visibility, Watch, code_of
from fruitflip_shared.protocol.server_messages import Refused

Arrival = Callable[[Client], None]


class Matchmaker:
    """A request is checked before the player's old place is given up, so a refusal loses nothing."""

    def __init__(self, house: House, players: dict[bytes, Client]) -> None:
        """Start empty."""
        self.directory = RoomRegistry(house)  # The rooms and parties.
        self.noticeboard = Lobby(self.directory, house, players)  # Those who are in the lobby.
        self._house = house  # Who has which place.

    def room_of(self, peer: Client) -> Room | None:
        """Give the room in which this very connection sits."""
        room = self._house.seating.get(peer.key)
        return room if room is not None and room.seat_of(peer.key).peer is peer else None

    def party_of(self, peer: Client) -> Party | None:
        """Give the party that this very connection is at."""
        party = self._house.membership.get(peer.key)
        return party if party is not None and party.members[peer.key].peer is peer else None

    def has_somewhere(self, peer: Client) -> bool:
        """Tell whether a connection has been given a place of any kind, the lobby included."""
        return (
            self._house.has_place(peer.key) or peer.watched is not None or peer in self.noticeboard.browsers
        )

    def request(self, peer: Client, request: Request) -> None:
        """Take a player where they ask. One with a live match, as after a crash, goes back to that."""
        room = self._house.seating.get(peer.key)
        if room is not None and room.is_contested:
            self.resume(peer)
            return
        if isinstance(request, Join):
            target, arrive = self._plan_join(peer, request)
        else:
            target, arrive = (
                self._plan_watch(peer, request)
                if isinstance(request, Watch)
                else (None, self.noticeboard.add)
            )
        party = self._house.membership.get(peer.key)
        if target is not None and target is room and isinstance(request, Join):
            self.resume(peer)
            return
        self._vacate(peer)
        if party is not None and (target is party or target in party.tables):
            party.enter(peer)
        elif party is not None:
            party.leave(peer.key)
        arrive(peer)

    def _plan_join(self, peer: Client, request: Join) -> tuple[Room | Party | None, Arrival]:
        """Check a request for a seat. Gives the place, if it is there already, and the way to get in."""
        code = code_of(request)
        husk = self.directory.rooms.get(code or "")
        if (
            request.wish is not None and husk is not None and husk.is_unseated
        ):  # Only spectators kept it open.
            self.close(husk)
        if code and (request.wish is None or self.directory.get(code)):
            return self._plan_entry(peer, self.directory.find(code))
        if request.wish is None:
            raise RefusalError("Name a mode to play, or the code of a room.")
        settings = settings_for(request.wish)
        door = Visibility.PRIVATE if request.bot or settings.players != DUEL else request.door
        is_quick = door is Visibility.QUICK and not code and not request.rounds
        if is_quick and (waiting := self.directory.waiting_for(settings, peer.key)):
            return waiting, waiting.sit
        if request.rounds and settings.players != DUEL:
            raise RefusalError("A party's matches are for two players.")
        self.directory.check_space()
        return None, partial(
            self._open, request, settings, Visibility.PRIVATE if code and door is Visibility.QUICK else door
        )

    def _plan_entry(self, peer: Client, place: Room | Party) -> tuple[Room | Party, Arrival]:
        """Check that there is space in a room or a party."""
        if isinstance(place, Party):
            place.check_room_for(peer.key)
            return place, place.enter
        if place.is_unseated:
            raise host_has_left(place.code)
        if not place.has_free_seat and self._house.seating.get(peer.key) is not place:
            raise RefusalError(
                f"Room {place.code} is full. You can watch its match, or open a room of your own."
            )
        return place, place.sit

    def _open(self, request: Join, settings: Settings, door: Visibility, peer: Client) -> None:
        """Open a party or a room, with this player in it."""
        code = code_of(request)
        if request.rounds:
            self.directory.open_party(
                code,
                settings,
                request.rounds,
                Visibility.PRIVATE if request.door is Visibility.PRIVATE else Visibility.PUBLIC,
            ).enter(peer)
            return
        room = self.directory.open_room(code, settings, door)
        room.sit(peer)
        if request.bot is not None:
            room.seat_bot(request.bot)

    def _plan_watch(self, peer: Client, request: Watch) -> tuple[Room | Party | None, Arrival]:
        """Check a request to look on."""
        place = self.directory.find(code) if (code := code_of(request)) else self.directory.first_live()
        if place is None:
            return None, self.noticeboard.add
        if isinstance(place, Party):
            place.check_room_for(peer.key)
            return place, partial(place.enter, watching=True)
        if len(place.spectators) >= self._house.policy.max_spectators:
            raise RefusalError(f"Room {place.code} has all the spectators that it can take. Try again later.")
        return place, place.admit

    def resume(self, peer: Client) -> None:
        """Give a returning player their seat, and their place at a party."""
        room, party = self._house.seating.get(peer.key), self._house.membership.get(peer.key)
        if room is None and party is None:
            raise RefusalError("You were away for too long, and your place was given up. Join again.")
        self.noticeboard.browsers.pop(peer, None)
        if party is not None:
            party.enter(peer)
        if room is not None and self.room_of(peer) is None:
            room.come_back(peer)

    def leave(self, peer: Client) -> None:
        """Take a key out of every place."""
        self._vacate(peer)
        if party := self._house.membership.get(peer.key):
            party.leave(peer.key)

    def _vacate(self, peer: Client) -> None:
        """Take a key out of the lobby and out of any room."""
        self.noticeboard.browsers.pop(peer, None)
        peer.stop_watching()
        if room := self._house.seating.get(peer.key):
            room.leave(peer.key)

    def drop(self, peer: Client) -> None:
        """Forget a connection, and keep its key's places."""
        self.noticeboard.browsers.pop(peer, None)
        peer.stop_watching()
        if room := self.room_of(peer):
            room.drop(peer.key)
        if party := self.party_of(peer):
            party.drop(peer.key)

    def start_round(self, peer: Client, party: Party, number: int) -> None:
        """Have a party open its tables."""
        self.directory.check_space()
        party.start_round(
            peer, number, partial(self.directory.open_room, None, party.settings, party.door, True)
        )

    def close(self, room: Room) -> None:
        """Close a room, and take its spectators back to their party or to the lobby."""
        self.directory.close(room.code)
        for peer in room.spectators.copy():
            peer.stop_watching()
            if party := self.party_of(peer):
                party.is_stale = True
            else:
                self.noticeboard.add(peer)
                peer.send(Refused("The players have left that room. Choose another match to watch."))

    def demolish(self, room: Room) -> None:
        """Close a room without running any more of its code, which has failed."""
        for seat in room.taken:
            self._house.seating.pop(seat.key, None)
        for party in self.directory.parties.values():
            if room in party.tables:
                party.clear_table(room)
        self.close(room)

    def disband(self, party: Party) -> None:
        """Close a party without a word to its members."""
        for key in [key for key in party.members if self._house.membership.get(key) is party]:
            del self._house.membership[key]
        self.directory.close(party.code)

    def tick_parties(self) -> None:
        """Move every party on, and close those that everyone has left."""
        for party in list(self.directory.parties.values()):
            party.tick()
            if party.is_stale:
                party.tell_members()
            if party.host is None and not party.tables:
                self.directory.close(party.code)

    def pair_waiting(self) -> None:
        """Of two listed rooms that wait with the same settings, send a quick match's player to the other."""
        oldest: dict[Settings, Room] = {}
        for room in [room for room in self._house.vacant.values() if room.vacancy() is not None]:
            older = oldest.setdefault(room.settings, room)
            leaves, stays = (room, older) if room.door is Visibility.QUICK else (older, room)
            peer = leaves.waiter()
            if older is not room and leaves.door is Visibility.QUICK and peer is not None:
                del oldest[room.settings]
                self._vacate(peer)
                stays.sit(peer)
