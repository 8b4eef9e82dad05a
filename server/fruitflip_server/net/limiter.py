"""Counting sockets. A socket over the limits is dropped at once, since even a refusal would hold a file."""

import logging
from collections import Counter, OrderedDict

from msgspec.structs import replace

from fruitflip_server.config import Config
from fruitflip_server.core.limits import SOCKETS, TokenBucket
from fruitflip_server.net.client_ip import DIRECT, Entrance, Ip, is_among, origin_of
from fruitflip_server.ticker import wall_ticks
from fruitflip_shared.system.event_loop import allow_files

SOCKETS_PER_PLAYER = 2  # Spare sockets let a full server say that it is full, and let seated players return.
PAGE_SOCKETS = 400  # Extra sockets if browsers may play. Each browser opens six to load the page.
PLAYERS_SHARE = 0.9  # The share of the sockets that players may use, if the system allows too few.
TUNNEL_SHARE = 0.5  # The share of the sockets that the tunnel may use, so that others still get in.
EVERYONE, TUNNEL = "", "tunnel"

logger = logging.getLogger(__name__)


def _sockets_for(players: int, config: Config) -> int:
    """Give the number of sockets that a number of players may have open."""
    return SOCKETS_PER_PLAYER * players + PAGE_SOCKETS * config.web


def fit_to_open_files(config: Config) -> tuple[Config, int]:
    """Ask the system for enough open files. Give a config whose players fit, and the socket limit."""
    sockets = allow_files(_sockets_for(config.max_players, config))
    players = min(config.max_players, max(1, int(PLAYERS_SHARE * sockets)))
    if players < config.max_players:
        logger.warning(
            "only %d players fit, not %d: raise the limit on open files, with ulimit -n or LimitNOFILE",
            players,
            config.max_players,
        )
    return replace(config, max_players=players), sockets


class ConnectionLimiter:
    """The number of open sockets, in all and from each address."""

    def __init__(self, config: Config, max_sockets: int) -> None:
        """Create a limiter with no open sockets."""
        self._config = config  # The limit for an address, and who is exempt from it.
        self._max_sockets = max_sockets  # The limit for all addresses together.
        self._open: Counter[str] = Counter()  # The open sockets of each address. EVERYONE has the total.
        self._rates: OrderedDict[str, TokenBucket] = OrderedDict()  # Each address's rate of new sockets.

    def _limits(self, address: Ip, entrance: Entrance) -> dict[str, int]:
        """Give each count that an address's sockets go into, with its limit."""
        limits = {EVERYONE: self._max_sockets}
        is_own = address.is_loopback and entrance.trusts_loopback
        if entrance.is_tunnel:
            limits[TUNNEL] = int(TUNNEL_SHARE * self._max_sockets)
        elif not (is_own or is_among(address, self._config.trusted_proxies)):
            limits[origin_of(address).address] = _sockets_for(self._config.max_per_address, self._config)
        return limits

    def acquire(self, address: Ip, entrance: Entrance = DIRECT) -> bool:
        """Count a new socket if it is within the limits, and tell whether it was."""
        limits = self._limits(address, entrance)
        has_room = all(self._open[name] < most for name, most in limits.items())
        has_room = has_room and all(map(self._is_within_rate, limits.keys() - {EVERYONE, TUNNEL}))
        if has_room:
            self._open.update(limits.keys())
        else:
            logger.warning("sockets are being dropped, since too many are open or are being opened")
        return has_room

    def _is_within_rate(self, address: str) -> bool:
        """Charge an address for a new socket, and forget the addresses that have been quiet."""
        now, rates = wall_ticks(), self._rates
        while rates and next(iter(rates.values())).is_full(now):
            rates.popitem(last=False)
        rate = SOCKETS.for_address(self._config.max_per_address)
        rates[address] = bucket = rates.pop(address, None) or TokenBucket(rate, now)
        return bucket.take(now)

    def release(self, address: Ip, entrance: Entrance = DIRECT) -> None:
        """Stop counting a socket that has closed."""
        for name in self._limits(address, entrance):
            self.release_one(name)

    def acquire_visitor(self, address: str) -> bool:
        """Count a WebSocket under the address that a proxy has named, and tell whether there was room."""
        has_room = self._open[address] < SOCKETS_PER_PLAYER * self._config.max_per_address
        self._open[address] += has_room
        return has_room

    def release_one(self, address: str) -> None:
        """Take one socket off a count."""
        self._open[address] -= 1
        if not self._open[address]:
            del self._open[address]
