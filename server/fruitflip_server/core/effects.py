"""Effects: what the core asks the outside world to do, and the outbox that collects them."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from msgspec import Struct

from fruitflip_shared.protocol.constants import CloseCode
from fruitflip_shared.protocol.library import LibraryRequest


class Send(Struct, frozen=True):
    """Send one message."""

    connections: Sequence[int]
    """The connections to send it to."""
    data: bytes
    """The packed message."""


class Close(NamedTuple):
    """Close a connection. The core has forgotten it already."""

    connection: int
    """The connection's number."""
    code: CloseCode
    """The WebSocket close code."""
    reason: str
    """A sentence for the player."""


class AdminReply(NamedTuple):
    """Answer an admin command."""

    command: int
    """The command's number."""
    is_done: bool
    """Whether the command worked."""
    lines: list[str]
    """The command's output, or the reason why it failed."""


class LibraryCall(NamedTuple):
    """Carry out a request to a host's library, and answer it."""

    connection: int
    """The connection that asked."""
    address: str | None
    """Where the connection comes from; None if no limit for an address applies."""
    host: bytes
    """The key of the host whose library it is."""
    request: LibraryRequest
    """The request."""
    language: str = ""
    """The code of the language for files and refusals. A blank means English."""


class StoreJob(Struct, frozen=True):
    """The base of all work for the database. The core never waits: the answer comes back as an event."""

    is_interactive: ClassVar[bool] = False
    """Whether a person waits for its answer, so that it is given up at a deadline."""


Effect = Send | Close | AdminReply | LibraryCall | StoreJob
Outbox = list[Effect]  # The effects that have not been carried out yet, oldest first.
