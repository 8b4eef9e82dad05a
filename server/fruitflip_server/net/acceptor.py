"""Everything before a connection reaches the core: counting sockets, TLS, and the handshake."""

import asyncio
import socket
import ssl
import time
from collections.abc import Coroutine
from functools import partial
from http import HTTPStatus
from typing import Any, Protocol

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from fruitflip_server.config import Config
from fruitflip_server.core.clients.connections import Origin
from fruitflip_server.net.client_ip import Entrance, Ip, came_through_proxy, read_ip
from fruitflip_server.net.connection import CLOSE_SECONDS, HANDSHAKE_SECONDS, Connection
from fruitflip_server.net.gateway import Gateway
from fruitflip_server.net.limiter import ConnectionLimiter
from fruitflip_server.net.request_head import asks_for_websocket
from fruitflip_shared.protocol.constants import PROTOCOL_HEADER, SUBPROTOCOL

ARRIVAL_SECONDS = 1
TLS_TIMEOUTS = {"ssl_handshake_timeout": HANDSHAKE_SECONDS, "ssl_shutdown_timeout": CLOSE_SECONDS}
TOO_MANY_SOCKETS = "Too many connections are open from your address. Close some, and try again.\n"
WRONG_PROTOCOL = f"This is a Fruitflip server, and it speaks {SUBPROTOCOL}. Join it from the game.\n"


class Pages(Protocol):
    """What the acceptor needs of the web site."""

    async def answer(self, entrance: Entrance, address: Ip, request: Request) -> Response:
        """Answer a request that is not for a WebSocket."""

    def refuse_page(self, headers: Headers) -> str | None:
        """Say why a handshake that names an Origin is refused, if it is."""


class Acceptor:
    """Passes each new socket to the site or, if it is the game's WebSocket, to the gateway."""

    def __init__(
        self, config: Config, site: Pages, gateway: Gateway, tls: ssl.SSLContext | None, max_sockets: int
    ) -> None:
        """Create an acceptor with no sockets."""
        self.was_reached = False  # Whether another computer has ever connected, whatever came of it.
        self._site = site  # Answers the requests for pages and files.
        self._gateway = gateway  # Takes the WebSockets.
        self._tls = tls  # The certificate, if the server speaks TLS itself.
        self._tasks: set[asyncio.Task[None]] = set()  # The running tasks, which asyncio holds only weakly.
        self._accepted_at = time.monotonic()  # When the last socket came.
        self._limiter = ConnectionLimiter(config, max_sockets)  # Counts the sockets.

    @property
    def is_quiet(self) -> bool:
        """Whether nobody has connected lately, so that no handshake is likely to be under way."""
        return time.monotonic() - self._accepted_at > ARRIVAL_SECONDS

    def admit(self, entrance: Entrance, raw: socket.socket, peer: tuple[Any, ...]) -> None:
        """Count a new socket, and drop it if there are too many. This comes before the cost of TLS."""
        self._accepted_at = time.monotonic()
        address = read_ip(peer[0])
        self.was_reached = self.was_reached or entrance.is_tunnel or _is_another_computer(address, raw)
        if self._limiter.acquire(address, entrance):
            release = partial(self._limiter.release, address, entrance)
            connection = Connection(address, partial(self._route, entrance), release)
            self._start(self._connect(raw, connection, None if entrance.is_tunnel else self._tls))
        else:
            raw.close()

    async def _connect(
        self, raw: socket.socket, connection: Connection, context: ssl.SSLContext | None
    ) -> None:
        """Give a socket to its Connection, after the TLS handshake if there is one."""
        tls: dict[str, Any] = {"ssl": context, **TLS_TIMEOUTS} if context else {}
        try:
            raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            await asyncio.get_running_loop().connect_accepted_socket(lambda: connection, raw, **tls)
        except OSError:
            raw.close()
            connection.release()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        """Run a coroutine as a task, and keep a reference to the task until it is done."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _route(self, entrance: Entrance, connection: Connection, request: Request) -> None:
        """Have a request answered: with a page, a refusal or a WebSocket."""
        self.was_reached = self.was_reached or came_through_proxy(request.headers)
        if not asks_for_websocket(request.headers):
            self._start(self._answer(entrance, connection, request))
            return
        origin = entrance.origin(connection.address, request.headers)
        refusal = self._refusal(connection, request) or self._count_visitor(entrance, connection, origin)
        if connection.respond(refusal or connection.protocol.accept(request)):
            self._gateway.add(connection, origin)

    def _count_visitor(self, entrance: Entrance, connection: Connection, origin: Origin) -> Response | None:
        """Count a proxy's WebSocket under its visitor's address, or refuse it if the visitor has too many."""
        if origin.is_exempt or not entrance.names_visitors(connection.address):
            return None
        if not self._limiter.acquire_visitor(origin.address):
            return connection.protocol.reject(HTTPStatus.TOO_MANY_REQUESTS, TOO_MANY_SOCKETS)
        connection.releases.append(partial(self._limiter.release_one, origin.address))
        return None

    async def _answer(self, entrance: Entrance, connection: Connection, request: Request) -> None:
        """Give a page or a file, which may wait its turn and be slow to download."""
        connection.allow_download()
        connection.respond_with_file(await self._site.answer(entrance, connection.address, request))

    def _refusal(self, connection: Connection, request: Request) -> Response | None:
        """Refuse another site's page, or another protocol. Only a browser sends an Origin header."""
        if "Origin" in request.headers and (why := self._site.refuse_page(request.headers)):
            return connection.protocol.reject(HTTPStatus.FORBIDDEN, f"{why}\n")
        if SUBPROTOCOL in map(
            str.strip, ",".join(request.headers.get_all("Sec-WebSocket-Protocol")).split(",")
        ):
            return None
        response = connection.protocol.reject(HTTPStatus.UPGRADE_REQUIRED, WRONG_PROTOCOL)
        response.headers[PROTOCOL_HEADER] = SUBPROTOCOL
        return response


def _is_another_computer(peer: Ip, raw: socket.socket) -> bool:
    """Tell whether a socket comes from another computer. A local socket has one address at both ends."""
    return not peer.is_loopback and peer != read_ip(raw.getsockname()[0])
