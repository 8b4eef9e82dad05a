"""The limits from the config, and the rate limits. Each is well above what real players use."""

from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

from fruitflip_shared.game.ticks import MS_PER_SECOND, TICKS_PER_SECOND, ticks_in
from fruitflip_shared.protocol.client_messages import Host, host_key
from fruitflip_shared.protocol.constants import MAX_DELAY_MS

JITTER_TICKS = 3  # Added to the longest delay, since a slow link has jitter and a click waits for a tick.
MAX_DELAY_TICKS = ticks_in(MAX_DELAY_MS / MS_PER_SECOND) + JITTER_TICKS

HostAndPort = tuple[str, int]


class Owner(NamedTuple):
    """The player whose window has started a server. Their decks and reports never expire."""

    key: bytes
    """The player's own key, which their things are kept under."""
    link_key: bytes
    """The key of the secret link by which the window opens the host's page."""


@dataclass(frozen=True)
class Limits:
    """The part of the config that the core needs: who may log in, and how many."""

    title: str = ""
    """The server's name."""
    password: str = ""
    """The password that players must give; empty if none is needed."""
    public_names: frozenset[HostAndPort] = frozenset()
    """The server's public hosts and ports. If there are any, a Hello signed for another is refused."""
    local_names: Container[HostAndPort] = frozenset()
    """The server's local addresses, which are accepted too, but only from a private network."""
    allows_guests: bool = True
    """Whether web pages may log in."""
    is_personal: bool = False
    """Whether a player's window has started the server. Then only its owner may upload."""
    owner: Owner | None = None
    """The player whose window has started the server."""
    allows_uploads: bool = True
    """Whether players may bring their own decks."""
    max_players: int = 4000
    """How many players may be connected at once."""
    max_per_address: int = 100
    """How many players may be connected from one address. The default is more than two classes."""
    max_rooms: int = 2500
    """How many rooms and parties may be open."""
    max_spectators: int = 500
    """How many spectators one room may have."""
    max_delay: int = MAX_DELAY_TICKS
    """The most ticks of lag that are evened out."""

    def is_owner(self, key: bytes) -> bool:
        """Tell whether a key belongs to the player whose window has started the server."""
        return self.owner is not None and key == self.owner.key

    def may_upload(self, key: bytes) -> bool:
        """Tell whether a host may bring their own decks."""
        return self.allows_uploads and (self.is_owner(key) or not self.is_personal)

    def host_key_for(self, request: Host, own_key: bytes) -> bytes:
        """Give the key of the host that a request names."""
        key = own_key if request.secret is None else host_key(request.secret)
        return self.owner.key if self.owner is not None and key == self.owner.link_key else key


class Rate(NamedTuple):
    """How often something may be done."""

    per_second: float
    """How many times a second, in the long run."""
    burst: int
    """How many times at once, after a rest."""

    def for_address(self, max_per_address: int) -> "Rate":
        """Give the rate for one address. It grows if an address may have more players than the default."""
        factor = max(1, max_per_address / Limits.max_per_address)
        return Rate(self.per_second * factor, round(self.burst * factor))


MESSAGES = Rate(60, 200)  # For a connection. A player sends about 12 at most.
MATCH_MESSAGES = Rate(15, 60)  # For a seat: clicks and heartbeats. Any more are dropped.
FRAMES = Rate(80, 600)  # For a connection: WebSocket frames, weighted by their cost. Any more wait.
ACTIONS = Rate(0.25, 100)  # For a key: its requests of one kind. Any more wait.
SMALL_ACTIONS = Rate(5, 200)  # Like ACTIONS, for the cheap requests that play depends on.
NEW_KEYS = Rate(3, 300)  # For an address: logins under a key that it has not used lately. More wait.
SOCKETS = Rate(1, 10_000)  # For an address: new sockets, of which a page needs many. Any more are dropped.
WATCHED_SNAPSHOTS = Rate(8, 30)  # For a match: snapshots to its spectators. Any more are skipped.
REQUESTS = Rate(10, 300)  # For an address: to join or watch. It bounds the rooms that one can hold.
PHRASES_SAID = Rate(0.1, 3)  # For a seat. Any more are dropped.
PROPOSALS = Rate(0.1, 5)  # For a seat: proposals that a person must answer. Any more are refused.
PARTY_UPDATES = Rate(2, 20)  # For a party: its standings, to every member. Later changes wait.
NEW_PARTIES = Rate(1 / 60, 40)  # For an address: parties that can stay open with nobody in them.
DECK_LOADS = Rate(0.5, 100)  # For an address: requests that name a deck, which the store must read whole.
GUESSES = Rate(1, 150)  # For an address: codes that name nothing.


class TokenBucket:
    """A rate limiter: each action takes a token, and tokens come back at a fixed rate."""

    __slots__ = ("_burst", "_filled_at", "_per_second", "_tokens")

    def __init__(self, rate: Rate, now: int) -> None:
        """Create a full bucket."""
        self._per_second, self._burst = rate  # How fast tokens come back, and how many fit.
        self._tokens: float = rate.burst  # The tokens in the bucket at `_filled_at`.
        self._filled_at = now  # The tick at which the tokens were last counted.

    def level(self, now: int) -> float:
        """Give the number of tokens in the bucket."""
        tokens = self._tokens + (now - self._filled_at) * self._per_second / TICKS_PER_SECOND
        return tokens if tokens < self._burst else self._burst

    def is_full(self, now: int) -> bool:
        """Tell whether the bucket is full."""
        return self.level(now) >= self._burst

    def spend(self, now: int, price: float) -> None:
        """Take tokens for something that has been done already, even if that leaves a debt."""
        self._tokens, self._filled_at = self.level(now) - price, now

    def take(self, now: int, price: float = 1) -> bool:
        """Take some tokens if the bucket has enough, and tell whether it had."""
        tokens = self.level(now)
        if tokens >= price:
            self._tokens, self._filled_at = tokens - price, now
        return tokens >= price
