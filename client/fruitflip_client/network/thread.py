"""The network thread. It carries out a session's effects, so that the window never waits for a socket."""

import asyncio
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from time import perf_counter

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import NegotiationError, WebSocketException
from websockets.typing import Subprotocol

from fruitflip_client.errors import UserError
from fruitflip_client.network.failures import explain
from fruitflip_client.session.events import Closed, Connect, Effect, Event, Opened, Received, Write
from fruitflip_shared.errors import Problem
from fruitflip_shared.protocol.address import Address
from fruitflip_shared.protocol.constants import MAX_SERVER_MESSAGE_BYTES, SUBPROTOCOL

OPEN_SECONDS = 6
CLOSE_SECONDS = 0.5
MAX_UNREAD_EVENTS = 4096

Locator = Callable[[], Address]  # May block, as while a child server starts, and may raise UserError.

# Failures reach the player as sentences, so the library's own tracebacks have nowhere to go.
QUIET = logging.getLogger(f"{__name__}.websockets")
QUIET.disabled = True


class NetworkThread:
    """Takes effects on the caller's thread, and puts events on a queue."""

    def __init__(self, locate: Locator) -> None:
        """Start the thread."""
        self.events: SimpleQueue[Event] = SimpleQueue()  # For the caller to drain.
        self._locate = locate  # Finds the server, each time that it is connected to.
        self._loop = asyncio.new_event_loop()  # Everything below belongs to its thread.
        self._effects: asyncio.Queue[Effect | None] = asyncio.Queue()  # None ends the thread.
        self._socket: ClientConnection | None = None  # The present connection, once it is open.
        self._reader: asyncio.Task[None] | None = None  # Opens and reads the present connection.
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)  # Runs the loop.
        self._thread.start()

    def submit(self, effect: Effect) -> None:
        """Pass an effect to the thread."""
        self._loop.call_soon_threadsafe(self._effects.put_nowait, effect)

    def close(self) -> None:
        """Have the thread send what is left, and end."""
        self._loop.call_soon_threadsafe(self._effects.put_nowait, None)

    def wait(self) -> None:
        """Give a closed thread a moment to finish, before the program ends."""
        self._thread.join(CLOSE_SECONDS)

    def _run(self) -> None:
        """Run the event loop."""
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._run_effects())

    async def _run_effects(self) -> None:
        """Carry out effects, one after another, until the last."""
        while (effect := await self._effects.get()) is not None:
            if not isinstance(effect, Write):
                self._abandon()
            if isinstance(effect, Connect):
                self._reader = asyncio.create_task(self._connect(*effect))
            elif isinstance(effect, Write) and self._socket is not None:
                with suppress(WebSocketException):  # The reader reports it.
                    await self._socket.send(effect.data)
        if self._socket is not None:
            await self._socket.close()
        self._abandon()

    def _abandon(self) -> None:
        """Drop the present connection without a close frame, which a dead connection would never carry."""
        if self._socket is not None:
            self._socket.transport.abort()
        if self._reader is not None:
            self._reader.cancel()
        self._socket = self._reader = None

    async def _connect(self, attempt: int, address: Address | None) -> None:
        """Find the server, talk to it, and report how that ended."""
        try:
            address = address or await asyncio.to_thread(self._locate)
        except UserError as error:
            self.events.put(Closed(attempt, perf_counter(), Problem(str(error)), final=True))
            return
        try:
            await self._read(attempt, address)
        except (OSError, ValueError, ImportError, WebSocketException) as error:
            self.events.put(Closed(attempt, perf_counter(), *explain(error, address)))

    async def _read(self, attempt: int, address: Address) -> None:
        """Connect, and stamp each message with the time at which it really arrived."""
        self._socket = socket = await open_websocket(address)
        if socket.subprotocol != SUBPROTOCOL:
            raise NegotiationError("no subprotocol was agreed")
        self.events.put(Opened(attempt, perf_counter(), address.url))
        while self.events.qsize() < MAX_UNREAD_EVENTS:
            data = await socket.recv()
            self.events.put(Received(attempt, perf_counter(), data))
        raise ConnectionAbortedError


async def open_websocket(address: Address) -> ClientConnection:
    """Open a WebSocket. The session watches for silence itself, so there are no pings."""
    return await connect(
        address.url,
        subprotocols=[Subprotocol(SUBPROTOCOL)],
        proxy=None if address.is_nearby else True,
        compression=None,
        ping_interval=None,
        open_timeout=OPEN_SECONDS,
        close_timeout=CLOSE_SECONDS,
        max_size=MAX_SERVER_MESSAGE_BYTES,
        logger=QUIET,
    )
