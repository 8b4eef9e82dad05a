"""The server at one moment, as its pages and its metrics read it."""

from typing import NamedTuple

from fruitflip_server.core.admin.health import Trouble
from fruitflip_shared.protocol.listings import LiveMatch


class Summary(NamedTuple):
    """The server at one moment, for its pages and its metrics."""

    title: str
    """The server's name."""
    is_personal: bool
    """Whether a player's window has started the server. If so, its front page names nobody."""
    connections: int
    """Open WebSockets."""
    players: int
    """The WebSockets that are logged in."""
    rooms: int
    """Open rooms and parties."""
    live_matches: int
    """Running matches, public or private."""
    public_matches: list[tuple[LiveMatch, int]]
    """The oldest public matches, each with its ticks of play."""
    clicks: int
    """Clicks received since the start."""
    unsaved_results: int
    """Results that are not stored yet."""
    store_wait_ticks: int
    """How long the store's oldest job has waited."""
    store_failures: int
    """The store's jobs that have failed or been given up since the start."""
    troubles: list[Trouble]
    """What is wrong with the server."""
    other_nodes: int
    """Other servers that share the database."""
