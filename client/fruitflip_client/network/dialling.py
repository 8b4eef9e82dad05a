"""Opening a WebSocket by whichever route works: through the system's proxy or directly, on either port."""

import logging
import os
import ssl
from asyncio.staggered import staggered_race
from functools import partial
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import NegotiationError
from websockets.proxy import get_proxy
from websockets.typing import Subprotocol
from websockets.uri import parse_uri

from fruitflip_shared.protocol.address import Address
from fruitflip_shared.protocol.constants import MAX_SERVER_MESSAGE_BYTES, SUBPROTOCOL

OPEN_SECONDS = 6
CLOSE_SECONDS = 0.5
NEXT_ROUTE_SECONDS = 0.5  # How long one route is tried alone, before the next route is tried as well.
NEXT_IP_SECONDS = 0.25  # The same, for the IP addresses of one name.
CERTIFICATE_VARIABLES = ("SSL_CERT_FILE", "SSL_CERT_DIR")

# Failures reach the player as sentences, so the library's own tracebacks have nowhere to go.
QUIET = logging.getLogger(f"{__name__}.websockets")
QUIET.disabled = True


class Route(NamedTuple):
    """One way to try to reach a server."""

    address: Address
    """The server's address, with a single port."""
    proxy: str | None
    """The proxy's URL, which may hold a password; None for a direct connection."""


class DialError(Exception):
    """No route led to a Fruitflip server."""

    def __init__(self, failures: dict[Route, BaseException | None]) -> None:
        """Create the error from each route's failure."""
        super().__init__()
        self.failures = failures  # Each route's failure, in the order in which the routes were tried.


def routes_to(address: Address) -> list[Route]:
    """List the routes to a server, in the order in which they are tried."""
    routes = []
    for port in address.ports:
        exact = Address(*address._replace(port=port))
        proxy = _proxy_for(exact)
        routes += [Route(exact, proxy), Route(exact, None)] if proxy else [Route(exact, None)]
    return routes


def _proxy_for(address: Address) -> str | None:
    """Give the system's proxy, unless the server is nearby. A proxy with no scheme is HTTP, as in curl."""
    proxy = None if address.is_nearby else get_proxy(parse_uri(address.url))
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


async def open_websocket(address: Address) -> tuple[ClientConnection, Route]:
    """Give the first WebSocket that opens, and its route. Raises DialError if none does."""
    routes = routes_to(address)
    socket, winner, errors = await staggered_race([partial(_open, one) for one in routes], NEXT_ROUTE_SECONDS)
    if winner is None:
        raise DialError(dict(zip(routes, errors, strict=True)))
    return socket, routes[winner]


async def _open(route: Route) -> ClientConnection:
    """Open a WebSocket by one route. The session watches for silence itself, so there are no pings."""
    tls: dict[str, Any] = {"ssl": tls_context()} if route.address.secure else {}
    socket = await connect(
        route.address.url,
        subprotocols=[Subprotocol(SUBPROTOCOL)],
        proxy=route.proxy,
        compression=None,
        ping_interval=None,
        open_timeout=OPEN_SECONDS,
        close_timeout=CLOSE_SECONDS,
        max_size=MAX_SERVER_MESSAGE_BYTES,
        logger=QUIET,
        happy_eyeballs_delay=NEXT_IP_SECONDS,
        **tls,
    )
    if socket.subprotocol != SUBPROTOCOL:
        socket.transport.abort()
        raise NegotiationError("no subprotocol was agreed")
    return socket


def tls_context() -> ssl.SSLContext:
    """Trust the certificates that the environment names, or else the system's. Python may have none."""
    if any(map(os.environ.get, CERTIFICATE_VARIABLES)):
        return ssl.create_default_context()
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
