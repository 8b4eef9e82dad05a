"""The open connections, and which player each has logged in as."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from fruitflip_server.core.context import Context
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.effects import Close, Outbox, Send, StoreJob
from fruitflip_server.core.limits import MESSAGES, TokenBucket
from fruitflip_shared.errors import Problem
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.names import Player, likeness
from fruitflip_shared.protocol.constants import CLOSE_CODES, CloseCode
from fruitflip_shared.protocol.features import CHALLENGES, DECK, LESSONS, needed_for
from fruitflip_shared.protocol.server_messages import NONCE_BYTES, Closing, Refused, ServerMessage
from fruitflip_shared.ratings import Rating
from fruitflip_shared.record import pack

logger = logging.getLogger(__name__)


class Origin(NamedTuple):
    """Where a connection comes from."""

    address: str
    """The IP address. For IPv6 it is the /64 network, since one home has a whole such network."""
    is_exempt: bool = False
    """Whether the address is this computer's own, to which no limit for addresses applies."""
    is_nearby: bool = False
    """Whether the address is on a private network."""
    is_far: bool = False
    """Whether the connection comes through the server's tunnel."""
    needs_invite: bool = False
    """Whether it may only go where a code leads, as through the tunnel of a window's server."""
    is_by_quick_tunnel: bool = False
    """Whether that tunnel gets a new address each time that it starts."""


@dataclass(eq=False, slots=True, repr=False)
class Client:
    """One open connection."""

    connection: int
    """The gateway's number for the connection."""
    origin: Origin
    """Where the connection comes from."""
    nonce: bytes
    """The random bytes that the client was sent to sign."""
    connected_at: int
    """The tick at which the connection opened."""
    heard_at: int
    """The tick at which the client last sent a message, or was sent a new match. Silence counts from here."""
    rate_limit: TokenBucket
    """The connection's rate limit for messages."""
    outbox: Outbox
    """Takes the messages for the client."""
    default_deck: PlayableDeck
    """The server's deck, which the client may be too old to show."""
    features: frozenset[str] = frozenset()
    """The features that the client's Hello declared, and that this server knows."""
    language: str = ""
    """The code of the language that a page has said it is in. It is blank for any other client."""
    is_logged_in: bool = False
    """Whether the client's Hello has been accepted. Only then are its key and its name set."""
    key: bytes = field(init=False)
    """The player's public key."""
    player: Player = field(init=False)
    """The player as others see them."""
    wanted_name: str = ""
    """The name that the player logged in with, before any number was added."""
    likeness: str = field(init=False)
    """The player's name, in the form in which names are compared."""
    search: str = ""
    """The text that the player looks for among the lobby's names."""
    ratings: tuple[Rating, ...] | None = None
    """The player's ratings, once the store has given them."""
    allows_challenges: bool = True
    """Whether other players may challenge this player."""
    host_key: bytes | None = None
    """The key of the host that this connection acts as, since its `Host` request."""
    awaited_job: StoreJob | None = None
    """The job whose answer the client's latest request waits for. An answer to any earlier job is ignored."""
    loaded_deck: PlayableDeck | None = None
    """The uploaded deck that the client's latest request has named, if it named one."""

    @property
    def takes_challenges(self) -> bool:
        """Whether the player is a person who allows challenges, with a client that can show them."""
        is_excluded = self.player.is_bot or self.origin.needs_invite
        return self.allows_challenges and CHALLENGES in self.features and not is_excluded

    @property
    def takes_checks(self) -> bool:
        """Whether the player is a person, with a client that can show a check's questions."""
        return LESSONS in self.features and not self.player.is_bot

    @property
    def can_show_sides(self) -> bool:
        """Whether the client can play with pairs whose two cards differ. A bot can, as it shows nothing."""
        return DECK in self.features or self.player.is_bot

    def knows(self, settings: Settings) -> bool:
        """Tell whether this client's version knows a kind of match."""
        return needed_for(settings) <= self.features

    def can_play(self, settings: Settings, own_deck: PlayableDeck | None = None) -> bool:
        """Tell whether the client could play a new match, with a room's own deck or else the server's."""
        has_sides = (own_deck or self.default_deck).has_sides and settings.cards > 0
        return self.knows(settings) and (self.can_show_sides or not has_sides)

    def send(self, message: ServerMessage) -> None:
        """Send the client a message."""
        self.outbox.append(Send((self.connection,), pack(message)))

    def refuse(self, why: Problem) -> None:
        """Tell the client that a request has failed."""
        self.send(Refused(*why))

    def close(self, why: Problem) -> None:
        """Tell the client why its connection ends, and have the socket closed."""
        self.send(Closing(*why))
        self.outbox.append(Close(self.connection, CLOSE_CODES.get(why.code, CloseCode.BARRED), why.sentence))


def broadcast(outbox: Outbox, clients: Iterable[Client], message: ServerMessage) -> None:
    """Send a message to any number of clients. The message is packed only once."""
    if connections := [client.connection for client in clients]:
        outbox.append(Send(connections, pack(message)))


class Clients:
    """Every open connection, by its number and, once logged in, by its player's key."""

    def __init__(self, context: Context, on_removed: Callable[[Client], None]) -> None:
        """Create a table with no connections."""
        self.by_connection: dict[int, Client] = {}  # Every open connection.
        self.by_key: dict[bytes, Client] = {}  # A key has one connection at most.
        self._context = context  # The core's services.
        self._on_removed = on_removed  # Called for each connection that closes, from either side.

    @property
    def is_full(self) -> bool:
        """Whether as many players are logged in as the server allows."""
        return len(self.by_key) >= self._context.limits.max_players

    def add(self, connection: int, origin: Origin) -> Client:
        """Record a new connection."""
        now, nonce = self._context.clock.now, self._context.entropy(NONCE_BYTES)
        rate_limit, context = TokenBucket(MESSAGES, now), self._context
        client = Client(connection, origin, nonce, now, now, rate_limit, context.outbox, context.deck)
        self.by_connection[connection] = client
        return client

    def log_in(self, client: Client, key: bytes, player: Player) -> None:
        """Record which player a connection belongs to."""
        client.is_logged_in, client.key, client.player = True, key, player
        client.likeness = likeness(player.name)
        self.by_key[key] = client
        logger.info("connection %d came in from %s", client.connection, client.origin.address)

    def disconnect(self, client: Client, why: Problem) -> None:
        """Close a connection from this side, if it is still open."""
        if client.connection in self.by_connection:
            logger.info("connection %d was closed: %s", client.connection, why)
            client.close(why)
            self.remove(client.connection)

    def remove(self, connection: int) -> None:
        """Forget a connection, if that has not been done already."""
        if client := self.by_connection.pop(connection, None):
            if client.is_logged_in:
                del self.by_key[client.key]
            self._on_removed(client)
