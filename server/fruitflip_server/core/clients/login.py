"""Authentication: who may log in, under which name, and how much one IP address may ask for."""

from collections import deque
from dataclasses import dataclass, field

from fruitflip_server.core.clients.connections import Client, Clients, Origin
from fruitflip_server.core.context import Context
from fruitflip_server.core.errors import DisconnectError, RefusalError
from fruitflip_server.core.limits import DECK_LOADS, GUESSES, NEW_KEYS, NEW_PARTIES, REQUESTS, TokenBucket
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_shared.errors import ErrorCode, problem
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.look_alikes import is_blank
from fruitflip_shared.names import Player, clean_name, free_number, likeness, with_number
from fruitflip_shared.protocol import features
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.auth import is_genuine, knows_password
from fruitflip_shared.protocol.client_messages import (
    ClientMessage,
    Destination,
    GuestHello,
    Hello,
    Host,
    Join,
    Propose,
    UseDeck,
    Visibility,
    Watch,
    code_of,
)
from fruitflip_shared.protocol.server_messages import Welcome
from fruitflip_shared.record import MalformedError
from fruitflip_shared.text.languages import best_language

HELLO_TICKS = ticks_in(10)
WRONG_GUESS_TICKS = ticks_in(0.5)
FEW_NAMESAKES = 30  # If more players share a name, the search for a free number goes on where it stopped.


@dataclass(eq=False)
class PendingLogin:
    """A Hello that waits for its turn to be checked."""

    client: Client
    """The connection that sent the Hello."""
    hello: Hello | GuestHello
    """The Hello itself."""
    is_returning: bool
    """Whether the player has a seat to return to, and knows the password.

    Such a player skips the queue, so that someone who guesses passwords cannot cost them a match.
    """
    request: Destination | None = None
    """The request that the client has sent while it waits."""


@dataclass
class AddressState:
    """What is counted for one IP address."""

    requests: TokenBucket
    """The rate limit for requests to join or watch."""
    guesses: TokenBucket
    """The rate limit for wrong room codes."""
    new_keys: TokenBucket
    """The rate limit for logins with new keys. Each new key would bring new allowances in the throttle."""
    new_parties: TokenBucket
    """The rate limit for parties that hosts open."""
    deck_loads: TokenBucket
    """The rate limit for requests that name an uploaded deck."""
    recent_keys: deque[bytes]
    """The latest keys to log in. They may log in again freely, as they must while their room moves."""
    players: int = 0
    """How many players are logged in from the address."""
    queue: deque[PendingLogin] = field(default_factory=deque)
    """The logins that wait to be checked."""
    blocked_until: int = 0
    """The tick before which no login is checked, after a wrong password."""

    def lets_in(self, key: bytes, now: int) -> bool:
        """Tell whether a key may log in now. A new key is charged to the rate limit."""
        if key not in self.recent_keys and self.new_keys.take(now):
            self.recent_keys.append(key)
        return key in self.recent_keys

    def is_unused(self, now: int) -> bool:
        """Tell whether forgetting this address would change nothing."""
        buckets = (self.requests, self.guesses, self.new_keys, self.new_parties, self.deck_loads)
        is_rested = now >= self.blocked_until and all(bucket.is_full(now) for bucket in buckets)
        return is_rested and not (self.players or self.queue)


class Authenticator:
    """Checks logins.

    A wrong password delays the next login from its address. So guessing is slow, but nobody is locked out.
    """

    def __init__(self, context: Context, clients: Clients, registry: RoomRegistry) -> None:
        """Create an authenticator with no logins and no bans."""
        self.bans: dict[bytes, str] = {}  # The keys that are not let in, with their names.
        self.addresses: dict[Origin, AddressState] = {}  # Each address that is in use, or was recently.
        # For the likeness of each name, the key that last claimed it.
        self.name_owners: dict[str, bytes] = {}
        self.pending: dict[Client, PendingLogin] = {}  # The logins that wait in a queue.
        self._last_numbers: dict[str, int] = {}  # The last number given to each very common name.
        self._clock, self._limits = context.clock, context.limits  # The server's clock and limits.
        self._clients = clients  # The players who are logged in.
        self._registry = registry  # Knows who has a seat.

    def receive(self, client: Client, message: ClientMessage) -> None:
        """Queue a Hello. A request that follows the Hello is kept until its sender is logged in."""
        if login := self.pending.get(client):
            login.request = message if isinstance(message, Destination) else login.request
            return
        if not isinstance(message, Hello | GuestHello) or not self._is_genuine(client, message):
            raise MalformedError("the first must be a hello, signed for this challenge")
        client.features = frozenset(features.supported()).intersection(message.features)
        if isinstance(message, Hello):  # A page's address has been checked at its handshake.
            self._check_address(client, message)
        elif message.language:
            client.language = best_language([message.language])
        is_returning = self.is_known(message.key) and self._knows_password(client, message)
        self.pending[client] = login = PendingLogin(client, message, is_returning)
        if client.origin not in self.addresses:
            self.addresses[client.origin] = self._new_address()
        queue = self.addresses[client.origin].queue
        (queue.appendleft if is_returning else queue.append)(login)

    def _new_address(self) -> AddressState:
        """Give the state of an address that has used none of its allowances."""
        most, now = self._limits.max_per_address, self._clock.now
        return AddressState(
            requests=TokenBucket(REQUESTS, now),
            guesses=TokenBucket(GUESSES, now),
            new_keys=TokenBucket(NEW_KEYS.for_address(most), now),
            new_parties=TokenBucket(NEW_PARTIES, now),
            deck_loads=TokenBucket(DECK_LOADS, now),
            recent_keys=deque(maxlen=most),
        )

    def _is_genuine(self, client: Client, hello: Hello | GuestHello) -> bool:
        """Tell whether a login proves its key. A guest's secret is its own proof."""
        return (
            self._limits.allows_guests if isinstance(hello, GuestHello) else is_genuine(hello, client.nonce)
        )

    def is_known(self, key: bytes) -> bool:
        """Tell whether a key is connected, or has a seat or a party to go back to."""
        return key in self._clients.by_key or self._registry.location(key).is_held

    def connected_as(self, name: str) -> Client | None:
        """Find the connected player whose name looks like a given name."""
        key = self.name_owners.get(likeness(name))
        return None if key is None else self._clients.by_key.get(key)

    def is_hello_overdue(self, client: Client) -> bool:
        """Tell whether a connection has failed to send a Hello in time."""
        has_sent_one = client.is_logged_in or client in self.pending
        return not has_sent_one and self._clock.now - client.connected_at > HELLO_TICKS

    def _knows_password(self, client: Client, hello: Hello | GuestHello) -> bool:
        """Tell whether a Hello has the right password, or the server needs no password."""
        return not self._limits.password or knows_password(hello, client.nonce, self._limits.password)

    def _check_address(self, client: Client, hello: Hello) -> None:
        """Refuse a Hello that was signed for another server. That server may be passing it on."""
        limits = self._limits
        own = (limits.public_names, limits.local_names if client.origin.is_nearby else ())
        try:
            is_ours = not limits.public_names or any(read_address(hello.address)[:2] in one for one in own)
        except ValueError:
            is_ours = False
        if not is_ours:
            raise DisconnectError(ErrorCode.WRONG_ADDRESS)

    def next_login(self, origin: Origin) -> PendingLogin | None:
        """Take the next login from an address's queue, if it is time to check one."""
        address = self.addresses.get(origin)
        if address is None or not address.queue:
            return None
        now, first = self._clock.now, address.queue[0]
        is_due = first.is_returning or (
            now >= address.blocked_until and (origin.is_exempt or address.lets_in(first.hello.key, now))
        )
        return self.pending.pop(address.queue.popleft().client) if is_due else None

    def verify(self, login: PendingLogin) -> None:
        """Refuse a login that lacks the password, is banned, or has a name that looks blank."""
        if not self._knows_password(login.client, login.hello):
            guess = login.hello.proof if isinstance(login.hello, Hello) else login.hello.password
            delay = WRONG_GUESS_TICKS if guess else 0
            self.addresses[login.client.origin].blocked_until = self._clock.now + delay
            raise DisconnectError(ErrorCode.WRONG_PASSWORD)
        if login.hello.key in self.bans:
            raise DisconnectError(ErrorCode.BANNED)
        if is_blank(login.hello.name):
            raise DisconnectError(ErrorCode.BLANK_NAME)

    def check_space(self, client: Client) -> None:
        """Refuse a newcomer if the server or their address has too many other players."""
        from_address = self.addresses[client.origin].players - client.is_logged_in
        if from_address >= self._limits.max_per_address and not client.origin.is_exempt:
            raise DisconnectError(ErrorCode.ADDRESS_FULL)
        if len(self._clients.by_key) - client.is_logged_in >= self._limits.max_players:
            raise DisconnectError(ErrorCode.SERVER_FULL)

    def accept(self, login: PendingLogin) -> None:
        """Log a client in. A key's newest connection replaces any older connection."""
        client, hello = login.client, login.hello
        if older := self._clients.by_key.get(hello.key):
            self._clients.disconnect(older, problem(ErrorCode.REPLACED))
        is_bot = isinstance(hello, Hello) and hello.is_bot
        is_stranger = client.origin.needs_invite and not self._registry.location(hello.key).is_held
        name = clean_name(hello.name) if is_stranger else self.claim_name(hello.key, hello.name)
        self._clients.log_in(client, hello.key, Player(name, is_bot))
        client.wanted_name = clean_name(hello.name)
        self.addresses[client.origin].players += 1
        client.send(Welcome(client.player))

    def name_invited(self, client: Client, code: str) -> None:
        """Claim a guest's name once they show an invite. Before that, a number would tell who is here."""
        if self._registry.get(code) is None or self.name_owners.get(client.likeness) == client.key:
            return
        name = self.claim_name(client.key, client.wanted_name)
        if name != client.player.name:
            client.player, client.likeness = Player(name, client.player.is_bot), likeness(name)
            client.send(Welcome(client.player))

    def claim_name(self, key: bytes, wanted: str) -> str:
        """Give a key the name that it wants, unless it is in a duel. A second Sam is "Sam (2)"."""
        room, owners = self._registry.location(key).room, self.name_owners
        room = room if room is not None and room.fixes_names else None
        wanted = clean_name(wanted) if room is None else room.seating.seat_of(key).player.name
        number = free_number(
            wanted,
            lambda name: owners.get(name, key) != key and self.is_known(owners[name]),
            self._last_numbers.get(wanted, 1) if room is None else 1,
        )
        if number > FEW_NAMESAKES:
            self._last_numbers[wanted] = number
        owners[likeness(name := with_number(wanted, number))] = key
        return name

    def forget(self, client: Client) -> None:
        """Stop counting a connection that has closed."""
        if login := self.pending.pop(client, None):
            self.addresses[client.origin].queue.remove(login)
        if client.is_logged_in:
            self.addresses[client.origin].players -= 1

    def set_bans(self, bans: dict[bytes, str]) -> None:
        """Replace the list of bans, and remove any banned player who is here, or in a party's standings."""
        self.bans = bans
        for party in self._registry.parties.values():
            for key in bans.keys() & party.members.keys():
                self._registry.expel(party, key)
        for client in filter(None, map(self._clients.by_key.get, bans)):
            self.kick(client, ErrorCode.BANNED)

    def kick(self, client: Client, why: ErrorCode) -> None:
        """Take a player off the server, which forfeits a live match."""
        self._registry.leave_all(client)
        self._clients.disconnect(client, problem(why))

    def limit_rate(self, client: Client, request: Destination | UseDeck | Propose) -> None:
        """Refuse an address that asks too often. After too many wrong codes, it cannot use private codes."""
        address, now = self.addresses[client.origin], self._clock.now
        if client.origin.is_exempt or not isinstance(request, Join | Watch | Host | UseDeck | Propose):
            return
        opens_party = isinstance(request, Host) and request.options is not None
        if not (address.new_parties if opens_party else address.requests).take(now):
            raise RefusalError(ErrorCode.TOO_MANY_REQUESTS)
        if not isinstance(request, Watch) and request.deck is not None and not address.deck_loads.take(now):
            raise RefusalError(ErrorCode.TOO_MANY_REQUESTS)
        code = None if isinstance(request, UseDeck | Propose) else code_of(request)
        found = self._registry.get(code) if code else None
        if code and (found is None or found.visibility is Visibility.PRIVATE or client.origin.needs_invite):
            if address.guesses.level(now) < 1:
                raise RefusalError(ErrorCode.TOO_MANY_WRONG_CODES)
            if found is None:
                address.guesses.take(now)

    def forget_unused(self) -> None:
        """Forget the names of players who have gone, and the addresses that nobody uses."""
        self.name_owners = {name: key for name, key in self.name_owners.items() if self.is_known(key)}
        self._last_numbers.clear()
        now = self._clock.now
        self.addresses = {
            origin: state for origin, state in self.addresses.items() if not state.is_unused(now)
        }
