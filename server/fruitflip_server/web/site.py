"""The routes on the game's port: the page, /healthz, /readyz, /metrics, and the browser client's own."""

import asyncio
import time
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from fruitflip_server.config import Config
from fruitflip_server.core.admin.health import Trouble
from fruitflip_server.core.server import GameServer
from fruitflip_server.net.client_ip import Entrance, Ip, came_through_proxy, is_among, true_address
from fruitflip_server.net.connection import METHODS
from fruitflip_server.store.interface import Store
from fruitflip_server.ticker import TICK_SECONDS, Ticker
from fruitflip_server.web.dropped_upgrades import HANDSHAKE_HEADER, DroppedUpgrades, dropped_upgrade
from fruitflip_server.web.guests import GuestPages, Invites
from fruitflip_server.web.other_paths import HOST_PAGE, not_found, redirect
from fruitflip_server.web.own_names import OwnNames, one_header
from fruitflip_server.web.page_language import LoadedLanguages
from fruitflip_server.web.reply import HTML, NOT_ALLOWED, Body, Reply, text_reply
from fruitflip_server.web.status import BOARDS, STATUS_POLICY, StatusPage
from fruitflip_shared.protocol.listings import Ranking
from fruitflip_shared.system.child_process import UNNAMED_TITLE
from fruitflip_shared.text.catalogue import language
from fruitflip_shared.text.languages import ENGLISH

FRESH_SECONDS = 2  # The leaderboards are read from the store at most this often.
STORE_SECONDS = 1  # How long a request waits for the store, before it gets the older leaderboards.
REPLIES_PER_TICK = 10  # A limit, so that a class that loads the page at once makes no match late.
BUSY_TURN_TICKS = 10  # While the server is busy, that limit is for this many ticks instead of one.


class Site:
    """Answers HTTP requests, and says which pages may open a WebSocket. It changes nothing in the core."""

    def __init__(
        self,
        server: GameServer,
        names: OwnNames,
        invites: Invites,
        store: Store,
        config: Config,
        ticker: Ticker,
    ) -> None:
        """Make the routes. The leaderboards are not read until the first request."""
        self._summary, self._health = server.summary, server.health  # Describe the core.
        self._names = names  # The server's own host names.
        self._guests = GuestPages(invites, config, names)  # The browser client's routes.
        self._dropped = DroppedUpgrades()  # Knows of a proxy that lets no WebSocket through.
        self._languages = LoadedLanguages()  # Chooses each reply's language.
        self._clock = server.clock  # Knows whether the server is busy.
        self._store = store  # For the leaderboards.
        self._config = config  # Who may read what.
        self._ticker = ticker  # Knows the lateness and the load.
        self._rankings: list[Ranking] = []  # The leaderboards, as last read.
        self._reading: asyncio.Task[None] | None = None  # The latest task that reads the leaderboards.
        self._read_at = 0.0  # When that task began.
        self._turns = asyncio.Semaphore(REPLIES_PER_TICK)  # Limits the replies in each tick.

    def refuse_page(self, headers: Headers) -> str | None:
        """Give the reason for refusing a web page's WebSocket, or None if the page may connect."""
        origin = one_header(headers, "Origin")
        key = self._names.refusal(headers, origin) if self._config.web else "site.no-pages"
        return key and language(ENGLISH).tr(key)

    async def answer(self, entrance: Entrance, address: Ip, request: Request) -> Response:
        """Answer a request that is not for a WebSocket."""
        path, _, query = request.path.partition("?")
        if request.method not in METHODS:
            reply = NOT_ALLOWED
        elif HANDSHAKE_HEADER in request.headers:
            self._dropped.note(address)
            reply = dropped_upgrade(ENGLISH)
        elif path == "/check" and self._dropped.is_recent(address):
            reply = dropped_upgrade(await self._languages.wanted(query, request.headers))
        elif path == f"/{HOST_PAGE}" and entrance.needs_invite:
            reply = not_found(path, await self._languages.wanted(query, request.headers), request.headers)
        elif path == "/healthz":
            faults = [trouble for trouble in self._health.troubles() if trouble is not Trouble.FULL]
            reply = text_reply(f"ok, but {' and '.join(faults)}\n" if faults else "ok\n")
        elif path == "/readyz":
            why = " and ".join(self._health.troubles())
            reply = text_reply(f"{why}\n", HTTPStatus.SERVICE_UNAVAILABLE) if why else text_reply("ok\n")
        elif path == "/metrics":
            reply = self._metrics(entrance, address, request.headers)
        else:
            reply = await self._for_browser(path, query, request.headers)
        return reply.response_to(request)

    async def _for_browser(self, path: str, query: str, headers: Headers) -> Reply:
        """Give a page or a file. Wait if this tick has had its replies."""
        await self._turns.acquire()
        ticks = BUSY_TURN_TICKS if self._clock.is_busy else 1
        asyncio.get_running_loop().call_later(ticks * TICK_SECONDS, self._turns.release)
        code = await self._languages.wanted(query, headers)
        if path == "/":
            return await self._front_page(code, headers)
        if not self._config.web:
            return not_found(path, code, headers)
        if path == f"/{HOST_PAGE}":
            return await self._guests.page(headers, code, self._summary()._replace(title=UNNAMED_TITLE), None)
        reply = await self._guests.answer(path, query, headers, code)
        return reply or redirect(path, query, headers) or not_found(path, code, headers)

    async def _front_page(self, code: str, headers: Headers) -> Reply:
        """Give the guests' page, or only the status, in the language with a code."""
        if (server := self._summary()).is_personal and self._config.web:
            return await self._guests.page(headers, code, server._replace(title=UNNAMED_TITLE), status="")
        rankings = None if server.is_personal else await self._fresh_rankings()
        status = StatusPage(server, rankings, code)
        if self._config.web:
            return await self._guests.page(headers, code, server, status.content())
        return Reply(
            Body(HTML, status.whole(self._config.public_url).encode()), policy=STATUS_POLICY, language=code
        )

    def _metrics(self, entrance: Entrance, address: Ip, headers: Headers) -> Reply:
        """Give the metrics to those who may read them."""
        if entrance.is_tunnel or not self._may_read_metrics(entrance, address, headers):
            return text_reply(
                "Metrics are only for this computer, and for metrics_from.\n", HTTPStatus.FORBIDDEN
            )
        from fruitflip_server.web.metrics import metrics_text

        return text_reply(metrics_text(self._summary(), self._ticker))

    def _may_read_metrics(self, entrance: Entrance, peer: Ip, headers: Headers) -> bool:
        """Tell whether a request is from `metrics_from`, or straight from this computer by its own name."""
        is_proxied = came_through_proxy(headers)
        if peer.is_loopback and entrance.trusts_loopback and not is_proxied:
            return "Host" not in headers or self._names.has_own_host(headers)
        address = true_address(peer, headers, self._config.trusted_proxies)
        return is_among(address, self._config.metrics_from) and not (is_proxied and address.is_loopback)

    async def _fresh_rankings(self) -> list[Ranking] | None:
        """Give the newest leaderboards that can be read promptly. A server with a password gives None."""
        if self._config.password:
            return None
        if self._reading is None or (
            self._reading.done() and time.monotonic() - self._read_at > FRESH_SECONDS
        ):
            self._reading, self._read_at = asyncio.create_task(self._read()), time.monotonic()
        await asyncio.wait([self._reading], timeout=STORE_SECONDS)
        return self._rankings

    async def _read(self) -> None:
        """Read the leaderboards."""
        self._rankings = await self._store.rankings(BOARDS) or self._rankings
