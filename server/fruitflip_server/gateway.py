"""The WebSocket edge: it tells the hub what the sockets do, and carries out the hub's orders."""

import asyncio
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from fruitflip_server.config import Config
from fruitflip_server.core.hub import Hub
from fruitflip_server.core.jobs import Answer, Job
from fruitflip_server.core.peer import Close, Send
from fruitflip_server.origins import origin_of, read_ip, true_address
from fruitflip_shared.protocol.terms import Goodbye

if TYPE_CHECKING:
    from fruitflip_server.store.clerk import Clerk

MAX_UNSENT_BYTES = 256 * 1024
CLOSE_SECONDS = 1
MAX_REASON_BYTES = 123
MESSAGES_PER_TURN = 16  # A burst from one client then lets the tick have its turn.


class Gateway:
    """Joins one hub to the network and the store. Nothing here ever waits on the hub's behalf."""

    def __init__(self, hub: Hub, clerk: "Clerk | None", config: Config) -> None:
        """Start with no connections."""
        self._hub = hub  # Decides everything.
        self._clerk = clerk  # Takes its jobs to the store, if there is one.
        self._proxies = config.trusted_proxies  # Who may name a client's real address.
        self._sockets: dict[int, ServerConnection] = {}  # By the number that the hub knows them by.
        self._numbers = count()  # For new connections.
        self._closing: set[asyncio.Task[None]] = set()  # Held, since asyncio keeps tasks only weakly.
        self._is_open = True  # Once it is not, the hub hears of nothing more, and so stays as it was saved.

    def tick(self) -> None:
        """Run one tick of the hub."""
        self._hub.tick()
        self.obey()

    def seal(self) -> None:
        """Pass nothing more from the sockets to the hub."""
        self._is_open = False

    def dismiss_all(self, code: Goodbye, reason: str) -> None:
        """Say goodbye to everyone."""
        for number in self._sockets:
            self._close(Close(number, code, reason))

    async def attend(self, connection: ServerConnection) -> None:
        """Feed one connection's life to the hub."""
        if not self._is_open or connection.request is None or connection.remote_address is None:
            return
        number = next(self._numbers)
        address = true_address(
            read_ip(connection.remote_address[0]), connection.request.headers, self._proxies
        )
        self._sockets[number] = connection
        try:
            self._hub.connected(number, origin_of(address))
            self.obey()
            with suppress(ConnectionClosed):
                await self._read(number, connection)
        finally:
            del self._sockets[number]
            if self._is_open:
                self._hub.closed(number)
                self.obey()

    async def _read(self, number: int, connection: ServerConnection) -> None:
        """Pass each message on."""
        for received in count(1):
            data = await connection.recv()
            if self._is_open:
                self._hub.received(number, data)
                self.obey()
            if received % MESSAGES_PER_TURN == 0:
                await asyncio.sleep(0)

    def _answered(self, job: Job, answer: Answer) -> None:
        """Give the hub the store's answer."""
        self._hub.answered(job, answer)
        self.obey()

    def obey(self) -> None:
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
            task = asyncio.create_task(_say_goodbye(connection, order))
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)


def send(connection: ServerConnection, data: bytes) -> None:
    """Write without waiting. That would buffer without limit, so a client that stops reading is cut off."""
    if connection.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
        connection.transport.abort()
    else:
        broadcast((connection,), data)


async def _say_goodbye(connection: ServerConnection, order: Close) -> None:
    """Close politely, and then by force. A close frame has room for only so much of a reason."""
    with suppress(TimeoutError):
        await asyncio.wait_for(connection.close(order.code, order.reason[:MAX_REASON_BYTES]), CLOSE_SECONDS)
    connection.transport.abort()
