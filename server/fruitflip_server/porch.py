"""Everything before a connection reaches the hub: counting sockets, TLS, and the handshake."""

import asyncio
import socket
import ssl
import sys
from collections import Counter
from http import HTTPStatus

from websockets.http11 import Request, Response

from fruitflip_server.config import Config
from fruitflip_server.gateway import Gateway
from fruitflip_server.link import HANDSHAKE_SECONDS, Link
from fruitflip_server.listener import BACKLOG
from fruitflip_server.sockets import Ticket
from fruitflip_server.tls import Vestibule
from fruitflip_server.web.site import Site
from fruitflip_shared.protocol.terms import PROTOCOL_HEADER, SUBPROTOCOL

LOOP_DOES_TLS = sys.platform == "win32"  # There, closing a socket would shut its copy down too.
WRONG_DOOR = f"This is a Fruitflip server, and it speaks {SUBPROTOCOL}. Join it from the game.\n"
NO_PAGES = "Web pages cannot connect to this server. Join it from the game.\n"


class Porch:
    """Lets through to the gateway only the game's own WebSockets."""

    def __init__(self, config: Config, site: Site, gateway: Gateway, tls: ssl.SSLContext | None) -> None:
        """Start with no sockets."""
        self._config = config  # The limits.
        self._site = site  # Answers what is not a WebSocket.
        self._gateway = gateway  # Takes what is.
        self._tls = tls  # If the server speaks it itself.
        self._tasks: set[asyncio.Task[None]] = set()  # Pages and TLS handshakes, which asyncio holds weakly.
        self._open: Counter[str] = Counter()  # How many sockets there are.

    async def listen(self, listener: socket.socket) -> asyncio.Server:
        """Accept players on a bound socket."""
        tls = self._tls if LOOP_DOES_TLS else None
        return await asyncio.get_running_loop().create_server(
            self._meet,
            sock=listener,
            backlog=BACKLOG,
            ssl=tls,
            ssl_handshake_timeout=HANDSHAKE_SECONDS if tls else None,
        )

    def _meet(self) -> asyncio.Protocol:
        """Make what a new socket is given to."""
        link = Link(Ticket(self._config, self._open), self._screen)
        return link if self._tls is None or LOOP_DOES_TLS else Vestibule(link, self._tls, self._tasks)

    def _screen(self, link: Link, request: Request) -> None:
        """Have a request answered: with a page, a refusal or a WebSocket."""
        if "Upgrade" not in request.headers:
            task = asyncio.create_task(self._site.answer(link, request))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        elif link.respond(_refusal(link, request) or link.protocol.accept(request)):
            self._gateway.attend(link, request.headers)


def _refusal(link: Link, request: Request) -> Response | None:
    """Refuse all but the game's own handshake. A browser always names an Origin; the game never."""
    if "Origin" in request.headers:
        return link.protocol.reject(HTTPStatus.FORBIDDEN, NO_PAGES)
    if SUBPROTOCOL in map(str.strip, ",".join(request.headers.get_all("Sec-WebSocket-Protocol")).split(",")):
        return None
    response = link.protocol.reject(HTTPStatus.UPGRADE_REQUIRED, WRONG_DOOR)
    response.headers[PROTOCOL_HEADER] = SUBPROTOCOL
    return response
