"""One socket, on websockets' Sans-I/O layer. That needs no task and no queue for each connection."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from websockets.frames import Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from fruitflip_server import tuning
from fruitflip_server.core.limits import FRAMES, TokenBucket
from fruitflip_server.net.client_ip import Ip
from fruitflip_server.net.request_head import HEAD_TOO_LONG, MAX_HEAD_BYTES, in_origin_form
from fruitflip_server.ticker import TICK_SECONDS, wall_ticks
from fruitflip_shared.protocol.constants import MAX_CLIENT_MESSAGE_BYTES, SUBPROTOCOL
from fruitflip_shared.protocol.frames import Shortcut
from fruitflip_shared.protocol.library import PIECE_BYTES

HANDSHAKE_SECONDS = 5
DOWNLOAD_SECONDS = 60
CLOSE_SECONDS = 1
MAX_UNSENT_BYTES = 256 * 1024
SLICE_BYTES = 1024  # Data is parsed in slices of this size, so that a flood is noticed early.
BYTES_PER_FRAME = 128  # This many bytes cost as much as one frame.
ODD_FRAME_PRICE = 8  # What a ping or a fragment costs, in frames.
WAIT_SECONDS = 0.25
MAX_REASON_BYTES = 123
METHODS = ("GET", "HEAD")
METHODS_WITH_A_BODY = (b"POST ", b"PUT ", b"PATCH ")
ONLY_READING = "Pages here can only be read. Use GET.\n"
TLS_HANDSHAKE = b"\x16"  # The first byte that an https:// or wss:// client sends.
NO_TLS = "This port has no TLS. Use http://.\n"
KEEP_ALIVE = "keep-alive"
SUBPROTOCOLS = (Subprotocol(SUBPROTOCOL),)
DATA_OPCODES = (Opcode.BINARY, Opcode.TEXT, Opcode.CONT)


def _new_protocol() -> ServerProtocol:
    """Make a parser for one HTTP request, and for the WebSocket that it may open."""
    return ServerProtocol(subprotocols=SUBPROTOCOLS, max_size=MAX_CLIENT_MESSAGE_BYTES)


class Connection(asyncio.Protocol):
    """One socket. Its HTTP request gets either a page or a WebSocket. No method ever waits."""

    def __init__(
        self, address: Ip, requested: Callable[["Connection", Request], None], release: Callable[[], None]
    ) -> None:
        """Create a connection that has no socket yet."""
        self.address = address  # The address at the other end, which may be a proxy's.
        self.releases = [release]  # Each tells the limiter that the socket has closed.
        self.protocol = _new_protocol()  # The library's parser.
        self.on_message: Callable[[bytes | str], None] = lambda _: None  # Set by the gateway.
        self.on_closed: Callable[[], None] = lambda: None  # Set by the gateway.
        self._requested = requested  # Called with the HTTP request, which it must have answered.
        self._transport: Any = None  # The socket, once it is connected.
        self._deadline: asyncio.TimerHandle | None = None  # Ends a handshake or a close that takes too long.
        self._shortcut: Shortcut | None = None  # Reads short frames, while the WebSocket is open.
        self._head_bytes = 0  # How much has been read before the answer to the HTTP request.
        self._is_reused = False  # Whether a request has been answered, and the socket kept for another.
        self._fragments: list[Frame] = []  # The frames of a message that is not complete yet.
        self._unread = bytearray()  # Received bytes that wait for a limit.
        self._upload_limit: TokenBucket | None = None  # Limits the bytes, while an upload is expected.
        self._frame_limit = TokenBucket(FRAMES, wall_ticks())  # Limits what the library must parse.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """Start the wait for the request."""
        self._transport = transport
        self._abort_in(HANDSHAKE_SECONDS)

    def data_received(self, data: bytes) -> None:
        """Pass on the request, or each whole message. The library answers pings and closes."""
        message = None if self._shortcut is None else self._shortcut.read(data)
        if message is not None:
            self.on_message(message)
            return
        self._unread += data
        self._read_on()

    def _read_on(self) -> None:
        """Give the library the received bytes. A client that sends too much, such as many pings, waits."""
        while self._unread and not self._transport.is_closing():
            if seconds := self._seconds_to_wait():
                self._transport.pause_reading()
                asyncio.get_running_loop().call_later(seconds, self._resume)
                return
            data = bytes(self._unread[:SLICE_BYTES])
            del self._unread[:SLICE_BYTES]
            self._parse(data)

    def _seconds_to_wait(self) -> float:
        """Say how long to stop reading, if a limit has been used up."""
        if self._frame_limit.level(wall_ticks()) <= 0:
            return WAIT_SECONDS
        return TICK_SECONDS if self._upload_limit and self._upload_limit.level(wall_ticks()) <= 0 else 0

    def expect_upload(self, limit: TokenBucket | None) -> None:
        """Accept long messages, whose bytes are charged to a limit for uploads. None ends that."""
        self._upload_limit = limit
        self.protocol.max_message_size = MAX_CLIENT_MESSAGE_BYTES + (PIECE_BYTES if limit else 0)

    def _resume(self) -> None:
        """Start reading again after a wait."""
        if not self._transport.is_closing():
            self._transport.resume_reading()
            self._read_on()

    def _parse(self, data: bytes) -> None:
        """Let the library parse some bytes, and charge the client for that work."""
        if self.protocol.state is State.CONNECTING:
            self._check_head(data)
        self.protocol.receive_data(data)
        events = self.protocol.events_received()
        frames = (event for event in events if isinstance(event, Frame))
        price: float = sum(1 if frame.opcode is Opcode.BINARY else ODD_FRAME_PRICE for frame in frames)
        if self._upload_limit is None:
            price += len(data) / BYTES_PER_FRAME
        else:
            self._upload_limit.spend(wall_ticks(), len(data))
        self._frame_limit.spend(wall_ticks(), price)
        for event in events:
            if isinstance(event, Request):
                self._requested(self, in_origin_form(event))
            elif isinstance(event, Frame):
                self._add_frame(event)
        self._flush()

    def _check_head(self, data: bytes) -> None:
        """Refuse TLS, or a request that is too long or has a body. The library would give no answer."""
        if self._head_bytes == 0 and data.startswith(TLS_HANDSHAKE):
            self.respond(self.protocol.reject(HTTPStatus.BAD_REQUEST, NO_TLS))
        if self._head_bytes == 0 and data.startswith(METHODS_WITH_A_BODY):
            response = self.protocol.reject(HTTPStatus.METHOD_NOT_ALLOWED, ONLY_READING)
            response.headers["Allow"] = ", ".join(METHODS)
            self.respond(response)
        self._head_bytes += len(data)
        if self._head_bytes > MAX_HEAD_BYTES:
            self.respond(self.protocol.reject(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, HEAD_TOO_LONG))

    def _add_frame(self, frame: Frame) -> None:
        """Join frames into a message. A text message is always refused, so its words are dropped."""
        if self._shortcut is not None:
            self._shortcut.note_frame(len(frame.data))
        if frame.opcode not in DATA_OPCODES:
            return
        if frame.data or not self._fragments:  # The library bounds the bytes, but not the empty frames.
            self._fragments.append(frame)
        if frame.fin:
            frames, self._fragments = self._fragments, []
            is_text = frames[0].opcode is Opcode.TEXT
            self.on_message("" if is_text else b"".join(part.data for part in frames))

    def allow_download(self) -> None:
        """Give a request for a file a longer deadline than a handshake has."""
        self._abort_in(DOWNLOAD_SECONDS)

    def respond_with_file(self, response: Response) -> None:
        """Answer with a page or a file. If the response says so, wait for a second and last request."""
        may_wait = not (self._is_reused or self.protocol.eof_sent)
        if may_wait and response.headers["Connection"] == KEEP_ALIVE:
            self._write(response.serialize())
            self.protocol, self._head_bytes, self._is_reused = _new_protocol(), 0, True
            self._abort_in(HANDSHAKE_SECONDS)
        else:
            del response.headers["Connection"]
            response.headers["Connection"] = "close"
            self.respond(response)

    def respond(self, response: Response) -> bool:
        """Answer the request, and tell whether that has opened a WebSocket."""
        if self.protocol.state is State.CONNECTING and not self.protocol.eof_sent:
            self.protocol.send_response(response)
        is_open = self.protocol.state is State.OPEN
        if is_open:
            self._shortcut = tuning.short_frame_reader()
            self._abort_in(None)
        self._flush()
        return is_open

    def send_frame(self, frame: bytes) -> None:
        """Send one message that is framed already, if the WebSocket is still open."""
        if self._shortcut is not None:
            self._write(frame)

    def close(self, code: int, reason: str) -> None:
        """Send a close frame, and soon afterwards close by force. A long reason is cut short."""
        if self.protocol.state is State.OPEN:
            self.protocol.send_close(code, reason.encode()[:MAX_REASON_BYTES].decode(errors="ignore"))
            self._flush()

    def _flush(self) -> None:
        """Write the data that the library has ready. Empty data means the end of the stream."""
        for data in self.protocol.data_to_send():
            if data:
                self._write(data)
            else:
                self._finish_writing()
        if self._shortcut is not None and self.protocol.state is not State.OPEN:
            self._shortcut = None
            self._abort_in(CLOSE_SECONDS)

    def _write(self, data: bytes) -> None:
        """Write without waiting. A client that stops reading is cut off, so that its buffer has a limit."""
        if self._transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self._transport.abort()
        elif not self._transport.is_closing():
            self._transport.write(data)

    def _finish_writing(self) -> None:
        """Close only the sending half. Closing both halves could destroy what was just written."""
        if self._transport.is_closing() or not self._transport.can_write_eof():
            self._transport.close()
        else:
            with suppress(OSError):
                self._transport.write_eof()

    def _abort_in(self, seconds: float | None) -> None:
        """Set the time after which the socket is aborted, or with None remove that deadline."""
        if self._deadline is not None:
            self._deadline.cancel()
        loop = asyncio.get_running_loop()
        self._deadline = None if seconds is None else loop.call_later(seconds, self._transport.abort)

    def release(self) -> None:
        """Tell the limiter that the socket has closed, unless it has been told already."""
        while self.releases:
            self.releases.pop()()

    def connection_lost(self, exc: Exception | None) -> None:
        """Tell the limiter and the gateway that the socket has closed."""
        self.protocol.receive_eof()
        self._shortcut = None
        self._abort_in(None)
        self.release()
        self.on_closed()
