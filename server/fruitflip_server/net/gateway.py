"""The hub's edge: it tells the hub what the sockets and the store do, and carries out the hub's orders."""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from websockets.datastructures import Headers

from fruitflip_server.config import Config
from fruitflip_server.core.clients import Close, Send
from fruitflip_server.core.jobs import Answer, Job
from fruitflip_server.core.server import GameServer
from fruitflip_server.net.client_ip import origin_of, true_address
from fruitflip_server.net.connection import CLOSE_SECONDS, Connection, send
from fruitflip_shared.protocol.constants import CloseCode

if TYPE_CHECKING:
    from fruitflip_server.store.worker import StoreWorker


class Gateway:
    """Joins one hub to the network and the store. Nothing here ever waits on the hub's behalf."""

    def __init__(self, hub: GameServer, store_worker: "StoreWorker | None", config: Config) -> None:
        """Start with no connections."""
        self._hub = hub  # Decides everything.
        self._store_worker = store_worker  # Takes its jobs to the store, if there is one.
        self._proxies = config.trusted_proxies  # Who may name a client's real address.
        self._links: dict[int, Connection] = {}  # By the number that the hub knows them by.
        self._numbers = count()  # For new connections.
        self._is_open = True  # Once it is not, the hub hears of nothing more, and so stays as it was saved.
        self._emptied = asyncio.Event()  # Set when the last link has gone after that.

    def tick(self, load: float = 0) -> None:
        """Run one tick of the hub."""
        self._hub.tick(load)
        self.obey()

    def seal(self) -> None:
        """Pass nothing more from the sockets to the hub."""
        self._is_open = False

    async def dismiss_all(self, code: CloseCode, reason: str) -> None:
        """Say goodbye to everyone, and give them a moment to answer."""
        for link in self._links.values():
            link.close(code, reason)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._emptied.wait(), CLOSE_SECONDS if self._links else 0)

    def attend(self, link: Connection, headers: Headers) -> None:
        """Feed a new WebSocket's life to the hub."""
        number = next(self._numbers)
        self._links[number] = link
        link.on_message, link.on_closed = partial(self._received, number), partial(self._closed, number)
        if self._is_open:
            self._hub.connected(number, origin_of(true_address(link.ticket.address, headers, self._proxies)))
            self.obey()

    def _received(self, number: int, data: bytes | str) -> None:
        """Pass a message on."""
        if self._is_open:
            self._hub.received(number, data)
            self.obey()

    def _closed(self, number: int) -> None:
        """Pass on that a connection has ended."""
        del self._links[number]
        if self._is_open:
            self._hub.closed(number)
            self.obey()
        elif not self._links:
            self._emptied.set()

    def _answered(self, job: Job, answer: Answer) -> None:
        """Give the hub the store's answer."""
        self._hub.answered(job, answer)
        self.obey()

    def obey(self) -> None:
        """Carry out the hub's orders."""
        for order in self._hub.take_effects():
            if isinstance(order, Send):
                send(filter(None, map(self._links.get, order.connections)), order.data)
            elif isinstance(order, Close):
                if link := self._links.get(order.connection):
                    link.close(order.code, order.reason)
            elif self._store_worker is not None:
                self._store_worker.submit(order, self._answered)
