"""The throttle: a bound on what one player's requests can cost.

Each kind of request has its own allowance, so that no request waits behind requests of another kind.
"""

from collections.abc import Hashable, Iterator

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.clock import Clock
from fruitflip_server.core.limits import ACTIONS, SMALL_ACTIONS, TokenBucket
from fruitflip_shared.protocol import client_messages as messages
from fruitflip_shared.protocol.client_messages import ClientMessage
from fruitflip_shared.protocol.deck_messages import AskPicture, PicturesLoaded
from fruitflip_shared.protocol.lessons import AnswerQuestion
from fruitflip_shared.protocol.party_commands import SetPartySwitch

SMALL_MESSAGES = (
    AnswerQuestion,
    AskPicture,
    PicturesLoaded,
    messages.FindPeople,
    messages.HoldPause,
    messages.Resume,
    messages.SitOut,
)


class Throttle:
    """Charges each request to its sender's key, so that reconnecting brings no new allowance.

    A request that is over its allowance waits. A later request of the same kind replaces it.
    """

    def __init__(self, clock: Clock) -> None:
        """Create a throttle in which no allowance has been used."""
        self.budgets: dict[tuple[bytes, Hashable], TokenBucket] = {}  # The used allowances, by key and kind.
        # Each client's waiting requests, by kind.
        self.waiting: dict[Client, dict[Hashable, ClientMessage]] = {}
        self._clock = clock  # The server's clock.

    def admit(self, client: Client, message: ClientMessage) -> bool:
        """Tell whether a request is to be handled now. If not, the request is kept for `take_due`."""
        kind = _kind_of(message)
        if kind not in self.waiting.get(client, ()) and self._charge(client, message):
            return True
        self.waiting.setdefault(client, {})[kind] = message
        return False

    def take_due(self) -> Iterator[tuple[Client, ClientMessage]]:
        """Hand over, one at a time, the waiting requests that are now within their allowances."""
        for client, requests in list(self.waiting.items()):
            for kind, message in list(requests.items()):
                if client in self.waiting and self._charge(client, message):
                    del requests[kind]
                    if not requests:
                        self.cancel(client)
                    yield client, message

    def cancel(self, client: Client) -> None:
        """Drop a connection's waiting requests."""
        self.waiting.pop(client, None)

    def forget_unused(self) -> None:
        """Forget the budgets that are full."""
        now = self._clock.now
        self.budgets = {name: budget for name, budget in self.budgets.items() if not budget.is_full(now)}

    def _charge(self, client: Client, message: ClientMessage) -> bool:
        """Charge a request to its sender's allowance for that kind, and tell whether there was enough."""
        now, rate = self._clock.now, SMALL_ACTIONS if isinstance(message, SMALL_MESSAGES) else ACTIONS
        return self.budgets.setdefault((client.key, _kind_of(message)), TokenBucket(rate, now)).take(now)


def _kind_of(message: ClientMessage) -> Hashable:
    """Give the same value for two requests if the later one makes the earlier one pointless."""
    if isinstance(message, messages.Request):
        return messages.Request
    if isinstance(message, messages.Query):
        return messages.Query
    return message.switch if isinstance(message, SetPartySwitch) else type(message)
