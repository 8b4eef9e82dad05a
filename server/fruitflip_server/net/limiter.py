"""Counting sockets. Past the limits one is dropped at once, since even a refusal would cost a file."""

from collections import Counter

from fruitflip_server.config import Config
from fruitflip_server.net.client_ip import Ip, is_among, origin_of

SOCKETS_PER_PLAYER = 2  # Spare ones, so that the full can be told so, and those with a seat can return.
PAGE_SOCKETS = 400  # More, where browsers may play: each opens six to load the page.
EVERYONE = ""


class ConnectionLimiter:
    """The number of open sockets, in all and from each address."""

    def __init__(self, config: Config) -> None:
        """Start with none."""
        self._config = config  # The limits.
        self._open: Counter[str] = Counter()  # By address, and under EVERYONE in all.

    def _limits(self, address: Ip) -> dict[str, int]:
        """Give each count that an address's sockets go into, with its limit in players."""
        limits = {EVERYONE: self._config.max_players}
        if not (address.is_loopback or is_among(address, self._config.trusted_proxies)):
            limits[origin_of(address).address] = self._config.max_per_address
        return limits

    def acquire(self, address: Ip) -> bool:
        """Count a new socket if there is room for it, and tell whether there was."""
        limits, spare = self._limits(address), PAGE_SOCKETS if self._config.web else 0
        has_room = all(self._open[name] < SOCKETS_PER_PLAYER * most + spare for name, most in limits.items())
        self._open.update(limits.keys() if has_room else ())
        return has_room

    def release(self, address: Ip) -> None:
        """Stop counting a socket that has closed."""
        for name in self._limits(address):
            self._open[name] -= 1
            if not self._open[name]:
                del self._open[name]
