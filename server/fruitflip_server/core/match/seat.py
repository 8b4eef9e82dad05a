"""A seat in a room."""

from dataclasses import dataclass, field

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.limits import PHRASES_SAID, PROPOSALS, TokenBucket
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import NO_HANDICAP
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.features import READY
from fruitflip_shared.protocol.server_messages import Occupant, ServerMessage
from fruitflip_shared.ratings import rating_in


@dataclass(eq=False, slots=True)
class Seat:
    """A taken seat. It belongs to a player's key, to the server's bot, or to a partner at one mouse."""

    key: bytes | None
    """The player's public key; None for the server's bot, and for a partner."""
    player: Player
    """The player as others see them."""
    client: Client | None = None
    """The player's connection; None while they are disconnected."""
    level: Level | None = None
    """The level of the server's bot; None for anyone else."""
    ready: bool = True
    """Whether the player wants a new match to start."""
    follows_match: bool = False
    """Whether the player's screen shows the room's match, live or finished."""
    away_since: int = 0
    """The tick at which the connection was last lost."""
    phrase_limit: TokenBucket = field(default_factory=lambda: TokenBucket(PHRASES_SAID, 0))
    """The seat's rate limit for phrases. Reconnecting does not refill it."""
    handicap: int = NO_HANDICAP
    """The factor that the player has asked for, in halves; or AUTO_HANDICAP."""
    says_ready: bool = False
    """Whether the player's latest client has the feature `ready`."""
    is_invited: bool = False
    """Whether the player came to a room to stay in, and not for a match that starts at once."""
    is_by_quick_tunnel: bool = False
    """Whether the player last came through a quick tunnel, whose address does not survive a restart."""
    proposal_limit: TokenBucket = field(default_factory=lambda: TokenBucket(PROPOSALS, 0))
    """The seat's rate limit for proposals that another person must answer."""

    def connect(self, client: Client) -> None:
        """Give the seat its player's connection. A player whose client cannot say Ready is taken to be."""
        self.client, self.says_ready = client, READY in client.features
        self.is_by_quick_tunnel = client.origin.is_by_quick_tunnel
        self.ready |= self.is_invited and not (self.says_ready or self.follows_match)

    def wait(self) -> None:
        """Look at no match, and wait for the next. A player who has to say Ready has yet to say it."""
        self.ready, self.follows_match = not (self.says_ready and self.is_invited), False

    def greet_newcomer(self) -> None:
        """Leave the last result for the room, where the player sees who has come, and says Ready."""
        if self.says_ready and self.follows_match and self.client is not None:
            self.ready = self.follows_match = False

    def withdraw(self) -> None:
        """Take back a Ready that the player has said. A wait for a quick match goes on."""
        if self.says_ready and (self.is_invited or self.follows_match):
            self.ready = False

    @property
    def is_present(self) -> bool:
        """Whether someone is there to play."""
        return self.client is not None or self.key is None

    def occupant(self, mode: str) -> Occupant:
        """Describe the seat for a `RoomState`."""
        rating = rating_in(mode, self.client.ratings) if self.client else None
        return Occupant(self.player, self.is_present, self.ready, rating, self.level)

    def send(self, message: ServerMessage) -> None:
        """Send a message if there is a connection. Whoever reconnects is sent the whole state."""
        if self.client is not None:
            self.client.send(message)


def connected(seats: list[Seat]) -> list[Client]:
    """List the connections of the players who are present in some seats."""
    return [seat.client for seat in seats if seat.client is not None]


def seat_number(seats: list[Seat], client: Client) -> int | None:
    """Give the number of a client's seat, or None if the client has no seat."""
    for number, seat in enumerate(seats):
        if seat.client is client:
            return number
    return None
