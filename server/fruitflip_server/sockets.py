"""Counting sockets. Past the limits one is dropped at once, since even a refusal would cost a file."""

import asyncio
from collections import Counter

from fruitflip_server.config import Config
from fruitflip_server.origins import Ip, is_among, origin_of, read_ip

SOCKETS_PER_PLAYER = 2  # Spare ones, so that the full can be told so, and those with a seat can return.
EVERYONE = ""


class Ticket:
    """One socket's place in the count, from its first byte to its last."""

    def __init__(self, config: Config, tally: Counter[str]) -> None:
        """Be not yet counted."""
        self.address: Ip | None = None  # At the other end, once it is counted.
        self._config = config  # The limits.
        self._tally = tally  # The server's open sockets: by address, and under EVERYONE in all.
        self._limits: dict[str, int] = {}  # For each name that this one is counted under.

    def count_in(self, transport: asyncio.BaseTransport) -> bool:
        """Be counted, if that is still to do, and tell whether it was within the limits."""
        peer, config = transport.get_extra_info("peername"), self._config
        if self._limits or not peer:
            return bool(self._limits)
        self.address, self._limits = read_ip(peer[0]), {EVERYONE: config.max_players}
        if not (self.address.is_loopback or is_among(self.address, config.trusted_proxies)):
            self._limits[origin_of(self.address).address] = config.max_per_address
        self._tally.update(self._limits.keys())
        return all(self._tally[name] <= SOCKETS_PER_PLAYER * most for name, most in self._limits.items())

    def count_out(self) -> None:
        """Be counted no more."""
        for name in self._limits:
            self._tally[name] -= 1
            if not self._tally[name]:
                del self._tally[name]
        self._limits = {}
