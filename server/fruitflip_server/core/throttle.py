"""The throttle: a bound on what one player's requests can cost. Those past it wait for their turn."""

from collections import deque
from collections.abc import Iterator

from fruitflip_server.core.clients import Client
from fruitflip_server.core.clock import Clock
from fruitflip_server.core.limits import ACTIONS, TokenBucket
from fruitflip_shared.protocol.client_messages import ClientMessage, HoldPause
from fruitflip_shared.protocol.deck_messages import AskPicture, PicturesLoaded

SMALL_MESSAGES = (AskPicture, PicturesLoaded, HoldPause)
SMALL_PRICE = 0.05  # Of each of those, where any other request costs 1.
MAX_WAITING = 8  # For one connection. Past that the oldest is dropped, so its last word still counts.


class Throttle:
    """Charges each request to its sender's key, so that reconnecting brings no new allowance."""

    def __init__(self, clock: Clock) -> None:
        """Start with nothing spent."""
        self.budgets: dict[bytes, TokenBucket] = {}  # By key, until one is full again.
        self.waiting: dict[Client, deque[ClientMessage]] = {}  # In order. None is empty.
        self._clock = clock  # The server's.

    def admit(self, client: Client, message: ClientMessage) -> bool:
        """Tell whether a request is to be handled now. If not, it is kept for `take_due`."""
        if client not in self.waiting and self._charge(client, message):
            return True
        self.waiting.setdefault(client, deque(maxlen=MAX_WAITING)).append(message)
        return False

    def take_due(self) -> Iterator[tuple[Client, ClientMessage]]:
        """Hand over the waiting requests that can be paid for by now, each when the last has been handled."""
        for client in list(self.waiting):
            while (queue := self.waiting.get(client)) and self._charge(client, queue[0]):
                message = queue.popleft()
                if not queue:
                    self.cancel(client)
                yield client, message

    def cancel(self, client: Client) -> None:
        """Drop a connection's waiting requests."""
        self.waiting.pop(client, None)

    def forget_unused(self) -> None:
        """Forget the budgets that are full."""
        now = self._clock.now
        self.budgets = {key: budget for key, budget in self.budgets.items() if not budget.is_full(now)}

    def _charge(self, client: Client, message: ClientMessage) -> bool:
        """Take a request's price from its sender's budget, if that has enough."""
        now, price = self._clock.now, SMALL_PRICE if isinstance(message, SMALL_MESSAGES) else 1
        return self.budgets.setdefault(client.key, TokenBucket(ACTIONS, now)).take(now, price)
