"""Forgetting a player: taking their name out of everything that the core would store again."""

from collections.abc import Set

from fruitflip_server.core.clients.connections import Clients
from fruitflip_server.core.clients.login import Authenticator
from fruitflip_server.core.errors import faults_of
from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.standings import REMOVED_PLAYER
from fruitflip_server.core.persistence.layer import NoPersistence
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.room.room import Room
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.names import Player, likeness


class Forgetter:
    """The core's part of `admin forget`. The store's part follows once `is_settled` is true."""

    def __init__(
        self, clients: Clients, registry: RoomRegistry, auth: Authenticator, persistence: NoPersistence
    ) -> None:
        """Keep the parts that hold names."""
        self._clients = clients  # Who is connected.
        self._registry = registry  # The rooms and parties.
        self._auth = auth  # Has the bans.
        self._checkpointer = persistence.checkpointer  # Stores the rooms without the name.
        self._ending: list[MatchRunner] = []  # The matches that forgotten players have forfeited.

    def keys_named(self, name: str) -> set[bytes]:
        """Find the keys with a name that are connected, seated, in a party's standings, or banned."""
        named = [(key, client.player.name) for key, client in self._clients.by_key.items()]
        named += self._auth.bans.items()
        for room in self._registry.rooms.values():
            named += [(seat.key, seat.player.name) for seat in room.seating.taken if seat.key]
        for party in self._registry.parties.values():
            named += [(key, known) for key, member in party.members.items() for known in member.names]
        wanted = likeness(name)
        return {key for key, known in named if likeness(known) == wanted}

    def forget(self, name: str, keys: Set[bytes]) -> None:
        """Take some players off the server, and their name out of every room and party. A ban stays."""
        registry, unwanted = self._registry, likeness(name)
        for room in list(registry.rooms.values()):
            with faults_of(room.code):
                self._forget_in_room(room, unwanted, keys)
        for party in registry.parties.values():
            self._forget_in_party(party, unwanted, keys)
        for key in keys:
            if client := self._clients.by_key.get(key):
                self._auth.kick(client, ErrorCode.KICKED)
            registry.unseat(key)
        self._auth.bans |= dict.fromkeys(keys & self._auth.bans.keys(), REMOVED_PLAYER.name)
        self._checkpointer.hurry()

    def _forget_in_room(self, room: Room, unwanted: str, keys: Set[bytes]) -> None:
        """Rename the seats that have one of the keys or the name, even if their players have left."""
        for seat in (*room.seating.taken, *(room.runner.seats if room.runner else ())):
            if seat.key in keys or likeness(seat.player.name) == unwanted:
                seat.player = Player(REMOVED_PLAYER.name, seat.player.is_bot)
                self._registry.mark_changed(room.code)
                self._ending += [room.runner] if room.runner and seat.key in keys else []
        room.rename({})
        if room.runner is not None:
            room.runner.rename({})  # A finished match is still sent to whoever comes to watch.

    def _forget_in_party(self, party: Party, unwanted: str, keys: Set[bytes]) -> None:
        """Expel some keys from a party, and make the party forget that it has removed them."""
        for key in keys & party.members.keys():
            self._registry.expel(party, key)
        party.removed = [(key, name) for key, name in party.removed if key not in keys and name != unwanted]
        self._registry.mark_changed(party.code)

    def is_settled(self) -> bool:
        """Tell whether the players' last results, and the changed rooms, have been handed to the store."""
        self._ending = [runner for runner in self._ending if self._is_running(runner)]
        return not (self._ending or self._checkpointer.is_hurried)

    def _is_running(self, runner: MatchRunner) -> bool:
        """Tell whether a match will still have a result. A match against a stand-in is simply dropped."""
        return runner.is_live and any(room.runner is runner for room in self._registry.rooms.values())
