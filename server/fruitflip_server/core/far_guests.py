"""The players who come through the tunnel, and what happens to their matches when it fails."""

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.errors import faults_of
from fruitflip_server.core.match.holds import LONG_ABSENCE_TICKS, RENEW_HALT_TICKS
from fruitflip_server.core.parts import CoreParts
from fruitflip_shared.errors import ErrorCode, problem
from fruitflip_shared.game.inputs import Act


class FarGuests:
    """Keeps a failure of the tunnel from costing anyone a forfeit.

    A seat is halted once when its guest drops, since a failure takes a while to notice. During an outage
    it is halted again and again. An outage ends when someone next logs in through the tunnel.
    """

    def __init__(self, parts: CoreParts) -> None:
        """Create a list with no guests."""
        # Each guest's key, and the tick at which their seat was last halted in this absence.
        self._guests: dict[bytes, int | None] = {}
        self._down_since: int | None = None  # The tick at which the present outage began.
        self._clock = parts.context.clock  # The server's clock.
        self._clients, self._registry, self._auth = parts.clients, parts.registry, parts.auth  # Who is where.

    def note_login(self, client: Client) -> None:
        """Note which way a player has come in."""
        if client.origin.is_far:
            self._guests[client.key], self._down_since = None, None
        else:
            self._guests.pop(client.key, None)

    def note_outage(self) -> None:
        """Wait for the guests, since the tunnel has failed and may come back at the same address."""
        if self._down_since is None:
            self._down_since = self._clock.now

    def set_link(self, link: str) -> None:
        """Take the tunnel's new link, or a blank. The guests who came by the last link cannot come back."""
        registry = self._registry
        if link == registry.hosts.far_link:
            return
        if registry.hosts.far_link:
            self._cut_off(list(self._guests))
        registry.hosts.far_link = link
        for host in list(registry.hosts.by_key):
            registry.hosts.tell(host)

    def note_restart(self) -> None:
        """Give up the recovered seats of a quick tunnel's guests, since its address ended with the server."""
        seats = (seat for room in self._registry.rooms.values() for seat in room.seating.taken)
        self._cut_off([seat.key for seat in seats if seat.key and seat.is_by_quick_tunnel])

    def _cut_off(self, guests: list[bytes]) -> None:
        """End the guests' matches with no loser, and free their seats and their names for their return."""
        self._guests, self._down_since = {}, None
        for key in guests:
            self._report(Act.ABANDON, key)
        for client in [client for client in self._clients.by_connection.values() if client.origin.is_far]:
            self._clients.disconnect(client, problem(ErrorCode.TUNNEL_CLOSED))
        for key in guests:
            self._registry.unseat(key)
            self._registry.leave_party(key)

    def update(self) -> None:
        """Halt the seats of absent guests when that is due, and forget those who have no place."""
        for key, halted_at in list(self._guests.items()):
            if not self._auth.is_known(key):
                del self._guests[key]
            elif key not in self._clients.by_key and (act := self._act_due(halted_at)):
                self._guests[key] = self._clock.now
                self._report(act, key)

    def _act_due(self, halted_at: int | None) -> Act | None:
        """Say what an absent guest's match must be told now. A very long outage ends it with no loser."""
        now = self._clock.now
        if halted_at is None:
            return Act.HALT
        if self._down_since is None or now - halted_at < RENEW_HALT_TICKS:
            return None
        return Act.HALT if now - self._down_since < LONG_ABSENCE_TICKS else Act.ABANDON

    def _report(self, act: Act, key: bytes) -> None:
        """Tell a guest's match something. A match with no other person has its own long wait."""
        room = self._registry.location(key).room
        if room and room.runner and not (act is Act.HALT and room.runner.is_patient):
            with faults_of(room.code):
                room.runner.report(act, room.seating.seat_of(key))
