"""The network thread. It carries out a session's effects, so that the window never waits for a socket."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from time import perf_counter

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, WebSocketException

from fruitflip_client.errors import UserError
from fruitflip_client.network.dialling import CLOSE_SECONDS, DialError, open_websocket
from fruitflip_client.network.failures import explain
from fruitflip_client.session.events import Closed, Connect, Effect, Event, Opened, Received, Write
from fruitflip_shared.errors import Problem
from fruitflip_shared.protocol.address import Address
from fruitflip_shared.protocol.client_messages import Heartbeat
from fruitflip_shared.record import pack
from fruitflip_shared.system.event_loop import quiet_loop

BLOCKED_SECONDS = 0.4  # After this long, the caller counts as blocked. Keep it far below the silence limit.
MAX_UNREAD_EVENTS = 4096

Locator = Callable[[], Address]  # May block, as while a child server starts, and may raise UserError.


class NetworkThread:
    """Takes effects on the caller's thread, and puts events on a queue."""

    def __init__(self, locate: Locator) -> None:
        """Start the thread."""
        self.events: SimpleQueue[Event] = SimpleQueue()  # The events that the caller has yet to take.
        self.pumped_at = perf_counter()  # When the caller last ran its session. The caller sets it.
        self.is_locating = False  # Whether the thread is waiting for the locator.
        self._locate = locate  # Finds the server, each time that it is connected to.
        self._loop = quiet_loop()  # The event loop. Only its thread may use the fields below.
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
        heartbeats = asyncio.create_task(self._beat_while_blocked())
        while (effect := await self._effects.get()) is not None:
            if not isinstance(effect, Write):
                self._abandon()
            if isinstance(effect, Connect):
                self._reader = asyncio.create_task(self._connect(*effect))
            elif isinstance(effect, Write) and self._socket is not None:
                with suppress(WebSocketException):  # The reader reports it.
                    await self._socket.send(effect.data)
        heartbeats.cancel()
        if self._socket is not None:
            await self._socket.close()
        self._abandon()

    async def _beat_while_blocked(self) -> None:
        """Send heartbeats while the caller cannot, as when Windows holds a window by its title bar.

        They quote no tick, so they change nobody's measured lag.
        """
        while True:
            await asyncio.sleep(BLOCKED_SECONDS)
            if perf_counter() - self.pumped_at > BLOCKED_SECONDS:
                self._effects.put_nowait(Write(pack(Heartbeat())))

    def _abandon(self) -> None:
        """Drop the present connection without a close frame, which a dead connection would never carry."""
        if self._socket is not None:
            self._socket.transport.abort()
        if self._reader is not None:
            self._reader.cancel()
        self._socket = self._reader = None

    async def _connect(self, attempt: int, address: Address | None) -> None:
        """Find the server, talk to it, and report how that ended."""
        self.is_locating = True
        try:
            address = address or await asyncio.to_thread(self._locate)
        except UserError as error:
            self.events.put(Closed(attempt, perf_counter(), Problem(str(error)), final=True))
            return
        finally:
            self.is_locating = False
        try:
            await self._read(attempt, address)
        except (DialError, OSError, ValueError, WebSocketException) as error:
            close_code = error.rcvd.code if isinstance(error, ConnectionClosed) and error.rcvd else None
            self.events.put(Closed(attempt, perf_counter(), *explain(error, address), close_code))

    async def _read(self, attempt: int, address: Address) -> None:
        """Connect, and stamp each message with the time at which it really arrived."""
        socket, route = await open_websocket(address)
        self._socket = socket
        self.events.put(Opened(attempt, perf_counter(), route.address.url))
        while self.events.qsize() < MAX_UNREAD_EVENTS:
            data = await socket.recv()
            self.events.put(Received(attempt, perf_counter(), data))
        raise ConnectionAbortedError
