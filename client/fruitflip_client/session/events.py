"""What passes between a session and the network. Each attempt to connect is a numbered line."""

from typing import NamedTuple

from fruitflip_shared.protocol.address import Address


class Connect(NamedTuple):
    """Order: open a new line, and abandon any other."""

    line: int
    """Its number."""
    address: Address | None = None
    """Of one of the host's other servers; None for the one that the player chose."""


class Write(NamedTuple):
    """Order: send a message on the present line."""

    data: bytes
    """The packed message."""


class Disconnect(NamedTuple):
    """Order: abandon the present line, with whatever is still unsent on it."""


class Opened(NamedTuple):
    """Event: a line is through."""

    line: int
    """Its number."""
    at: float
    """When, in seconds on a steady clock."""
    url: str
    """What was dialled."""


class Received(NamedTuple):
    """Event: a message has come."""

    line: int
    """Its number."""
    at: float
    """When it arrived, which may be a frame before it is handled."""
    data: bytes | str
    """As sent."""


class Closed(NamedTuple):
    """Event: a line has ended, or never got through."""

    line: int
    """Its number."""
    at: float
    """When, in seconds on a steady clock."""
    reason: str
    """The cause and the next step, for the player."""
    final: bool = False
    """Whether dialling again cannot help."""


Effect = Connect | Write | Disconnect
Event = Opened | Received | Closed
