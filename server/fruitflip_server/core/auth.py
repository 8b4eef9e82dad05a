"""Who is let in, and how much one address may ask for."""

from collections import deque
from dataclasses import dataclass, field

from fruitflip_server.core.clients import Client
from fruitflip_server.core.house import House, RefusalError
from fruitflip_server.core.limits import Origin
from fruitflip_server.core.rates import GUESSES, REQUESTS, TokenBucket
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.auth import is_genuine, knows_password
from fruitflip_shared.protocol.client_messages import (
    Browse,
    ClientMessage,
    Destination,
    Hello,
    Request,
    code_of,
)
from fruitflip_shared.protocol.constants import WRONG_PASSWORD, CloseCode
from fruitflip_shared.record import MalformedError

HELLO_TICKS = ticks_in(10)
WRONG_GUESS_TICKS = ticks_in(0.5)
FULL = "This server is full. Try again in a few minutes."
BANNED = "You are banned from this server. Ask its host."


class BarredError(Exception):
    """Someone is not let in. The text is for them."""

    def __init__(self, code: CloseCode, reason: str) -> None:
        """Keep why."""
        super().__init__(reason)
        self.code = code  # For their program.


@dataclass(eq=False)
class PendingLogin:
    """Someone whose signed hello awaits its verdict."""

    peer: Client
    """Their connection."""
    hello: Hello
    """Who they are."""
    is_returning: bool
    """Whether they have a place and the password. They skip the queue, lest guessers cost them a match."""
    request: Destination | None = None
    """What they have asked for meanwhile."""


@dataclass
class AddressState:
    """Everyone at one address."""

    requests: TokenBucket
    """Of places."""
    guesses: TokenBucket
    """At codes."""
    players: int = 0
    """Who are in."""
    queue: deque[PendingLogin] = field(default_factory=deque)
    """Who wait for a verdict."""
    quiet_until: int = 0
    """The tick before which no verdict is given, after a wrong password."""


class Authenticator:
    """A wrong password delays the next verdict at its address: guessing is slow, but nobody is shut out."""

    def __init__(self, house: House, players: dict[bytes, Client]) -> None:
        """Start with nobody."""
        self.bans: dict[bytes, str] = {}  # The keys that are not let in, with their names.
        self.households: dict[Origin, AddressState] = {}  # While there is anything to remember of them.
        self._house = house  # The policy, and who has a place.
        self._players = players  # Who is in.
        self._expected: dict[Client, int] = {}  # Connections that have not said hello, with when they came.
        self._callers: dict[Client, PendingLogin] = {}  # Those that have, and wait.

    def _household(self, origin: Origin, now: int) -> AddressState:
        """Give an address's record, making it if it is new."""
        if origin not in self.households:
            self.households[origin] = AddressState(TokenBucket(REQUESTS, now), TokenBucket(GUESSES, now))
        return self.households[origin]

    def expect(self, peer: Client, now: int) -> None:
        """Start the wait for a new connection's hello."""
        self._expected[peer] = now

    def is_dawdling(self, peer: Client, now: int) -> bool:
        """Tell whether a connection has had its time to say hello."""
        return now - self._expected.get(peer, now) > HELLO_TICKS

    def hear(self, peer: Client, message: ClientMessage) -> None:
        """Take a hello; or keep the request that follows it, for when its sender is in."""
        if caller := self._callers.get(peer):
            caller.request = message if isinstance(message, Destination) else caller.request
            return
        if not isinstance(message, Hello) or not is_genuine(message, peer.nonce):
            raise MalformedError("the first must be a hello, signed for this challenge")
        self._check_address(peer, message)
        is_returning = self._is_known(message.key) and self._knows_password(peer, message)
        self._callers[peer] = caller = PendingLogin(peer, message, is_returning)
        queue = self._household(peer.origin, self._expected.pop(peer)).queue
        (queue.appendleft if is_returning else queue.append)(caller)

    def _is_known(self, key: bytes) -> bool:
        """Tell whether a key is connected, or has a seat or a party to go back to."""
        return key in self._players or self._house.has_place(key)

    def _knows_password(self, peer: Client, hello: Hello) -> bool:
        """Tell whether a hello has the password, if there is one."""
        password = self._house.policy.password
        return not password or knows_password(hello, peer.nonce, password)

    def _check_address(self, peer: Client, hello: Hello) -> None:
        """Refuse a hello that was signed for another server, which may be passing it on."""
        policy = self._house.policy
        own = policy.public_names | (policy.local_names if peer.origin.is_nearby else frozenset())
        try:
            is_ours = not policy.public_names or read_address(hello.address)[:2] in own
        except ValueError:
            is_ours = False
        if not is_ours:
            raise BarredError(
                CloseCode.BARRED, "This server is not known by that address. Use the one in its invite."
            )

    def queues_waiting(self) -> list[Origin]:
        """List the addresses at which someone waits."""
        return list({peer.origin for peer in self._callers})

    def next_caller(self, origin: Origin, now: int) -> PendingLogin | None:
        """Give the next at an address, if it is time for a verdict there."""
        household = self.households.get(origin)
        if household is None or not household.queue:
            return None
        if now < household.quiet_until and not household.queue[0].is_returning:
            return None
        return self._callers.pop(household.queue.popleft().peer)

    def judge(self, caller: PendingLogin, now: int) -> None:
        """Raise BarredError unless a caller may come in. One with a place is never refused for space."""
        peer, key = caller.peer, caller.hello.key
        household = self._household(peer.origin, now)
        if not self._knows_password(peer, caller.hello):
            household.quiet_until = now + WRONG_GUESS_TICKS * bool(caller.hello.proof)
            raise BarredError(CloseCode.PASSWORD, WRONG_PASSWORD)
        if key in self.bans:
            raise BarredError(CloseCode.BARRED, BANNED)
        if not (self._is_known(key) or self._house.cluster.is_on):  # Its place may be on another node.
            self.check_space(peer)

    def check_space(self, peer: Client) -> None:
        """Raise BarredError if a newcomer is one too many, whether or not they have been counted in."""
        policy, counted = self._house.policy, bool(peer.key)
        if (
            self.households[peer.origin].players - counted >= policy.max_per_address
            and not peer.origin.is_exempt
        ):
            raise BarredError(
                CloseCode.FULL, "Too many players are here from your network. Ask the host to allow more."
            )
        if len(self._players) - counted >= policy.max_players:
            raise BarredError(CloseCode.FULL, FULL)

    @property
    def has_space(self) -> bool:
        """Whether another player would be let in."""
        return len(self._players) < self._house.policy.max_players

    def welcome(self, peer: Client) -> None:
        """Count someone in."""
        self.households[peer.origin].players += 1

    def forget(self, peer: Client) -> None:
        """Count a connection out, wherever it had got to."""
        self._expected.pop(peer, None)
        if caller := self._callers.pop(peer, None):
            self.households[peer.origin].queue.remove(caller)
        if peer.key:
            self.households[peer.origin].players -= 1

    def meter(self, peer: Client, request: Request, directory: RoomRegistry, now: int) -> None:
        """Refuse an address that asks too often. Out of guesses, it is refused a right private code too."""
        household = self.households[peer.origin]
        if peer.origin.is_exempt or isinstance(request, Browse):
            return
        if not household.requests.take(now):
            raise RefusalError("Your network is asking for too many rooms. Try again in a moment.")
        code = code_of(request)
        if code is not None and not directory.is_listed(code):
            if household.guesses.level(now) < 1:
                raise RefusalError("Too many wrong codes have come from your network. Try again in a moment.")
            if directory.get(code) is None:
                household.guesses.take(now)

    def tidy(self, now: int) -> None:
        """Forget the addresses at which nobody is, and nothing is owed."""
        self.households = {
            origin: one
            for origin, one in self.households.items()
            if one.players
            or one.queue
            or now < one.quiet_until
            or not (one.requests.is_full(now) and one.guesses.is_full(now))
        }
