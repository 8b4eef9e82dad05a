"""Forgetting a player: taking their name out of everything that the core would store again."""

from collections.abc import Set

from fruitflip_server.core.errors import faults_of
from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_server.core.parts import CoreParts
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.standings import REMOVED_PLAYER
from fruitflip_server.core.room.room import Room
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.names import Player, likeness


class Forgetter:
    """The core's part of `admin forget`. The store's part follows once `is_settled` is true."""

    def __init__(self, parts: CoreParts) -> None:
        """Create a forgetter that waits for no match."""
        self._parts = parts  # The rest of the core.
        self._ending: list[MatchRunner] = []  # The matches that forgotten players have forfeited.
        self._closing: list[Party] = []  # The parties that they hosted, which may still store a report.

    def keys_named(self, name: str) -> set[bytes]:
        """Find the keys with a name that are connected, seated, in a party's standings, or banned."""
        named = [(key, client.player.name) for key, client in self._parts.clients.by_key.items()]
        named += self._parts.auth.bans.items()
        for room in self._parts.registry.rooms.values():
            named += [(seat.key, seat.player.name) for seat in room.seating.taken if seat.key]
        for party in self._parts.registry.parties.values():
            named += [(key, known) for key, member in party.members.items() for known in member.names]
        wanted = likeness(name)
        return {key for key, known in named if likeness(known) == wanted}

    def forget(self, name: str, keys: Set[bytes]) -> None:
        """Take some players off the server, and their name out of every room and party. A ban stays."""
        registry, auth, unwanted = self._parts.registry, self._parts.auth, likeness(name)
        for room in list(registry.rooms.values()):
            with faults_of(room.code):
                self._forget_in_room(room, unwanted, keys)
        for party in registry.parties.values():
            self._forget_in_party(party, unwanted, keys)
        for key in keys:
            if client := self._parts.clients.by_key.get(key):
                auth.kick(client, ErrorCode.KICKED)
            registry.unseat(key)
        auth.bans |= dict.fromkeys(keys & auth.bans.keys(), REMOVED_PLAYER.name)
        self._parts.persistence.checkpointer.hurry()

    def _forget_in_room(self, room: Room, unwanted: str, keys: Set[bytes]) -> None:
        """Rename the seats that have one of the keys or the name, even if their players have left."""
        for seat in (*room.seating.taken, *(room.runner.seats if room.runner else ())):
            if seat.key in keys or likeness(seat.player.name) == unwanted:
                seat.player = Player(REMOVED_PLAYER.name, seat.player.is_bot)
                self._parts.registry.mark_changed(room.code)
                self._ending += [room.runner] if room.runner and seat.key in keys else []
        room.rename({})
        if room.runner is not None:
            room.runner.rename({})  # A finished match is still sent to whoever comes to watch.

    def _forget_in_party(self, party: Party, unwanted: str, keys: Set[bytes]) -> None:
        """Expel some keys from a party, and make the party forget that it has removed them.

        If one of them is the party's host, the party is closed.
        """
        if party.owner in keys:
            self._parts.registry.hosts.close_party(party)
            self._closing.append(party)
        for key in keys & party.members.keys():
            self._parts.registry.expel(party, key)
        roster = party.roster
        roster.removed = [(key, name) for key, name in roster.removed if key not in keys and name != unwanted]
        self._parts.registry.mark_changed(party.code)

    def is_settled(self) -> bool:
        """Tell whether the players' last results and reports, and the changed rooms, are with the store."""
        self._ending = [runner for runner in self._ending if self._is_running(runner)]
        self._closing = [
            party for party in self._closing if self._parts.registry.has_open_report(party.report_id)
        ]
        is_unstored = self._parts.context.has_store and self._parts.persistence.checkpointer.is_hurried
        return not (self._ending or self._closing or is_unstored)

    def _is_running(self, runner: MatchRunner) -> bool:
        """Tell whether a match will still have a result. A match against a stand-in is simply dropped."""
        return runner.is_live and any(room.runner is runner for room in self._parts.registry.rooms.values())
