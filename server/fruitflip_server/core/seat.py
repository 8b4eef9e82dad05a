"""A seat in a room."""

from dataclasses import dataclass

from fruitflip_server.core.clients import Client
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.server_messages import ServerMessage


@dataclass(eq=False, slots=True)
class Seat:
    """A seat, held by a player's key across reconnects, or by one of the server's own bots."""

    key: bytes | None
    """The player's public key; None for the server's bot."""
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

    @property
    def is_present(self) -> bool:
        """Whether someone is there to play."""
        return self.client is not None or self.key is None

    def send(self, message: ServerMessage) -> None:
        """Send a message if there is a connection. Whoever reconnects is sent the whole state."""
        if self.client is not None:
            self.client.send(message)
