"""A session joined to the real network and the real clock."""

from contextlib import suppress
from queue import Empty
from random import Random
from time import perf_counter

from fruitflip_client.network.thread import Locator, NetworkThread
from fruitflip_client.session.session import Session
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import Destination


class Client:
    """A session and its network thread.

    The clock is monotonic, so setting the computer's date changes nothing.
    """

    def __init__(self, identity: Identity, locate: Locator, request: Destination) -> None:
        """Start connecting."""
        self.session = Session(identity, request, Random(), perf_counter())  # Makes every decision.
        self.thread = NetworkThread(locate)  # Carries out the session's effects.

    def pump(self, wait_seconds: float = 0) -> bool:
        """Give the session the network's events and the time, and tell whether there were any events."""
        heard = False
        with suppress(Empty):
            while True:
                self.session.handle(self.thread.events.get(timeout=0 if heard else wait_seconds))
                heard = True
        self.thread.pumped_at = now = perf_counter()
        if self.thread.is_locating:
            self.session.restart_timeout(now)
        self.session.poll(now)
        self.flush()
        return heard

    def flush(self) -> None:
        """Send the session's effects now, without waiting for the next frame."""
        for effect in self.session.take_effects():
            self.thread.submit(effect)

    def end(self) -> None:
        """Leave the server on purpose."""
        self.session.leave(perf_counter())
        self.hang_up()

    def hang_up(self) -> None:
        """Close the connection. Without a Leave before it, the server keeps our seat for a while."""
        self.flush()
        self.thread.close()
