"""What passes between a session and the network. Each attempt to connect has a number."""

from typing import NamedTuple

from fruitflip_shared.errors import Problem
from fruitflip_shared.protocol.address import Address


class Connect(NamedTuple):
    """Effect: open a new connection, and drop any other connection."""

    attempt: int
    """The number of the attempt to connect."""
    address: Address | None = None
    """The address of another of the host's servers; None for the server that the player chose."""


class Write(NamedTuple):
    """Effect: send a message on the present connection."""

    data: bytes
    """The packed message."""


class Disconnect(NamedTuple):
    """Effect: abandon the present connection, with whatever is still unsent on it."""


class Opened(NamedTuple):
    """Event: a connection is open."""

    attempt: int
    """The number of the attempt to connect."""
    at: float
    """When the connection opened, in seconds on a steady clock."""
    url: str
    """The server's URL."""


class Received(NamedTuple):
    """Event: a message has come."""

    attempt: int
    """The number of the attempt to connect."""
    at: float
    """When the message arrived, which may be a frame before it is handled."""
    data: bytes | str
    """The message, still packed."""


class Closed(NamedTuple):
    """Event: a connection has ended, or could not be opened."""

    attempt: int
    """The number of the attempt to connect."""
    at: float
    """When the connection ended, in seconds on a steady clock."""
    problem: Problem
    """The cause and the next step, for the player."""
    final: bool = False
    """Whether the network knows that reconnecting cannot help, as with an untrusted certificate."""
    close_code: int | None = None
    """The code in the WebSocket's close frame, if a frame came."""


Effect = Connect | Write | Disconnect
Event = Opened | Received | Closed
