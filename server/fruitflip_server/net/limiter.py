"""Counting sockets. Past the limits one is dropped at once, since even a refusal would cost a file."""

from collections import Counter

from fruitflip_server.config import Config
from fruitflip_server.net.client_ip import Ip, is_among, origin_of

SOCKETS_PER_PLAYER = 2  # Spare ones, so that the full can be told so, and those with a seat can return.
EVERYONE = ""


class Ticket:
    """One socket's place in the count, from its first byte to its last."""

    def __init__(self, address: Ip, config: Config, tally: Counter[str]) -> None:
        """Be counted."""
        self.address = address  # At the other end, which may be a proxy's.
        self._tally = tally  # The server's open sockets: by address, and under EVERYONE in all.
        self._limits = {EVERYONE: config.max_players}  # For each name that this one is counted under.
        if not (address.is_loopback or is_among(address, config.trusted_proxies)):
            self._limits[origin_of(address).address] = config.max_per_address
        tally.update(self._limits.keys())

    @property
    def is_within_limits(self) -> bool:
        """Whether there is room for it."""
        return all(self._tally[name] <= SOCKETS_PER_PLAYER * most for name, most in self._limits.items())

    def count_out(self) -> None:
        """Be counted no more."""
        for name in self._limits:
            self._tally[name] -= 1
            if not self._tally[name]:
                del self._tally[name]
        self._limits = {}
