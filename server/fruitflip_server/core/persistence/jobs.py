"""The store jobs of this layer, and their answers. A job that fails is answered with None."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.effects import StoreJob
from fruitflip_server.core.lobby.lists import NodeStatus
from fruitflip_server.core.persistence.records import InputBatch, RoomOrPartyRecord
from fruitflip_shared.game.log import Log, replay
from fruitflip_shared.game.match import Match
from fruitflip_shared.protocol.client_messages import Query
from fruitflip_shared.replay import Replay


class Lease(NamedTuple):
    """A node's right to write to a shared database: its fencing token.

    A lease that has run out never becomes valid again.
    """

    node: str
    """The node's random name."""
    url: str
    """Where players connect to the node."""


NO_LEASE = Lease("", "")  # For a server that has its database to itself.


class Circumstances(NamedTuple):
    """What the store must know of a match that its replay does not say."""

    readers: tuple[bytes, ...] | None
    """The only keys that may ask for its replay. None if the match was public."""
    is_ranked: bool
    """Whether it may change a rating or a best score."""
    party_names: tuple[tuple[bytes, str], ...] = ()
    """Each key, with each name that a party has for it. They are stored so that they can be forgotten."""

    @property
    def is_public(self) -> bool:
        """Whether anyone may learn of the match, and so of its players."""
        return self.readers is None


class SaveResult(StoreJob, frozen=True):
    """Store a finished match, and update the ratings and histories. It is answered with Saved."""

    replay: Replay
    """The match."""
    file: bytes
    """The match's replay file."""
    keys: tuple[bytes | None, ...]
    """For each seat, its person's key; None for a bot."""
    circumstances: Circumstances
    """Who may know of it, and whether it counts."""
    lease: Lease = NO_LEASE
    """The lease under which the match was played."""


class LookUp(StoreJob, frozen=True):
    """Read a leaderboard, a page of history or a replay. It is answered with a Page, or a Problem."""

    connection: int
    """The connection that asked."""
    key: bytes
    """The key of the player who asked."""
    query: Query
    """What the player asked for."""
    features: frozenset[str] = frozenset()
    """The features that the player's client has declared."""
    is_interactive = True


class LoadRatings(StoreJob, frozen=True):
    """Read some people's ratings. It is answered with a tuple of Rating for each key."""

    keys: tuple[bytes, ...]
    """The keys of the people."""


class LoadRivalries(StoreJob, frozen=True):
    """Read some people's records against each other. It is answered with a Rivalry for each pair of keys."""

    pairs: tuple[tuple[bytes, ...], ...]
    """The keys of two people at a time. The record is that of the first."""


class Checkpoint(StoreJob, frozen=True):
    """Store all that has changed in every room, in one write. Any answer but None means success."""

    lease: Lease
    """The lease that this write renews."""
    records: dict[str, RoomOrPartyRecord | None]
    """The changed rooms and parties, by code. None means that one has closed."""
    batches: list[InputBatch]
    """The new inputs of each live match."""
    is_whole: bool = False
    """Whether the batches hold every log from its start, and so replace all the earlier batches."""
    follows_failure: bool = False
    """Whether the last checkpoint failed, so that `records` holds every room and party open here.

    Any other record under this lease was taken over by a checkpoint whose answer was lost.
    """
    is_last: bool = False
    """Whether the server is stopping. It gives up its lease, so that other nodes take over at once."""
    status: NodeStatus | None = None
    """This node's status, for the other nodes. If it is given, their statuses are read too."""
    quota: int = 0
    """How many rooms may be taken over from a node that has gone."""


@dataclass
class Recovered:
    """A room or a party, as the store has it from a server that has gone."""

    record: RoomOrPartyRecord
    """The record as it was last written."""
    log: Log | None
    """The log of a room's match, as far as it was stored."""
    result: Replay | None
    """That match's result, if it was stored."""
    age_seconds: float
    """The time since the record or its inputs were last stored."""
    deck: PlayableDeck | None = None
    """The uploaded deck that the record names, if the store still has it."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    """The uploaded pictures on the cards of the room's match."""
    proposed_deck: PlayableDeck | None = None
    """The uploaded deck that the room's open proposal names, if the store still has it."""

    @cached_property
    def match(self) -> Match | None:
        """The match that results from the log. It is cached, so that it can be worked out off the tick."""
        return None if self.log is None else replay(self.log)
