"""Finding the addresses at which others can reach the server."""

import asyncio
from ipaddress import ip_address
from typing import NamedTuple

from fruitflip_shared.protocol.address import THIS_COMPUTER, Address
from fruitflip_shared.system._adapters import own_addresses
from fruitflip_shared.system.child_process import Reach

REFRESH_SECONDS = 2
LOOPBACK_NAMES = ("localhost", "::1")


class Endpoint(NamedTuple):
    """One address at which the server can be reached."""

    reach: Reach
    """Who can use the address."""
    host: str
    """An IP address."""
    port: int
    """The TCP port."""

    def url(self, secure: bool) -> str:
        """Give the URL that a client connects to."""
        return Address(self.host, self.port, secure).url


class Endpoints:
    """The addresses of a listening socket. They change when the computer joins another network."""

    def __init__(self, host: str, port: int) -> None:
        """List the endpoints of a socket that is bound to a host and a port."""
        self._host = host  # An IP address, or the unspecified one for every interface.
        self.port = port  # The port of every endpoint.
        self.current = self._list()  # The endpoints. The most likely to work for a friend is first.

    def __contains__(self, dialled: object) -> bool:
        """Tell whether a host and port lead to the socket."""
        hosts = (*LOOPBACK_NAMES, *(endpoint.host for endpoint in self.current))
        return any(dialled == (host, self.port) for host in hosts)

    async def changed(self) -> None:
        """Wait until the endpoints change. They are read on a thread, since that can outlast a tick."""
        while (found := await asyncio.to_thread(self._list)) == self.current:
            await asyncio.sleep(REFRESH_SECONDS)
        self.current = found

    def _list(self) -> list[Endpoint]:
        """List the endpoints as they are now."""
        host, port = self._host, self.port
        if ip_address(host).is_loopback:
            return [Endpoint(Reach.LOOPBACK, host, port)]
        found = [Endpoint(reach, address, port) for reach, address in own_addresses()]
        if ip_address(host).is_unspecified:
            return [*found, Endpoint(Reach.LOOPBACK, THIS_COMPUTER, port)]
        return [one for one in found if one.host == host] or [Endpoint(Reach.OTHER, host, port)]
