"""The routes: the status page, /healthz and /metrics."""

import asyncio
import time
from http import HTTPStatus
from typing import TYPE_CHECKING

from websockets.http11 import Request

from fruitflip_server.config import Config
from fruitflip_server.core.server import GameServer
from fruitflip_server.net.client_ip import came_through_proxy, is_among, true_address
from fruitflip_server.net.connection import Connection
from fruitflip_server.ticker import Ticker
from fruitflip_server.web.status import BOARDS, status_page
from fruitflip_shared.protocol.listings import Ranking

if TYPE_CHECKING:
    from fruitflip_server.store.worker import StoreWorker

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
    """Reads the hub, and changes nothing."""

    def __init__(
        self, hub: GameServer, store_worker: "StoreWorker | None", config: Config, ticker: Ticker
    ) -> None:
        """Read no leaderboard until someone asks."""
        self._hub = hub  # What is going on.
        self._store_worker = store_worker  # For the leaderboards.
        self._config = config  # Who may read the metrics.
        self._ticker = ticker  # Knows the lateness and the load.
        self._rankings: list[Ranking] = []  # As last read.
        self._reading: asyncio.Task[None] | None = None  # The last read of them.
        self._read_at = 0.0  # When that began.

    async def answer(self, link: Connection, request: Request) -> None:
        """Answer a request that is not for a WebSocket."""
        path, status, kind = request.path.partition("?")[0], HTTPStatus.OK, TEXT
        if path == "/":
            body, kind = await self._status_page(), HTML
        elif path == "/healthz":
            body = "ok, but the store is failing\n" if self._hub.journal.is_failing else "ok\n"
        elif path != "/metrics":
            body, status = "There is no such page.\n", HTTPStatus.NOT_FOUND
        elif self._may_read_metrics(link, request):
            from fruitflip_server.web.metrics import metrics_text

            body = metrics_text(self._hub, self._ticker)
        else:
            body, status = "Metrics are only for this computer, and for metrics_from.\n", HTTPStatus.FORBIDDEN
        response = link.protocol.reject(status, body)
        del response.headers["Content-Type"]
        response.headers.update({"Content-Type": kind, **SAFETY})
        response.body = b"" if getattr(request, "method", "GET") == "HEAD" else response.body
        link.respond(response)

    def _may_read_metrics(self, link: Connection, request: Request) -> bool:
        """A request that came through a proxy never counts as this computer's."""
        peer, config = link.ticket.address, self._config
        is_proxied = came_through_proxy(request.headers)
        if peer.is_loopback and not is_proxied:
            return True
        address = true_address(peer, request.headers, config.trusted_proxies)
        return is_among(address, config.metrics_from) and not (is_proxied and address.is_loopback)

    async def _status_page(self) -> str:
        """Give the page, with the leaderboards as fresh as the store can give them promptly."""
        if self._store_worker is not None and not self._config.password:
            if self._reading is None or (
                self._reading.done() and time.monotonic() - self._read_at > FRESH_SECONDS
            ):
                self._reading, self._read_at = (
                    asyncio.create_task(self._read(self._store_worker)),
                    time.monotonic(),
                )
            await asyncio.wait([self._reading], timeout=STORE_SECONDS)
        return status_page(self._hub, self._rankings, self._config.public_url)

    async def _read(self, store_worker: "StoreWorker") -> None:
        """Read the leaderboards."""
        from fruitflip_server.store.pages import read_ranking

        found = await store_worker.run(
            lambda connection: [read_ranking(connection, b"", board) for board in BOARDS]
        )
        self._rankings = found or self._rankings
