"""Routing: finding the node that a request belongs on, and redirecting its player there."""

from fruitflip_server.cluster.jobs import Locate, RemoteNode
from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.errors import DisconnectError, RefusalError
from fruitflip_server.core.locations import NOWHERE
from fruitflip_server.core.node import SingleNode
from fruitflip_server.core.parts import CoreParts
from fruitflip_server.core.room.status import RoomStatus
from fruitflip_shared.errors import ErrorCode, problem
from fruitflip_shared.game.settings import options_for
from fruitflip_shared.protocol.client_messages import (
    Destination,
    Host,
    Join,
    Resume,
    Visibility,
    Watch,
    code_of,
)
from fruitflip_shared.protocol.server_messages import Redirect

NO_SPACE_HERE = (ErrorCode.SERVER_FULL, ErrorCode.TOO_MANY_ROOMS)


class RoutingNode(SingleNode):
    """A node that sends each request to the right node. The store knows where each room and seat is."""

    def __init__(self, parts: CoreParts) -> None:
        """Create a node with no waiting requests, which knows of no other nodes yet."""
        super().__init__(parts)
        self.others: list[RemoteNode] = []  # The other nodes, as they were last read.
        self.waiting: dict[int, Destination | None] = {}  # By connection, requests that await a Locate.

    @property
    def reachable(self) -> list[RemoteNode]:
        """The nodes that players can be sent to. While the store fails, a stale list would bounce them."""
        return [] if self._parts.persistence.is_failing else self.others

    def check_space(self, client: Client) -> None:
        """Let anyone log in, since their seat may be on another node. Each request checks for space."""

    def request(self, client: Client, request: Destination) -> None:
        """Handle a request, or first ask the store where it belongs. A client has one lookup at a time."""
        job = self._locate_job(client, request)
        if client.connection in self.waiting:
            self.waiting[client.connection] = request
        elif job is None:
            self._handle_here(client, request)
        elif self._parts.persistence.is_failing:  # A database that hangs would keep the player waiting.
            self._follow(client, request, job, None)
        else:
            self.waiting[client.connection] = request
            self._parts.context.store.submit(job)

    def cancel(self, client: Client) -> None:
        """Forget a request that has not been handled yet."""
        if client.connection in self.waiting:
            self.waiting[client.connection] = None

    def _locate_job(self, client: Client, request: Destination) -> Locate | None:
        """Give the lookup that a request needs, or None if this node can decide alone."""
        if isinstance(request, Host):
            return self._locate_host(client, request)
        location, code = self._parts.registry.location(client.key), code_of(request)
        key = None if location.is_held else client.key
        code = None if not code or self._parts.registry.get(code) else code
        if not (key or code) or (location.room is not None and location.room.status is RoomStatus.PLAYING):
            return None
        opens = bool(code) and isinstance(request, Join) and request.options is not None
        claims = opens and self._parts.registry.space() > 0 and not self._parts.clients.is_full
        lease = self._parts.persistence.lease
        return Locate(client.connection, lease, key, code, claims, isinstance(request, Resume))

    def _locate_host(self, client: Client, request: Host) -> Locate | None:
        """Give the lookup for a host's party, unless the party is on this node."""
        host = self._parts.context.limits.host_key_for(request, client.key)
        job = Locate(client.connection, self._parts.persistence.lease, host, None, False, is_resuming=True)
        return None if self._parts.registry.hosts.party_of(host) else job

    def located(self, job: Locate, url: str | None) -> None:
        """Act on the store's answer, unless a different lookup is needed by now."""
        if job.claims and job.code:  # The next checkpoint releases the code if no room uses it.
            self._parts.registry.mark_changed(job.code)
        request = self.waiting.pop(job.connection)
        client = self._parts.clients.by_connection.get(job.connection)
        if request is None or client is None:
            return
        with self._parts.faults.guard(client):
            if self._locate_job(client, request) == job:
                self._follow(client, request, job, url)
            else:
                self.request(client, request)

    def _follow(self, client: Client, request: Destination, job: Locate, url: str | None) -> None:
        """Send a player to the URL that was found. An empty URL means this node; None means a failure."""
        if url:
            self._redirect(client, url, request)
        elif url is None and isinstance(request, Resume | Host):
            raise DisconnectError(ErrorCode.LOOKUP_FAILED)  # Its client will try each node in turn.
        elif url is None and self.others and job.code:
            raise RefusalError(ErrorCode.LOOKUP_FAILED)
        else:
            self._handle_here(client, request)

    def _handle_here(self, client: Client, request: Destination) -> None:
        """Handle a request here, unless this node is full, or only another node has a match to watch."""
        has_nothing_to_watch = request == Watch() and not self._parts.matchmaker.first_live_code(client)
        if has_nothing_to_watch and self._watch_elsewhere(client):
            return
        try:
            if self._parts.registry.location(client.key) is NOWHERE and not isinstance(request, Resume):
                self._parts.auth.check_space(client)
            self._parts.matchmaker.request(client, request)
        except RefusalError as refusal:
            node, code = self._emptiest(needs_room=isinstance(request, Join)), code_of(request)
            is_here = code is not None and self._parts.registry.get(code) is not None
            if node is None or is_here or refusal.problem.code not in NO_SPACE_HERE:
                raise
            self._redirect(client, node.lease.url, request)

    def _emptiest(self, needs_room: bool) -> RemoteNode | None:
        """Give the node that has the fewest players and can take another player."""
        fit = (node for node in self.reachable if node.status.takes_players)
        fit = (node for node in fit if node.status.has_space or not needs_room)
        return min(fit, key=lambda node: node.status.crowd, default=None)

    def _watch_elsewhere(self, client: Client) -> bool:
        """Send a spectator to a public match on another node, and tell whether there was one."""
        for node in self.reachable:
            for live in (live for live in node.status.live if client.can_play(live.settings)):
                self._redirect(client, node.lease.url, Watch(live.code))
                return True
        return False

    def pair_waiting(self) -> None:
        """Send a player who waits for a quick match to a waiting room on another node."""
        own_name, can_stay = self._parts.persistence.lease.node, not self._parts.clients.is_full
        targets = {
            (vacancy.settings, vacancy.best_of): node.lease.url
            for node in self.reachable
            for vacancy, is_quick in node.status.vacancies
            # If both players could move, the player on the node with the later name moves.
            if node.status.takes_players
            and not vacancy.rounds
            and not (is_quick and can_stay and node.lease.node > own_name)
        }
        for room, client in list(self._parts.registry.waiting.items()) if targets else ():
            best_of = room.series.best_of
            if room.visibility is Visibility.QUICK and (url := targets.pop((room.settings, best_of), None)):
                self._redirect(client, url, Join(options_for(room.settings), best_of=best_of))

    def _redirect(self, client: Client, url: str, request: Destination) -> None:
        """Tell a player which node to ask, and disconnect them."""
        self._parts.registry.leave_all(client)
        client.send(Redirect(url, request))
        self._parts.clients.disconnect(client, problem(ErrorCode.REDIRECTED))
