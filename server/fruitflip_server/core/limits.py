"""What a server allows. Every limit is well above real use."""

from dataclasses import dataclass
from typing import NamedTuple

from fruitflip_shared.game.ticks import MS_PER_SECOND, ticks_in
from fruitflip_shared.protocol.constants import MAX_DELAY_MS

MAX_DELAY_TICKS = ticks_in(MAX_DELAY_MS / MS_PER_SECOND)

HostAndPort = tuple[str, int]


@dataclass(frozen=True)
class Limits:
    """The part of the config that the core needs."""

    title: str = ""
    """What the server is called."""
    password: str = ""
    """Empty for none."""
    public_names: frozenset[HostAndPort] = frozenset()
    """The hosts and ports that it is dialled by. If there are any, a hello signed for another is refused."""
    local_names: frozenset[HostAndPort] = frozenset()
    """Its own addresses, which are accepted too, but only from nearby."""
    node_url: str = ""
    """Where other nodes send players for this one; empty if it has its database to itself."""
    max_players: int = 4000
    """Connected at once."""
    max_per_address: int = 100
    """Of those, from one address: more than two classes."""
    max_rooms: int = 2500
    """Rooms and parties."""
    max_spectators: int = 500
    """In one room."""
    max_delay: int = MAX_DELAY_TICKS
    """The most ticks of lag that are evened out."""


class Origin(NamedTuple):
    """Where a connection comes from."""

    address: str
    """Its IP address, or for IPv6 its /64 network, since one home has a whole one."""
    is_exempt: bool = False
    """Whether it is this computer, which no limit for addresses applies to."""
    is_nearby: bool = False
    """Whether it is on a private network."""
