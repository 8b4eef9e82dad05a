"""The services that every part of the core is given."""

from collections.abc import Callable
from typing import NamedTuple

from fruitflip_server.core.clock import Clock
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.effects import Outbox
from fruitflip_server.core.limits import Limits
from fruitflip_server.core.store_jobs import StoreJobs


class Context(NamedTuple):
    """Time, output, randomness, limits and the default deck. None of these knows of rooms or players."""

    clock: Clock
    """The current tick, and the alarms."""
    outbox: Outbox
    """Collects the effects that the core asks for."""
    store: StoreJobs
    """Takes jobs for the store."""
    entropy: Callable[[int], bytes]
    """Gives a number of secret random bytes. A simulation seeds this, so that it can be repeated."""
    limits: Limits
    """The limits from the config."""
    has_store: bool
    """Whether results are stored. If not, no match is rated."""
    deck: PlayableDeck
    """The deck of every room that has no deck of its own. It may have no pairs."""
