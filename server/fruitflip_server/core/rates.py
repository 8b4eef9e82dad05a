"""How often a connection or an address may do things."""

from typing import NamedTuple

from fruitflip_shared.game.ticks import TICKS_PER_SECOND


class Rate(NamedTuple):
    """How often something may be done."""

    per_second: float
    """In the long run."""
    burst: int
    """At once, after a rest."""


MESSAGES = Rate(60, 200)  # For a connection. A player sends about 12 at most.
REQUESTS = Rate(10, 300)  # For an address: to join or watch. It bounds the rooms that one can hold.
GUESSES = Rate(1, 150)  # For an address: codes that name nothing.


class TokenBucket:
    """A token bucket."""

    __slots__ = ("_filled_at", "_rate", "_tokens")

    def __init__(self, rate: Rate, now: int) -> None:
        """Start full."""
        self._rate = rate  # How it fills.
        self._tokens: float = rate.burst  # When last filled.
        self._filled_at = now  # The tick of that.

    def level(self, now: int) -> float:
        """Give the tokens that are in it."""
        earned = (now - self._filled_at) * self._rate.per_second / TICKS_PER_SECOND
        return min(self._rate.burst, self._tokens + earned)

    def is_full(self, now: int) -> bool:
        """Tell whether it is as good as new."""
        return self.level(now) >= self._rate.burst

    def take(self, now: int) -> bool:
        """Take a token, if there is one."""
        tokens, self._filled_at = self.level(now), now
        self._tokens = tokens - 1 if tokens >= 1 else tokens
        return tokens >= 1
