"""What the core asks of the store. It never waits: each answer comes back later, as an event."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fruitflip_server.core.nodes import NO_LEASE, Lease, NodeStatus, RemoteNode
from fruitflip_server.core.records import InputBatch, RoomOrPartyRecord
from fruitflip_shared.game.log import Log, replay
from fruitflip_shared.game.match import Match
from fruitflip_shared.protocol.client_messages import Query
from fruitflip_shared.protocol.listings import Page
from fruitflip_shared.protocol.server_messages import Saved
from fruitflip_shared.replay import Replay


class SaveResult(NamedTuple):
    """Keep a finished match, and update whatever follows from it. It is answered with Saved."""

    replay: Replay
    """The match."""
    file: bytes
    """The same, as its file."""
    keys: tuple[bytes | None, ...]
    """For each seat, its person's key; None for a bot, whose key is thrown away."""
    lease: Lease = NO_LEASE
    """That it was played under."""


class LookUp(NamedTuple):
    """Read a page for a player."""

    connection: int
    """Who asked."""
    key: bytes
    """Their key."""
    query: Query
    """What for."""


class Locate(NamedTuple):
    """Find which other node has a key's place, or else a code. It is answered with a URL, empty for none."""

    connection: int
    """Who asked."""
    lease: Lease
    """Ours. Its URL is the answer while the place is between two nodes, so that the player asks again."""
    key: bytes | None
    """None if it has a place here."""
    code: str | None
    """None if none was named, or it is here."""
    claims: bool
    """Whether to take the code, if it is free."""
    is_resuming: bool = False
    """Whether they want nothing but their old place, and so will wait long for a node to take it over."""


class Checkpoint(NamedTuple):
    """Keep all that has changed in every room, in one write. It is answered with Synced."""

    lease: Lease
    """Which this renews."""
    places: dict[str, RoomOrPartyRecord | None]
    """By code; None for one that has closed."""
    moves: list[InputBatch]
    """For every live match."""
    is_whole: bool = False
    """Whether those hold every log from its start, and so replace all the earlier ones."""
    follows_failure: bool = False
    """Whether `places` holds every one that we know of. Any other of ours came in an answer that was lost."""
    bulletin: NodeStatus | None = None
    """With one, the other nodes' are read too."""
    quota: int = 0
    """How many rooms may be taken over from a node that has gone."""
    is_last: bool = False
    """Whether to give up the lease, so that the others take over at once."""


@dataclass
class Recovered:
    """A room or a party, as the store has it from a server that has gone."""

    kept: RoomOrPartyRecord
    """Its record."""
    log: Log | None
    """Of a room's match, as far as that was stored."""
    result: Replay | None
    """That match's result, if it was stored."""
    age_seconds: float
    """Since anything of it was last stored."""

    @cached_property
    def match(self) -> Match | None:
        """The log, played through. The store's thread asks first, so that the tick need not wait for it."""
        return None if self.log is None else replay(self.log)


class CheckpointResult(NamedTuple):
    """What the store found while it wrote a checkpoint."""

    lease_lost: bool = False
    """Whether the lease had run out. Then nothing was written."""
    lost: frozenset[str] = frozenset()
    """Codes that turned out to be another node's."""
    survivors: tuple[Recovered, ...] = ()
    """Rooms and parties that are now ours."""
    neighbours: list[RemoteNode] | None = None
    """None if they were not read."""
    bans: dict[bytes, str] | None = None
    """Likewise."""


Job = SaveResult | LookUp | Locate | Checkpoint
Answer = Saved | Page | str | CheckpointResult | None  # None if the job failed, or found nothing.
