"""A seat in a room."""

from dataclasses import dataclass, field

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.limits import PHRASES_SAID, TokenBucket
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import NO_HANDICAP
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.server_messages import Occupant, ServerMessage
from fruitflip_shared.ratings import rating_in


@dataclass(eq=False, slots=True)
class Seat:
    """A seat, held by a player's key across reconnects, by the server's bot, or by a partner at one mouse."""

    key: bytes | None
    """The player's public key; None for the server's bot, and for a partner."""
    player: Player
    """As others see them."""
    client: Client | None = None
    """The connection, while there is one."""
    level: Level | None = None
    """Of the server's bot."""
    ready: bool = True
    """Whether they want a new match to start."""
    follows_match: bool = False
    """Whether their screen shows the room's match, live or finished."""
    away_since: int = 0
    """The tick at which the connection was last lost."""
    phrase_limit: TokenBucket = field(default_factory=lambda: TokenBucket(PHRASES_SAID, 0))
    """Its rate limit for phrases, which reconnecting does not refill."""
    handicap: int = NO_HANDICAP
    """The factor that the player has asked for, in halves; or AUTO_HANDICAP."""

    @property
    def is_present(self) -> bool:
        """Whether someone is there to play."""
        return self.client is not None or self.key is None

    def occupant(self, mode: str) -> Occupant:
        """Describe it to its room."""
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
