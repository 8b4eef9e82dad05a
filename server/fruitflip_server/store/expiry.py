"""How long a host's decks and reports are kept."""

from fruitflip_server.core.library_jobs import Keeper

SECONDS_PER_DAY = 24 * 60 * 60
KEPT_DAYS = 400  # Long enough for the same lesson in the next school year.


def expiry_for(host: Keeper, now: float) -> float | None:
    """Give the time at which something that a host has just used is deleted. None means never."""
    return now + KEPT_DAYS * SECONDS_PER_DAY if host.expires else None
