"""Housekeeping: the work that is done a few times a second, and not on every tick."""

from itertools import chain, islice

from fruitflip_server.core.admin.health import Health
from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.dispatcher import Dispatcher
from fruitflip_server.core.errors import faults_of
from fruitflip_server.core.parts import CoreParts
from fruitflip_server.core.room.room import Room
from fruitflip_shared.errors import ErrorCode, problem
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.protocol.constants import IDLE_SILENCE_SECONDS, MATCH_SILENCE_SECONDS

HOUSEKEEPING_TICKS = ticks_in(0.25)
SLOW_HOUSEKEEPING_TICKS = ticks_in(2)
ABANDONED_TURNS = 16  # An abandoned room is looked at in one of this many rounds of housekeeping.
MATCH_SILENCE_TICKS = ticks_in(MATCH_SILENCE_SECONDS)
REACHING_MATCH_SILENCE = range(MATCH_SILENCE_TICKS + 1, MATCH_SILENCE_TICKS + 1 + HOUSEKEEPING_TICKS)
IDLE_SILENCE_TICKS = ticks_in(IDLE_SILENCE_SECONDS)


class Housekeeper:
    """Looks after whatever waits: idle rooms, delayed requests, the lobby and silent connections."""

    def __init__(self, parts: CoreParts, dispatcher: Dispatcher, health: Health) -> None:
        """Keep the parts that need looking after."""
        self._parts, self._dispatcher, self._health = parts, dispatcher, health  # The rest of the core.

    def run(self) -> None:
        """Do one round. A failure in one step does not stop the others."""
        parts, dispatcher = self._parts, self._dispatcher
        dispatcher.practice.recheck()
        for room in self._idle_rooms():
            with parts.faults.guard(), faults_of(room.code):
                dispatcher.practice.update(room)
                parts.persistence.rivalries.want(room)
                parts.matchmaker.update_idle_room(room)
        for origin in {client.origin: None for client in parts.auth.pending}:
            dispatcher.check_logins(origin)
        for client, message in dispatcher.throttle.take_due():
            with parts.faults.guard(client):
                dispatcher.dispatch(client, message)
        steps = [
            self._check_heartbeats,
            dispatcher.sharing.dismiss_older_clients,
            parts.matchmaker.pair_waiting,
            dispatcher.node.pair_waiting,
            dispatcher.challenges.update,
            dispatcher.far_guests.update,
            parts.lobby.update,
        ]
        if parts.context.clock.now % SLOW_HOUSEKEEPING_TICKS == 0:
            steps += [parts.auth.forget_unused, dispatcher.throttle.forget_unused]
            steps += [parts.persistence.retry_results, self._health.log_changes]
        for step in steps:
            with parts.faults.guard():
                step()

    def _idle_rooms(self) -> list[Room]:
        """List the rooms with no live match. Abandoned rooms take turns, since there can be thousands."""
        rooms, abandoned = self._parts.registry.rooms, self._parts.registry.abandoned.codes
        turn = self._parts.context.clock.now // HOUSEKEEPING_TICKS % ABANDONED_TURNS
        due = filter(None, map(rooms.get, islice(abandoned, turn, None, ABANDONED_TURNS)))
        in_use = (room for code, room in rooms.items() if code not in abandoned)
        return [room for room in chain(in_use, due) if not room.is_live]

    def _check_heartbeats(self) -> None:
        """Disconnect the clients that have been silent for too long. Any message counts as a heartbeat.

        A match's limit is looked at only once, as the silence reaches it. A new match resets the silence.
        """
        clients, now = self._parts.clients, self._parts.context.clock.now
        for client in list(clients.by_connection.values()):
            silence = now - client.heard_at
            is_suspect = (
                silence in REACHING_MATCH_SILENCE or silence > IDLE_SILENCE_TICKS or not client.is_logged_in
            )
            if is_suspect and self._is_silent(client, silence):
                clients.disconnect(client, problem(ErrorCode.SILENT))

    def _is_silent(self, client: Client, silence: int) -> bool:
        """Tell whether a quiet client is to be given up. The limit is much shorter during its match."""
        room = self._parts.registry.room_of(client) if client.is_logged_in else None
        is_playing = room is not None and room.is_live
        return is_playing or silence > IDLE_SILENCE_TICKS or self._parts.auth.is_hello_overdue(client)
