"""The routes: the status page, /healthz and /metrics."""

import asyncio
import time
from collections.abc import Callable
from http import HTTPStatus

from websockets.http11 import Request

from fruitflip_server.config import Config
from fruitflip_server.core.server import Summary
from fruitflip_server.net.client_ip import came_through_proxy, is_among, true_address
from fruitflip_server.net.connection import Connection
from fruitflip_server.store.interface import Store
from fruitflip_server.ticker import Ticker
from fruitflip_server.web.status import BOARDS, status_page
from fruitflip_shared.protocol.listings import Ranking

TEXT = "text/plain; charset=utf-8"
HTML = "text/html; charset=utf-8"
SAFETY = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
FRESH_SECONDS = 2  # However many ask for the page, the store is asked no more often than this.
STORE_SECONDS = 1


class Site:
    """Answers HTTP requests that are not for a WebSocket. It changes nothing."""

    def __init__(self, summary: Callable[[], Summary], store: Store, config: Config, ticker: Ticker) -> None:
        """Read no leaderboard until someone asks."""
        self._summary = summary  # Describes the core.
        self._store = store  # For the leaderboards.
        self._config = config  # Who may read the metrics.
        self._ticker = ticker  # Knows the lateness and the load.
        self._rankings: list[Ranking] = []  # As last read.
        self._reading: asyncio.Task[None] | None = None  # The last read of them.
        self._read_at = 0.0  # When that began.

    async def answer(self, connection: Connection, request: Request) -> None:
        """Answer a request that is not for a WebSocket."""
        path, status, kind = request.path.partition("?")[0], HTTPStatus.OK, TEXT
        if path == "/":
            body, kind = await self._status_page(), HTML
        elif path == "/healthz":
            body = "ok, but the store is failing\n" if self._summary().is_store_failing else "ok\n"
        elif path != "/metrics":
            body, status = "There is no such page.\n", HTTPStatus.NOT_FOUND
        elif self._may_read_metrics(connection, request):
            from fruitflip_server.web.metrics import metrics_text

            body = metrics_text(self._summary(), self._ticker)
        else:
            body, status = "Metrics are only for this computer, and for metrics_from.\n", HTTPStatus.FORBIDDEN
        response = connection.protocol.reject(status, body)
        del response.headers["Content-Type"]
        response.headers.update({"Content-Type": kind, **SAFETY})
        response.body = b"" if getattr(request, "method", "GET") == "HEAD" else response.body
        connection.respond(response)

    def _may_read_metrics(self, connection: Connection, request: Request) -> bool:
        """A request that came through a proxy never counts as this computer's."""
        peer, config = connection.address, self._config
        is_proxied = came_through_proxy(request.headers)
        if peer.is_loopback and not is_proxied:
            return True
        address = true_address(peer, request.headers, config.trusted_proxies)
        return is_among(address, config.metrics_from) and not (is_proxied and address.is_loopback)

    async def _status_page(self) -> str:
        """Give the page, with the leaderboards as fresh as the store can give them promptly."""
        if not self._config.password:
            if self._reading is None or (
                self._reading.done() and time.monotonic() - self._read_at > FRESH_SECONDS
            ):
                self._reading, self._read_at = (
                    asyncio.create_task(self._read()),
                    time.monotonic(),
                )
            await asyncio.wait([self._reading], timeout=STORE_SECONDS)
        return status_page(
            self._summary(), None if self._config.password else self._rankings, self._config.public_url
        )

    async def _read(self) -> None:
        """Read the leaderboards."""
        self._rankings = await self._store.rankings(BOARDS) or self._rankings
