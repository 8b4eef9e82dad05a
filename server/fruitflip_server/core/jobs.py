"""What the core asks of the store. It never waits: each answer comes back later, as an event."""

from typing import NamedTuple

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


Job = SaveResult | LookUp
Answer = Saved | Page | None  # None if the job failed, or found nothing.
