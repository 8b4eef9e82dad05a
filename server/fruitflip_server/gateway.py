"""The WebSocket edge: it tells the hub what the sockets do, and carries out the hub's orders."""

import asyncio
import socket
from contextlib import suppress
from http import HTTPStatus
from itertools import count
from typing import TYPE_CHECKING

from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from fruitflip_server.core.hub import Hub
from fruitflip_server.core.jobs import Answer, Job
from fruitflip_server.core.peer import Close, Send
from fruitflip_shared.protocol.terms import MAX_UPWARD_BYTES, PROTOCOL_HEADER, SUBPROTOCOL

if TYPE_CHECKING:
    from fruitflip_server.store.clerk import Clerk

MAX_UNSENT_BYTES = 256 * 1024
CLOSE_SECONDS = 1
WRONG_DOOR = f"This is a Fruitflip server, and it speaks {SUBPROTOCOL}. Join it from the game.\n"


class Gateway:
    """Joins one hub to the network. Nothing here ever waits for a socket on the hub's behalf."""

    def __init__(self, hub: Hub, clerk: "Clerk | None") -> None:
        """Start with no connections."""
        self._hub = hub  # Decides everything.
        self._clerk = clerk  # Takes its jobs to the store, if there is one.
        self._sockets: dict[int, ServerConnection] = {}  # By the number that the hub knows them by.
        self._numbers = count()  # For new connections.
        self._closing: set[asyncio.Task[None]] = set()  # Held, since asyncio keeps tasks only weakly.

    async def listen(self, listener: socket.socket) -> Server:
        """Accept players on a bound socket. The hub watches for silence itself, so there are no pings."""
        return await serve(
            self._attend,
            sock=listener,
            subprotocols=[Subprotocol(SUBPROTOCOL)],
            process_request=refuse_other_protocols,
            compression=None,
            ping_interval=None,
            max_size=MAX_UPWARD_BYTES,
            close_timeout=CLOSE_SECONDS,
        )

    def tick(self) -> None:
        """Run one tick of the hub."""
        self._hub.tick()
        self._obey()

    async def _attend(self, connection: ServerConnection) -> None:
        """Feed one connection's life to the hub."""
        number = next(self._numbers)
        self._sockets[number] = connection
        try:
            self._hub.connected(number)
            self._obey()
            with suppress(ConnectionClosed):
                async for data in connection:
                    self._hub.received(number, data)
                    self._obey()
        finally:
            del self._sockets[number]
            self._hub.closed(number)
            self._obey()

    def _answered(self, job: Job, answer: Answer) -> None:
        """Give the hub the store's answer."""
        self._hub.answered(job, answer)
        self._obey()

    def _obey(self) -> None:
        """Carry out the hub's orders."""
        for order in self._hub.take_orders():
            if isinstance(order, Send):
                if connection := self._sockets.get(order.connection):
                    send(connection, order.data)
            elif isinstance(order, Close):
                self._close(order)
            elif self._clerk is not None:
                self._clerk.submit(order, self._answered)

    def _close(self, order: Close) -> None:
        """Say goodbye, without waiting for the answer."""
        if connection := self._sockets.get(order.connection):
            task = asyncio.create_task(connection.close(order.code, order.reason))
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)


def send(connection: ServerConnection, data: bytes) -> None:
    """Write without waiting. That would buffer without limit, so a client that stops reading is cut off."""
    if connection.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
        connection.transport.abort()
    else:
        broadcast((connection,), data)


def refuse_other_protocols(connection: ServerConnection, request: Request) -> Response | None:
    """Turn away a browser or another version, with a header that tells a client which one we speak."""
    offered = ",".join(request.headers.get_all("Sec-WebSocket-Protocol")).split(",")
    if SUBPROTOCOL in map(str.strip, offered):
        return None
    response = connection.respond(HTTPStatus.UPGRADE_REQUIRED, WRONG_DOOR)
    response.headers[PROTOCOL_HEADER] = SUBPROTOCOL
    return response
