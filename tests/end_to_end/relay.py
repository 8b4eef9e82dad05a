"""A TCP relay on loopback that delays everything, and can be cut."""

import asyncio
from contextlib import asynccontextmanager, suppress


class Relay:
    """Each direction takes half the round trip."""

    def __init__(self, port, round_trip_ms):
        self._port, self._seconds = port, round_trip_ms / 2000
        self._writers = []
        self.url = None

    async def attend(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += [writer, far_writer]
        with suppress(asyncio.CancelledError):  # The test is over.
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader, writer):
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                loop.call_later(self._seconds, self._write, writer, data)
        loop.call_later(self._seconds, writer.close)

    @staticmethod
    def _write(writer, data):
        if not writer.is_closing():
            writer.write(data)

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()


@asynccontextmanager
async def relaying(url, round_trip_ms):
    relay = Relay(int(url.rpartition(":")[2]), round_trip_ms)
    async with await asyncio.start_server(relay.attend, "127.0.0.1", 0) as server:
        relay.url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        try:
            yield relay
        finally:
            relay.cut()
