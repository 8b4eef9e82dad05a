"""The other nodes that share this server's PostgreSQL. To the core they are a list to send players to."""

from collections.abc import Callable
from typing import NamedTuple

from fruitflip_shared.names import Player
from fruitflip_shared.protocol.listings import LiveMatch, Vacancy
from fruitflip_shared.protocol.server_messages import MAX_NODES, Nodes
from fruitflip_shared.record import Record

NODE_ID_BYTES = 8


class Lease(NamedTuple):
    """Under which a node writes. Once one has run out it is never good again, and the node takes another."""

    node: str
    """Its random name; empty for a server that has its database to itself, and so needs no lease."""
    url: str
    """How players dial the node."""


NO_LEASE = Lease("", "")


class NodeStatus(Record, frozen=True, tag="bulletin 1"):
    """What a node tells the others of itself. Every list is cut short, so its size is bounded."""

    crowd: int
    """How many players are connected."""
    people: tuple[tuple[bytes, Player], ...]
    """The first of them, with their keys."""
    vacancies: tuple[tuple[Vacancy, bool], ...]
    """Each with whether its player would move to another room."""
    live: tuple[LiveMatch, ...]
    """Public matches."""
    takes_players: bool
    """Whether a newcomer would be let in."""
    has_space: bool
    """Whether they could open a room."""


class RemoteNode(NamedTuple):
    """Another node that has lately renewed its lease."""

    lease: Lease
    """Which."""
    bulletin: NodeStatus
    """Its latest."""


class Cluster:
    """This node's lease, and the others as they were last read."""

    def __init__(self, url: str, entropy: Callable[[int], bytes]) -> None:
        """With no URL, be a server that is alone."""
        self.is_on = bool(url)  # Whether there can be other nodes.
        self.lease = Lease(entropy(NODE_ID_BYTES).hex(), url) if url else NO_LEASE  # The present one.
        self.neighbours: list[RemoteNode] = []  # In order of name.
        self.is_cut_off = False  # Whether the store is failing, so that the list is out of date.
        self._entropy = entropy  # For the name of a new lease.

    def take_new_lease(self) -> None:
        """Start afresh, after the last has run out."""
        self.lease = self.lease._replace(node=self._entropy(NODE_ID_BYTES).hex())

    @property
    def reachable(self) -> list[RemoteNode]:
        """The nodes that players can be sent to. Old news would only send them to and fro."""
        return [] if self.is_cut_off else self.neighbours

    @property
    def bulletins(self) -> list[NodeStatus]:
        """Of the other nodes."""
        return [one.bulletin for one in self.reachable]

    def nodes(self) -> Nodes:
        """Give what clients are told of them."""
        return Nodes(tuple(one.lease.url for one in self.neighbours[:MAX_NODES]))

    def emptiest(self, needs_space: bool) -> RemoteNode | None:
        """Give the node with the fewest players among those that can take one more."""
        fit = (
            one
            for one in self.reachable
            if one.bulletin.takes_players and one.bulletin.has_space >= needs_space
        )
        return min(fit, key=lambda one: one.bulletin.crowd, default=None)
