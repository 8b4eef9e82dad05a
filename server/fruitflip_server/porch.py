"""Everything before a connection reaches the hub: counting sockets, TLS, and the handshake."""

import asyncio
import socket
import ssl
from collections import Counter
from functools import partial
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from fruitflip_server.config import Config
from fruitflip_server.failure import StartError
from fruitflip_server.gateway import CLOSE_SECONDS, MAX_UNSENT_BYTES, Gateway
from fruitflip_server.origins import is_among, origin_of, read_ip
from fruitflip_server.web.site import Site
from fruitflip_shared.protocol.terms import MAX_UPWARD_BYTES, PROTOCOL_HEADER, SUBPROTOCOL

HANDSHAKE_SECONDS = 5
SOCKETS_PER_PLAYER = 2  # Spare ones, so that the full can be told so, and those with a seat can return.
EVERYONE = ""
WRONG_DOOR = f"This is a Fruitflip server, and it speaks {SUBPROTOCOL}. Join it from the game.\n"
NO_PAGES = "Web pages cannot connect to this server. Join it from the game.\n"


class Porch:
    """Past its limits a socket is dropped at once, since even a refusal would cost a file."""

    def __init__(self, config: Config, site: Site) -> None:
        """Start with no sockets."""
        self._config = config  # The limits.
        self._site = site  # Answers what is not a WebSocket.
        self._open: Counter[str] = Counter()  # Sockets by address, and under EVERYONE in all.

    async def listen(self, listener: socket.socket, gateway: Gateway, tls: ssl.SSLContext | None) -> Server:
        """Accept players on a bound socket. The hub watches for silence itself, so there are no pings."""
        return await serve(
            gateway.attend,
            sock=listener,
            ssl=tls,
            subprotocols=[Subprotocol(SUBPROTOCOL)],
            process_request=self._screen,
            create_connection=partial(Counted, self),  # type: ignore[arg-type]
            compression=None,
            ping_interval=None,
            max_size=MAX_UPWARD_BYTES,
            open_timeout=HANDSHAKE_SECONDS,
            close_timeout=CLOSE_SECONDS,
            server_header=None,
        )

    def count_in(self, host: str) -> tuple[list[str], bool]:
        """Count a new socket. Gives the names that it is counted under, and whether it may stay."""
        address, config = read_ip(host), self._config
        limits = {EVERYONE: config.max_players}
        if not (address.is_loopback or is_among(address, config.trusted_proxies)):
            limits[origin_of(address).address] = config.max_per_address
        self._open.update(limits.keys())
        return list(limits), all(
            self._open[name] <= SOCKETS_PER_PLAYER * limit for name, limit in limits.items()
        )

    def count_out(self, names: list[str]) -> None:
        """Count a socket that has closed."""
        for name in names:
            self._open[name] -= 1
            if not self._open[name]:
                del self._open[name]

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


class Counted(ServerConnection):
    """A connection that the porch knows of from its first byte to its last."""

    def __init__(self, porch: Porch, *arguments: Any, **options: Any) -> None:
        """Take the library's own arguments after the porch."""
        super().__init__(*arguments, **options)
        self._porch = porch  # Does the counting.
        self._counted_as: list[str] = []  # The names that it is counted under.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """Be counted, and be dropped if that is one too many."""
        super().connection_made(transport)
        may_stay = False
        if peer := transport.get_extra_info("peername"):
            self._counted_as, may_stay = self._porch.count_in(peer[0])
        if not may_stay:
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        """The library answers pings by itself, so a client that pings and never reads is cut off here."""
        super().data_received(data)
        if self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        """Be counted out."""
        self._porch.count_out(self._counted_as)
        super().connection_lost(exc)


def tls_context(config: Config) -> ssl.SSLContext | None:
    """Load the certificate, if there is to be one."""
    if config.tls_cert is None and config.tls_key is None:
        return None
    if config.tls_cert is None or config.tls_key is None:
        raise StartError("TLS needs a certificate and its key. Give both --tls-cert and --tls-key.")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(config.tls_cert, config.tls_key, password="")
    except OSError as error:
        why = (
            "they are not a PEM certificate and its unlocked key"
            if isinstance(error, ssl.SSLError)
            else error.strerror
        )
        raise StartError(
            f"{config.tls_cert} and {config.tls_key} cannot be used: {why}. Check both files."
        ) from None
    return context
