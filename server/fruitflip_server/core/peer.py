"""One connection as the core knows it, and the orders that the core gives to the edge."""

from dataclasses import dataclass, field
from typing import NamedTuple

from fruitflip_shared.protocol.downward import Downward, Player
from fruitflip_shared.protocol.terms import Goodbye
from fruitflip_shared.record import pack


class Send(NamedTuple):
    """Write one message."""

    connection: int
    """The edge's number for it."""
    data: bytes
    """The packed message."""


class Close(NamedTuple):
    """End a connection. The core has forgotten it already."""

    connection: int
    """The edge's number for it."""
    code: Goodbye
    """Why, for the program."""
    reason: str
    """Why, for the player."""


Order = Send | Close

STRANGER = Player("Stranger", is_bot=False)


@dataclass(eq=False, slots=True)
class Peer:
    """An open connection."""

    connection: int
    """The edge's number for it."""
    nonce: bytes
    """The challenge that it was sent."""
    heard_at: int
    """The server tick of its last message."""
    orders: list[Order] = field(repr=False)
    """The core's one list of things to do."""
    key: bytes = b""
    """The player's public key; empty until the hello."""
    player: Player = STRANGER
    """What the hello said."""

    def send(self, message: Downward) -> None:
        """Pack a message for this connection alone."""
        self.send_packed(pack(message))

    def send_packed(self, data: bytes) -> None:
        """Send bytes that may be shared with others."""
        self.orders.append(Send(self.connection, data))
