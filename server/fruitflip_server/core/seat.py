"""A seat in a room. It belongs to a key, and outlives any one connection."""

from dataclasses import dataclass

from fruitflip_server.core.clients import Client
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.server_messages import Occupant, ServerMessage


@dataclass(eq=False, slots=True)
class Seat:
    """A person, a program on a socket, or a bot of the server's own."""

    key: bytes
    """The player's public key; empty for the server's bot."""
    player: Player
    """As others see them."""
    peer: Client | None = None
    """The connection, while there is one."""
    level: Level | None = None
    """Set for the server's own bot."""
    ready: bool = True
    """Whether they want a new match to start."""
    follows_match: bool = False
    """Whether their screen shows the room's match, live or finished."""
    away_since: int = 0
    """The server's tick at which the link last went down."""

    @property
    def present(self) -> bool:
        """Whether someone is there to play."""
        return self.peer is not None or self.level is not None

    def occupant(self) -> Occupant:
        """Describe the seat for the room's message."""
        return Occupant(self.player, self.present, self.ready)

    def send(self, message: ServerMessage) -> None:
        """Send a message if there is a connection. Whoever returns is told everything afresh."""
        if self.peer is not None:
            self.peer.send(message)
