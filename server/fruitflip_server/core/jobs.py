"""What the core asks of the store. It never waits: each answer comes back later, as an event."""

from typing import Literal, NamedTuple

from fruitflip_server.core.kept import Kept
from fruitflip_shared.inputs import Input
from fruitflip_shared.log import Log
from fruitflip_shared.protocol.downward import Saved
from fruitflip_shared.protocol.listings import Page
from fruitflip_shared.protocol.upward import Query
from fruitflip_shared.replay import Replay


class SaveResult(NamedTuple):
    """Keep a finished match, and update whatever follows from it. It is answered with Saved."""

    replay: Replay
    """The match."""
    file: bytes
    """The same, as its file."""
    keys: tuple[bytes | None, ...]
    """For each seat, its person's key; None for a bot, whose key is thrown away."""


class LookUp(NamedTuple):
    """Read a page for a player."""

    connection: int
    """Who asked."""
    key: bytes
    """Their key."""
    query: Query
    """What for."""


class Moves(NamedTuple):
    """The next stretch of a live match's log."""

    code: str
    """Its room."""
    match_id: str
    """The match."""
    ticks: int
    """How far it has run."""
    first: int
    """The place in the log of the first of these inputs."""
    inputs: tuple[tuple[int, Input], ...]
    """Each with its tick."""


class Checkpoint(NamedTuple):
    """Keep all that has changed in every room, in one write. It is answered with True."""

    places: dict[str, Kept | None]
    """By code; None for one that has closed."""
    moves: list[Moves]
    """For every live match."""


class Survivor(NamedTuple):
    """A room or a party, as the store has it after a restart."""

    kept: Kept
    """Its record."""
    log: Log | None
    """Of a room's match, as far as that was stored."""
    result: Replay | None
    """That match's result, if it was stored."""
    age_seconds: float
    """Since anything of it was last stored."""


Job = SaveResult | LookUp | Checkpoint
Answer = Saved | Page | Literal[True] | None  # None if the job failed, or found nothing.
