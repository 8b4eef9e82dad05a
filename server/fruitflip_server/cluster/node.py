"""This server as one node among several: its lease, the other nodes, and taking over their rooms."""

import logging
from collections import deque

from msgspec.structs import replace

from fruitflip_server.cluster.jobs import CheckpointResult, Locate
from fruitflip_server.cluster.router import RoutingNode
from fruitflip_server.core.clients.connections import Client, broadcast
from fruitflip_server.core.effects import StoreJob
from fruitflip_server.core.parts import CoreParts
from fruitflip_server.core.persistence.jobs import Checkpoint, Lease
from fruitflip_shared.errors import ErrorCode, problem
from fruitflip_shared.protocol.server_messages import MAX_NODES, Nodes

NODE_ID_BYTES = 8
MAX_KNOWN_URLS = 64
TAKEOVER_LOAD = 0.95  # The highest load at which rooms are taken over. `max_rooms` does not apply.
TAKEOVER_SURE_ROOMS = 750  # This many rooms are taken over at any load, since reconnecting inflates the load.
TAKEOVER_ROOMS = 100  # Per checkpoint, so that a dead node's rooms are shared among the others.

logger = logging.getLogger(__name__)


class ClusterNode(RoutingNode):
    """A server that shares its database with other servers."""

    def __init__(self, url: str, parts: CoreParts) -> None:
        """Create a node with a new lease. Other nodes send players to it at the URL."""
        super().__init__(parts)
        self._url = url  # Where players connect to this node.
        self._take_new_lease()
        self.known_urls: deque[str] = deque(maxlen=MAX_KNOWN_URLS)  # Even of nodes that have gone.

    def _take_new_lease(self) -> None:
        """Write to the store under a new lease from now on. The lease has a random name."""
        self._parts.persistence.lease = Lease(self._parts.context.entropy(NODE_ID_BYTES).hex(), self._url)

    def greet(self, client: Client) -> None:
        """Tell a player where to go if this node fails."""
        client.send(self._urls())

    def _urls(self) -> Nodes:
        """Give the other nodes' addresses."""
        return Nodes(tuple(node.lease.url for node in self.others[:MAX_NODES]))

    def add_report(self, checkpoint: Checkpoint) -> Checkpoint:
        """Add this node's part of the lobby, and how many rooms it can take over."""
        rooms = len(self._parts.registry.rooms)
        spare = self._parts.registry.capacity.within_load(rooms, TAKEOVER_LOAD, TAKEOVER_SURE_ROOMS)
        quota = 0 if checkpoint.is_last else min(TAKEOVER_ROOMS, spare)
        return replace(checkpoint, status=self._parts.lobby.status(), quota=quota)

    def answered(self, job: StoreJob, answer: object) -> None:
        """Act on a room that was located, or on what a checkpoint read."""
        if isinstance(job, Locate):
            self.located(job, answer if isinstance(answer, str) else None)
        elif isinstance(job, Checkpoint):
            if isinstance(answer, CheckpointResult):
                self._take_over(answer)
                self._update_others(answer)
            self._parts.lobby.other_nodes = [node.status for node in self.reachable]

    def _take_over(self, result: CheckpointResult) -> None:
        """Give up the rooms that now belong to another node, and open the rooms that were taken over."""
        lost, registry = result.lost, self._parts.registry
        if result.lease_lost:
            logger.error("this node's lease ran out, so its rooms have gone to the others")
            lost = frozenset([*registry.rooms, *registry.parties])
            self._take_new_lease()
        self._give_up(sorted(lost))
        self._parts.persistence.recover(result.recovered)
        if result.recovered or result.lease_lost:
            self._parts.persistence.checkpointer.hurry()

    def _give_up(self, codes: list[str]) -> None:
        """Close some rooms and parties. Their players and spectators reconnect, and find them elsewhere."""
        why = problem(ErrorCode.ROOM_MOVED)
        for room in filter(None, map(self._parts.registry.rooms.get, codes)):
            for spectator in list(room.viewers.spectators):
                self._parts.clients.disconnect(spectator, why)
            self._parts.matchmaker.abort(room, why)
        for party in filter(None, map(self._parts.registry.parties.get, codes)):
            self._parts.matchmaker.abort(party, why)

    def _update_others(self, result: CheckpointResult) -> None:
        """Take the shared bans and the list of nodes. Tell every player if the list has changed."""
        if result.bans is not None:
            self._parts.auth.set_bans(result.bans)
        before, self.others = self._urls(), self.others if result.others is None else result.others
        if (urls := self._urls()) != before:
            logger.info("the other nodes are: %s", ", ".join(urls.urls) or "none")
            self.known_urls.extend([url for url in urls.urls if url not in self.known_urls])
            broadcast(self._parts.context.outbox, self._parts.clients.by_key.values(), urls)
