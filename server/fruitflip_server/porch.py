"""Everything before a connection reaches the hub: counting sockets, TLS, and the handshake."""

import asyncio
import socket
import ssl
import sys
from collections import Counter
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from fruitflip_server.config import Config
from fruitflip_server.gateway import CLOSE_SECONDS, Gateway
from fruitflip_server.sockets import Counted
from fruitflip_server.tls import HANDSHAKE_SECONDS, Vestibule
from fruitflip_server.web.site import Site
from fruitflip_shared.protocol.terms import MAX_UPWARD_BYTES, PROTOCOL_HEADER, SUBPROTOCOL

LOOP_DOES_TLS = sys.platform == "win32"  # There, closing a socket would shut its copy down too.
WRONG_DOOR = f"This is a Fruitflip server, and it speaks {SUBPROTOCOL}. Join it from the game.\n"
NO_PAGES = "Web pages cannot connect to this server. Join it from the game.\n"


class Porch:
    """Lets through to the gateway only the game's own WebSockets."""

    def __init__(self, config: Config, site: Site, tls: ssl.SSLContext | None) -> None:
        """Start with no sockets."""
        self._config = config  # The limits.
        self._site = site  # Answers what is not a WebSocket.
        self._tls = tls  # If the server speaks it itself.
        self._starting: set[asyncio.Task[None]] = set()  # The TLS handshakes that are under way.
        self._open: Counter[str] = Counter()  # How many sockets there are.

    async def listen(self, listener: socket.socket, gateway: Gateway) -> Server:
        """Accept players on a bound socket. The hub watches for silence itself, so there are no pings."""
        return await serve(
            gateway.attend,
            sock=listener,
            ssl=self._tls if LOOP_DOES_TLS else None,
            subprotocols=[Subprotocol(SUBPROTOCOL)],
            process_request=self._screen,
            create_connection=self._connection,  # type: ignore[arg-type]
            compression=None,
            ping_interval=None,
            max_size=MAX_UPWARD_BYTES,
            open_timeout=HANDSHAKE_SECONDS,
            close_timeout=CLOSE_SECONDS,
            server_header=None,
        )

    def _connection(self, *arguments: Any, **options: Any) -> Any:
        """Make what a new socket is given to."""
        counted = Counted(self._config, self._open, *arguments, **options)
        return (
            counted if self._tls is None or LOOP_DOES_TLS else Vestibule(counted, self._tls, self._starting)
        )

    async def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        """Let through only the game's own handshake. A browser always names an Origin; the game never."""
        headers = request.headers
        if "Upgrade" not in headers:
            return await self._site.answer(connection, request)
        if "Origin" in headers:
            return connection.respond(HTTPStatus.FORBIDDEN, NO_PAGES)
        if SUBPROTOCOL in map(str.strip, ",".join(headers.get_all("Sec-WebSocket-Protocol")).split(",")):
            return None
        response = connection.respond(HTTPStatus.UPGRADE_REQUIRED, WRONG_DOOR)
        response.headers[PROTOCOL_HEADER] = SUBPROTOCOL
        return response
