"""What the command line asked for."""

from dataclasses import dataclass

from fruitflip_client.network.address import Address
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.protocol.terms import DEFAULT_PORT
from fruitflip_shared.settings import Wish


@dataclass(frozen=True)
class Launch:
    """The checked arguments of a command that plays."""

    command: str | None = None
    """`play`, `host`, `join` or `bot`; None for the menu."""
    wish: Wish | None = None
    """The mode and its settings, if a mode was named."""
    rival: Level | None = None
    """The bot to play against."""
    address: Address | None = None
    """The server to join."""
    code: str | None = None
    """The room to join."""
    name: str | None = None
    """To use in place of the profile's."""
    in_json: bool = False
    """Whether results are printed for scripts."""
    host: str | None = None
    """The address to host on; None is every interface."""
    port: int = DEFAULT_PORT
    """The port to host on."""
    public_url: Address | None = None
    """How friends outside reach that server."""
