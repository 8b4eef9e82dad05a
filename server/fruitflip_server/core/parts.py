"""The main parts of the core, gathered for the code that works with many of them."""

from typing import NamedTuple

from fruitflip_server.core.clients.connections import Clients
from fruitflip_server.core.clients.login import Authenticator
from fruitflip_server.core.context import Context
from fruitflip_server.core.faults import Faults
from fruitflip_server.core.lobby.lists import Lobby
from fruitflip_server.core.lobby.matchmaker import Matchmaker
from fruitflip_server.core.persistence.layer import Persistence
from fruitflip_server.core.registry import RoomRegistry


class CoreParts(NamedTuple):
    """The parts of the core that the higher parts work with."""

    context: Context
    """The core's services."""
    clients: Clients
    """The open connections."""
    registry: RoomRegistry
    """The rooms and parties on this server."""
    auth: Authenticator
    """Checks logins, and knows whether there is space for a newcomer."""
    lobby: Lobby
    """The lobby's lists."""
    matchmaker: Matchmaker
    """Handles a request on this server."""
    persistence: Persistence
    """Stores rooms, and opens stored rooms again."""
    faults: Faults
    """Contains exceptions."""
