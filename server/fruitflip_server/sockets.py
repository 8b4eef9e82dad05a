"""Counting sockets. Past the limits one is dropped at once, since even a refusal would cost a file."""

import asyncio
from collections import Counter
from typing import Any

from websockets.asyncio.server import ServerConnection

from fruitflip_server.config import Config
from fruitflip_server.gateway import MAX_UNSENT_BYTES
from fruitflip_server.origins import is_among, origin_of, read_ip

SOCKETS_PER_PLAYER = 2  # Spare ones, so that the full can be told so, and those with a seat can return.
EVERYONE = ""


class Counted(ServerConnection):
    """A connection that is counted from its first byte to its last."""

    def __init__(self, config: Config, tally: Counter[str], *arguments: Any, **options: Any) -> None:
        """Take the library's own arguments after ours."""
        super().__init__(*arguments, **options)
        self._config = config  # The limits.
        self._tally = tally  # The server's open sockets: by address, and under EVERYONE in all.
        self._limits: dict[str, int] = {}  # For each name that this one is counted under.

    def count_in(self, transport: asyncio.BaseTransport) -> bool:
        """Be counted, and tell whether that is within the limits."""
        peer, config = transport.get_extra_info("peername"), self._config
        if not peer:
            return False
        address, self._limits = read_ip(peer[0]), {EVERYONE: config.max_players}
        if not (address.is_loopback or is_among(address, config.trusted_proxies)):
            self._limits[origin_of(address).address] = config.max_per_address
        self._tally.update(self._limits.keys())
        return all(self._tally[name] <= SOCKETS_PER_PLAYER * most for name, most in self._limits.items())

    def count_out(self) -> None:
        """Be counted no more."""
        for name in self._limits:
            self._tally[name] -= 1
            if not self._tally[name]:
                del self._tally[name]
        self._limits = {}

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """Be counted, unless that was done before TLS, and be dropped if that is one too many."""
        super().connection_made(transport)
        if not (self._limits or self.count_in(transport)):
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        """The library answers pings by itself, so a client that pings and never reads is cut off here."""
        super().data_received(data)
        if self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        """Be counted out."""
        self.count_out()
        super().connection_lost(exc)
