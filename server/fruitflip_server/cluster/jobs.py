"""The store job that only a node has, and the answer that only a node's checkpoint gets."""

from typing import NamedTuple

from fruitflip_server.core.effects import StoreJob
from fruitflip_server.core.lobby.lists import NodeStatus
from fruitflip_server.core.persistence.jobs import Lease, Recovered


class Locate(StoreJob, frozen=True):
    """Find the other node that has a key's seat, or else a code. The answer is its URL, or empty for none."""

    connection: int
    """The connection that asked."""
    lease: Lease
    """This node's lease. While a room is moving, the answer is this node's URL, so the player asks again."""
    key: bytes | None
    """The player's key; None if the player has a seat or a party on this node."""
    code: str | None
    """The code that was asked for; None if there was no code, or its room is on this node."""
    claims: bool
    """Whether to take the code, if no node has it."""
    is_resuming: bool = False
    """Whether the player wants only their old seat, and so will wait long for a node to take it over."""
    is_interactive = True


class RemoteNode(NamedTuple):
    """Another node that has recently renewed its lease."""

    lease: Lease
    """The node's lease, which has its URL."""
    status: NodeStatus
    """The node's part of the lobby."""


class CheckpointResult(NamedTuple):
    """What the store found while it wrote a node's checkpoint."""

    lease_lost: bool = False
    """Whether the lease had run out. If so, nothing was written."""
    lost: frozenset[str] = frozenset()
    """The codes that turned out to belong to another node."""
    recovered: tuple[Recovered, ...] = ()
    """The rooms and parties that this node has taken over."""
    others: list[RemoteNode] | None = None
    """The other nodes; None if they were not read."""
    bans: dict[bytes, str] | None = None
    """The bans; None if they were not read."""
