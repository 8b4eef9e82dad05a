"""Keeping a line open: noticing silence, and dialling again with back-off and jitter."""

from math import inf
from random import Random

from fruitflip_client.session.events import Connect, Disconnect, Effect, Write
from fruitflip_client.session.server_list import ServerList
from fruitflip_shared.protocol.constants import STALE_SECONDS

FIRST_RETRY_SECONDS = 0.1
MAX_RETRY_SECONDS = 2.0
RETRY_JITTER = 0.5  # Each wait is up to this share shorter, so that a crowd does not return in step.


class Reconnector:
    """The state of the line, and the orders for the network."""

    def __init__(self, random: Random, now: float) -> None:
        """Dial at once."""
        self.line = 0  # The number of the present attempt. Events of any other are stale.
        self.orders: list[Effect] = []  # Not yet taken.
        self.route = ServerList()  # Where to dial.
        self.heard_at = now  # When the line last showed life, or was dialled.
        self.spoke_at = now  # When the last message was written.
        self._random = random  # For the jitter.
        self._dial_at: float | None = now  # When to dial next; None while a line is open or on its way.
        self._wait = FIRST_RETRY_SECONDS  # Before the next attempt.
        self._give_up_at = inf  # When a line that is down is given up for lost.

    @property
    def is_idle(self) -> bool:
        """Whether it is waiting between attempts."""
        return self._dial_at is not None

    def poll(self, now: float) -> None:
        """Dial, if it is time."""
        if self._dial_at is not None and now >= self._dial_at:
            self.line += 1
            self._dial_at, self.heard_at = None, now
            self.orders.append(Connect(self.line, self.route.address))

    def write(self, data: bytes, now: float) -> None:
        """Send a message."""
        self.spoke_at = now
        self.orders.append(Write(data))

    def succeeded(self) -> None:
        """The server has given us a place. Only that resets the back-off: merely connecting does not."""
        self._wait, self._give_up_at = FIRST_RETRY_SECONDS, inf

    def hang_up(self) -> None:
        """Abandon the line, and ignore whatever still comes from it."""
        self.line += 1
        self.orders.append(Disconnect())

    def retry(self, now: float) -> bool:
        """Plan another attempt, unless the line has been down for too long."""
        self._give_up_at = min(self._give_up_at, now + STALE_SECONDS)
        self._dial_at = now + self._wait * (1 - RETRY_JITTER * self._random.random())
        self._wait = min(2 * self._wait, MAX_RETRY_SECONDS)
        return now < self._give_up_at
