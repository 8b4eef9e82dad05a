"""The place where a cluster joins the core. A single server uses only `SingleNode`."""

from collections.abc import Iterable, Sized

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.effects import StoreJob
from fruitflip_server.core.parts import CoreParts
from fruitflip_server.core.persistence.jobs import Checkpoint
from fruitflip_shared.protocol.client_messages import Destination


class SingleNode:
    """A server that is alone, and so handles every request itself. `ClusterNode` overrides each method."""

    def __init__(self, parts: CoreParts) -> None:
        """Create a node that knows of no other nodes."""
        self._parts = parts  # The rest of the core.
        self.others: Sized = ()  # The other nodes.
        self.known_urls: Iterable[str] = ()  # The URLs of the other nodes, even of nodes that have gone.

    def check_space(self, client: Client) -> None:
        """Refuse a newcomer's login if the server is full."""
        self._parts.auth.check_space(client)

    def greet(self, client: Client) -> None:
        """Tell a player who has logged in about the other nodes."""

    def request(self, client: Client, request: Destination) -> None:
        """Handle a request to join, watch, browse or resume."""
        self._parts.matchmaker.request(client, request)

    def cancel(self, client: Client) -> None:
        """Forget a client's request that has not been handled yet."""

    def pair_waiting(self) -> None:
        """Pair the players who wait here with players who wait on other nodes."""

    def add_report(self, checkpoint: Checkpoint) -> Checkpoint:
        """Add to a checkpoint what the other nodes are to be told."""
        return checkpoint

    def answered(self, job: StoreJob, answer: object) -> None:
        """Act on what the store says about the other nodes."""
