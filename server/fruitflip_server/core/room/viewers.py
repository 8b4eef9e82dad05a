"""Telling a room's players and spectators about the room."""

from fruitflip_server.core.clients.connections import Client, broadcast
from fruitflip_server.core.context import Context
from fruitflip_server.core.match.seat import connected
from fruitflip_server.core.room.description import Description
from fruitflip_server.core.room.facts import RoomFacts
from fruitflip_server.core.room.series import MatchSeries
from fruitflip_server.core.room.terms import RoomTerms
from fruitflip_shared.protocol.client_messages import Phrase
from fruitflip_shared.protocol.server_messages import PhraseSaid


class Viewers:
    """Everyone who looks at one room. Each is sent the room's state as they are to see it."""

    def __init__(self, room: RoomFacts, series: MatchSeries, terms: RoomTerms, context: Context) -> None:
        """Create the viewers of a room that has no spectators yet."""
        self.spectators: dict[Client, bool] = {}  # Each spectator, and whether they are in the room's party.
        self._room = room  # The room that is shown.
        self.description = Description(room, series, terms)  # Makes each viewer's state.
        self._context = context  # The core's services.

    def add_spectator(self, client: Client, in_party: bool) -> None:
        """Let someone watch, from this moment on."""
        self.spectators[client] = in_party
        if self._room.runner is not None:
            self._room.runner.audience.send_match(client, None)
        client.send(self.description.state_for(None, in_party))

    def remove_spectator(self, client: Client) -> None:
        """Stop sending to a spectator."""
        del self.spectators[client]

    def say(self, key: bytes, phrase: Phrase) -> None:
        """Pass a player's phrase on to everyone in the room, unless the player has said too many."""
        seating = self._room.seating
        seat = seating.seat_of(key)
        if seat.phrase_limit.take(self._context.clock.now):
            everyone = [*connected(seating.taken), *self.spectators]
            broadcast(self._context.outbox, everyone, PhraseSaid(seating.seats.index(seat), phrase))

    def send_state(self) -> None:
        """Send the room's state to everyone in the room."""
        for seat in self._room.seating.taken:
            seat.send(self.description.state_for(seat, in_party=self._room.kind.is_in_party))
        for in_party in dict.fromkeys(self.spectators.values()):
            alike = (client for client, is_member in self.spectators.items() if is_member is in_party)
            broadcast(self._context.outbox, alike, self.description.state_for(None, in_party))
