"""One connection as the core knows it, and the orders that the core gives to the edge."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fruitflip_server.core.jobs import Job
from fruitflip_server.core.limits import Origin
from fruitflip_server.core.rates import TokenBucket
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.constants import CloseCode
from fruitflip_shared.protocol.server_messages import ServerMessage
from fruitflip_shared.record import pack


class Send(NamedTuple):
    """Write one message."""

    connections: Sequence[int]
    """To each of these, by the edge's numbers for them."""
    data: bytes
    """The packed message."""


class Close(NamedTuple):
    """End a connection. The core has forgotten it already."""

    connection: int
    """The edge's number for it."""
    code: CloseCode
    """Why, for the program."""
    reason: str
    """Why, for the player."""


Effect = Send | Close | Job

STRANGER = Player("Stranger", is_bot=False)


@dataclass(eq=False, slots=True)
class Client:
    """An open connection."""

    connection: int
    """The edge's number for it."""
    nonce: bytes
    """The challenge that it was sent."""
    heard_at: int
    """The server tick of its last message."""
    orders: list[Effect] = field(repr=False)
    """The core's one list of things to do."""
    origin: Origin
    """Where it comes from."""
    allowance: TokenBucket
    """Of messages."""
    key: bytes = b""
    """The player's public key; empty until the hello."""
    player: Player = STRANGER
    """What the hello said."""
    watched: "list[Client] | None" = field(default=None, repr=False)
    """The spectators of the room that it looks on in, itself among them."""

    def watch(self, spectators: "list[Client]") -> None:
        """Join a room's spectators."""
        self.watched = spectators
        spectators.append(self)

    def stop_watching(self) -> None:
        """Leave them, if it is among any."""
        if self.watched is not None:
            self.watched.remove(self)
            self.watched = None

    def send(self, message: ServerMessage) -> None:
        """Pack a message for this connection alone."""
        self.send_packed(pack(message))

    def send_packed(self, data: bytes) -> None:
        """Send bytes that may be shared with others."""
        self.orders.append(Send((self.connection,), data))


def broadcast(peers: list[Client], message: ServerMessage) -> None:
    """Pack a message once, for any number of connections."""
    if peers:
        peers[0].orders.append(Send([peer.connection for peer in peers], pack(message)))
