"""Reconnecting, with exponential back-off and jitter."""

from collections import deque
from math import inf
from random import Random

from fruitflip_client.session.events import Connect, Disconnect, Effect, Write
from fruitflip_client.session.server_list import ServerList
from fruitflip_shared.protocol.constants import STALE_SECONDS

FIRST_RETRY_SECONDS = 0.1
MAX_RETRY_SECONDS = 2.0
RETRY_JITTER = 0.5  # Each wait is up to this share shorter, so that a crowd does not return in step.


class Reconnector:
    """The state of the connection, and the effects that the network has yet to carry out."""

    def __init__(self, random: Random, now: float) -> None:
        """Create a reconnector whose first attempt is due at once."""
        self.attempt = 0  # The number of the present connection. Older connections' events are ignored.
        self.servers = ServerList()  # Where to connect.
        self.heard_at = now  # When the last event came, or the attempt began.
        self.sent_at = now  # When the last message was written.
        self._effects: deque[Effect] = deque()  # What the network has yet to do.
        self._random = random  # For the jitter.
        self._connect_at: float | None = now  # When to try next; None while connected or connecting.
        self._wait = FIRST_RETRY_SECONDS  # The seconds to wait after the next failure.
        self._give_up_at = inf  # When to stop trying.

    def silence(self, now: float) -> float:
        """Give the seconds for which the connection has been silent; 0 between attempts."""
        return now - self.heard_at if self._connect_at is None else 0

    def take_effects(self) -> list[Effect]:
        """Hand over the effects, in order."""
        return [self._effects.popleft() for _ in range(len(self._effects))]

    def poll(self, now: float) -> None:
        """Connect, if it is time."""
        if self._connect_at is not None and now >= self._connect_at:
            self.attempt += 1
            self._connect_at, self.heard_at = None, now
            self._effects.append(Connect(self.attempt, self.servers.address))

    def write(self, data: bytes, now: float) -> None:
        """Send a message."""
        self.sent_at = now
        self._effects.append(Write(data))

    def succeeded(self) -> None:
        """Reset the back-off, since a request has been granted. Merely connecting does not count."""
        self._wait, self._give_up_at = FIRST_RETRY_SECONDS, inf

    def disconnect(self) -> None:
        """Abandon the connection, and ignore whatever still comes from it."""
        self.attempt += 1
        self._effects.append(Disconnect())

    def retry(self, now: float) -> bool:
        """Plan another attempt, and tell whether it is still worth making."""
        self._give_up_at = min(self._give_up_at, now + STALE_SECONDS)
        self._connect_at = now + self._wait * (1 - RETRY_JITTER * self._random.random())
        self._wait = min(2 * self._wait, MAX_RETRY_SECONDS)
        return now < self._give_up_at
