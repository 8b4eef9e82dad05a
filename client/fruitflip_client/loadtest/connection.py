"""One load-test player's connection. It uses websockets' sans-I/O layer, which needs far less CPU."""

import asyncio
from os import urandom
from time import perf_counter
from typing import Any

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.typing import Subprotocol
from websockets.uri import parse_uri

from fruitflip_client.loadtest.counters import Counters
from fruitflip_client.loadtest.player import LoadPlayer
from fruitflip_client.network.dialling import QUIET
from fruitflip_shared.protocol.client_messages import ClientMessage
from fruitflip_shared.protocol.codec import read_server_message
from fruitflip_shared.protocol.constants import MAX_SERVER_MESSAGE_BYTES, SUBPROTOCOL
from fruitflip_shared.protocol.frames import MASK_BYTES, MAX_SHORT_BYTES, Shortcut, short_frame
from fruitflip_shared.record import MalformedError, pack


class LoadConnection(asyncio.Protocol):
    """Carries messages to a player and from it, until the connection ends."""

    def __init__(self, player: LoadPlayer, url: str, counters: Counters) -> None:
        """Create a player's connection, which asyncio then gives a socket."""
        self.player = player  # Decides what is said.
        self.ended: asyncio.Future[Exception] = asyncio.get_running_loop().create_future()  # Gets the cause.
        self._counters = counters  # Counts the bytes received.
        # Turns bytes into frames, and back.
        self._protocol = ClientProtocol(
            parse_uri(url),
            subprotocols=[Subprotocol(SUBPROTOCOL)],
            max_size=MAX_SERVER_MESSAGE_BYTES,
            logger=QUIET,
        )
        self._transport: Any = None  # The socket, once it is connected.
        self._shortcut: Shortcut | None = None  # Reads short frames, after the first message.
        self._failure: Exception | None = None  # Why we have cut the connection, if we have.
        player.begin(url, perf_counter())

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """Start the handshake."""
        self._transport = transport
        self._protocol.send_request(self._protocol.connect())
        self._flush()

    def data_received(self, data: bytes) -> None:
        """Give the player each message, and send its answers."""
        self._counters.bytes_received += len(data)
        message = None if self._shortcut is None else self._shortcut.read(data)
        try:
            for packed in self._parse(data) if message is None else (message,):
                for answer in self.player.receive(read_server_message(packed), perf_counter()):
                    self.say(answer)
        except MalformedError as error:
            self.cut(error)

    def _parse(self, data: bytes) -> list[bytes]:
        """Let the library read, and give the messages. The server's greeting always comes alone."""
        self._protocol.receive_data(data)
        frames = [event for event in self._protocol.events_received() if isinstance(event, Frame)]
        if self._shortcut is not None:
            for frame in frames:
                self._shortcut.note_frame(len(frame.data))
        elif frames:
            self._shortcut = Shortcut(is_masked=False)
        self._flush()
        if self._protocol.handshake_exc or self._protocol.close_expected():
            self.cut(self._protocol.handshake_exc)
        return [bytes(frame.data) for frame in frames if frame.opcode is Opcode.BINARY]

    def poll(self, now: float) -> None:
        """Send the player's next message if it is due, unless the server has gone silent."""
        if self.player.is_server_silent(now):
            self.cut(TimeoutError())
        elif now >= self.player.due_at:
            self.say(self.player.next_message(now))

    def say(self, message: ClientMessage) -> None:
        """Send a message, if the connection is open."""
        data = pack(message)
        if self._shortcut is None or self._transport.is_closing():
            return
        if len(data) <= MAX_SHORT_BYTES:
            self._transport.write(short_frame(data, urandom(MASK_BYTES)))
        else:
            self._protocol.send_binary(data)
            self._flush()

    def _flush(self) -> None:
        """Write what the library has ready."""
        for data in self._protocol.data_to_send():
            if not self._transport.is_closing():
                self._transport.write(data)

    def cut(self, failure: Exception | None = None) -> None:
        """End the connection from this side."""
        self._failure = self._failure or failure
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        """Report why the connection has ended."""
        self._protocol.receive_eof()
        if not self.ended.done():
            self.ended.set_result(self._failure or self._protocol.handshake_exc or self._protocol.close_exc)
