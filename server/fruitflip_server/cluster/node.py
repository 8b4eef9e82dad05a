"""This server as one node among several: its lease, the other nodes, and taking over their rooms."""

import logging
from collections import deque

from msgspec.structs import replace

from fruitflip_server.cluster.router import ClusterRouter, Locate, NodeView
from fruitflip_server.core.clients.connections import Client, Clients, broadcast
from fruitflip_server.core.clients.login import Authenticator
from fruitflip_server.core.context import Context
from fruitflip_server.core.lobby.lists import Lobby
from fruitflip_server.core.lobby.matchmaker import Matchmaker
from fruitflip_server.core.persistence.jobs import NO_LEASE, Checkpoint, CheckpointResult, Lease, RemoteNode
from fruitflip_server.core.persistence.layer import NoPersistence
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_shared.errors import ErrorCode, problem
from fruitflip_shared.protocol.client_messages import Destination
from fruitflip_shared.protocol.server_messages import MAX_NODES, Nodes

NODE_ID_BYTES = 8
MAX_KNOWN_URLS = 64
TAKEOVER_LOAD = 0.95  # The load limit for takeovers. It is high, and `max_rooms` does not apply.
TAKEOVER_SURE_ROOMS = 750  # So many are taken at any load, which reconnecting players inflate.
TAKEOVER_ROOMS = 100  # At a time, so that the rooms of a node that has gone are shared among the others.

logger = logging.getLogger(__name__)


class SingleNode:
    """The layer for a server that is alone: it handles every request itself.

    Its methods say what `ClusterNode` does.
    """

    def __init__(
        self,
        context: Context,
        clients: Clients,
        registry: RoomRegistry,
        auth: Authenticator,
        lobby: Lobby,
        matchmaker: Matchmaker,
        persistence: NoPersistence,
    ) -> None:
        """Keep the layers below."""
        self._context, self._clients, self._auth = context, clients, auth  # Services and connections.
        self._registry, self._lobby, self._matchmaker = registry, lobby, matchmaker  # The rooms.
        self._persistence = persistence  # Reopens the rooms that are taken over.
        self.lease = self._new_lease()  # Under which it writes to the store.
        self.others: list[RemoteNode] = []  # The other nodes, as last read.
        self.known_urls: deque[str] = deque(maxlen=MAX_KNOWN_URLS)  # Theirs, even after they have gone.
        # Finds rooms on them.
        self.router = ClusterRouter(context, clients, registry, auth, matchmaker, self._view)

    def _new_lease(self) -> Lease:
        """Make a lease, if this server needs one."""
        url = self._context.limits.node_url
        return Lease(self._context.entropy(NODE_ID_BYTES).hex(), url) if url else NO_LEASE

    def _view(self) -> NodeView:
        """Give what is known of the cluster now."""
        return NodeView(self.lease, self.others, self._persistence.is_failing)

    def check_space(self, client: Client) -> None:
        """Refuse a newcomer's login if the server is full."""
        self._auth.check_space(client)

    def greet(self, client: Client) -> None:
        """Tell a player who has logged in of the other nodes."""

    def request(self, client: Client, request: Destination) -> None:
        """Handle a request, on whichever node it belongs."""
        self._matchmaker.request(client, request)

    def add_report(self, checkpoint: Checkpoint) -> Checkpoint:
        """Add to a checkpoint what the other nodes are to be told."""
        return checkpoint

    def answered(self, job: Checkpoint | Locate, answer: object) -> None:
        """Act on what the store says of the other nodes."""


class ClusterNode(SingleNode):
    """The layer for a server that shares its database."""

    def check_space(self, client: Client) -> None:
        """Let anyone log in, since their seat may be on another node. The router checks for space."""

    def greet(self, client: Client) -> None:
        """Tell a player where to go if this node fails."""
        client.send(self._urls())

    def _urls(self) -> Nodes:
        """Give the other nodes' addresses."""
        return Nodes(tuple(node.lease.url for node in self.others[:MAX_NODES]))

    def request(self, client: Client, request: Destination) -> None:
        """Have the router find the node that a request belongs on."""
        self.router.request(client, request)

    def add_report(self, checkpoint: Checkpoint) -> Checkpoint:
        """Add this node's part of the lobby, and how many rooms it can take over."""
        rooms = len(self._registry.rooms)
        spare = self._registry.capacity.within_load(rooms, TAKEOVER_LOAD, TAKEOVER_SURE_ROOMS)
        quota = 0 if checkpoint.is_last else min(TAKEOVER_ROOMS, spare)
        return replace(checkpoint, status=self._lobby.status(), quota=quota)

    def answered(self, job: Checkpoint | Locate, answer: object) -> None:
        """Act on a room that was located, or on what a checkpoint read."""
        if isinstance(job, Locate):
            self.router.answered(job, answer if isinstance(answer, str) else None)
            return
        if isinstance(answer, CheckpointResult):
            self._take_over(answer)
            self._update_others(answer)
        self._lobby.show_other_nodes([node.status for node in self._view().reachable])

    def _take_over(self, result: CheckpointResult) -> None:
        """Give up the rooms that are another node's now, and open those that have become ours."""
        lost = result.lost
        if result.lease_lost:
            logger.error("this node's lease ran out, so its rooms have gone to the others")
            lost, self.lease = frozenset([*self._registry.rooms, *self._registry.parties]), self._new_lease()
        self._give_up(sorted(lost))
        self._persistence.recover(result.recovered, self.lease)
        if result.recovered or result.lease_lost:
            self._persistence.checkpointer.hurry()

    def _give_up(self, codes: list[str]) -> None:
        """Close rooms and parties, and have their players and spectators reconnect to find them."""
        why = problem(ErrorCode.ROOM_MOVED)
        for room in filter(None, map(self._registry.rooms.get, codes)):
            for spectator in list(room.spectators):
                self._clients.disconnect(spectator, why)
            self._matchmaker.abort(room, why)
        for party in filter(None, map(self._registry.parties.get, codes)):
            self._matchmaker.abort(party, why)

    def _update_others(self, result: CheckpointResult) -> None:
        """Keep the shared bans and the list of nodes, and tell every player if that has changed."""
        if result.bans is not None:
            self._auth.set_bans(result.bans)
        before, self.others = self._urls(), self.others if result.others is None else result.others
        if (urls := self._urls()) != before:
            logger.info("the other nodes are: %s", ", ".join(urls.urls) or "none")
            self.known_urls.extend([url for url in urls.urls if url not in self.known_urls])
            broadcast(self._context.outbox, self._clients.by_key.values(), urls)
