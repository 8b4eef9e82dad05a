"""The server's life: recover, listen, tick, and stop with everything saved."""

import asyncio
import logging
import secrets
import socket
import ssl
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from fruitflip_server.admin.server import AdminServer
from fruitflip_server.config import Config
from fruitflip_server.core.limits import Limits
from fruitflip_server.core.recovery import recover
from fruitflip_server.core.server import GameServer
from fruitflip_server.errors import StartError
from fruitflip_server.net.acceptor import Acceptor
from fruitflip_server.net.discovery import announcing
from fruitflip_server.net.endpoints import endpoints
from fruitflip_server.net.gateway import Gateway
from fruitflip_server.signals import StopSignal
from fruitflip_server.ticker import Ticker
from fruitflip_server.web.site import Site
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.constants import MAX_TITLE_LETTERS, CloseCode
from fruitflip_shared.system.child_process import LISTENING, PLAYERS, REACHABLE, Reach
from fruitflip_shared.system.event_loop import run_loop
from fruitflip_shared.system.paths import discovery_is_on
from fruitflip_shared.text import printable

if TYPE_CHECKING:
    from fruitflip_server.store.worker import StoreWorker

STOPPED = (CloseCode.STOPPED, "The host has left, and the server was stopped. Ask them to start it again.")
RESTARTING = (CloseCode.RESTARTING, "The server is restarting, and has saved your match.")
REPORT_SECONDS = 0.1
SAVE_SECONDS = 2.5

logger = logging.getLogger(__name__)


class Setup(NamedTuple):
    """Everything that was checked and opened before the server starts."""

    config: Config
    """The file and the flags."""
    tls: ssl.SSLContext | None
    """If it speaks TLS itself."""
    listener: socket.socket
    """Bound already."""
    store_worker: "StoreWorker | None"
    """For the store, if there is one."""
    is_child: bool
    """Whether a game's window started it."""


class App:
    """One run of the server."""

    def __init__(self, setup: Setup) -> None:
        """Join the core to its edges."""
        self._setup = setup  # What it was given.
        self._ways_in = endpoints(setup.listener)  # Best first.
        self._url = self._ways_in[0].url(secure=setup.tls is not None)  # The best one's.
        self._hub = GameServer(
            secrets.token_bytes, self._policy(), setup.store_worker is not None
        )  # The core.
        self._gateway = Gateway(self._hub, setup.store_worker, setup.config)  # Its sockets and its store.
        self._ticker = Ticker()  # Drives it.

    def _policy(self) -> Limits:
        """Give the core its part of the config."""
        config, store_worker = self._setup.config, self._setup.store_worker
        url = read_address(config.public_url).url if config.public_url else self._url
        return Limits(
            title=printable(config.name or socket.gethostname())[:MAX_TITLE_LETTERS],
            password=config.password,
            public_names=frozenset(
                (address.host, address.port) for address in map(read_address, config.urls)
            ),
            local_names=frozenset(
                (host, way.port) for way in self._ways_in for host in (way.host, "localhost", "::1")
            ),
            node_url=url if store_worker is not None and store_worker.database.is_shared else "",
            max_players=config.max_players,
            max_per_address=config.max_per_address,
            max_rooms=config.max_rooms,
            max_spectators=config.max_spectators,
        )

    def run(self) -> None:
        """Serve until told to stop, on uvloop where there is one."""
        run_loop(self._serve())

    async def _serve(self) -> None:
        """Go through the whole life."""
        setup, stop = self._setup, StopSignal(self._setup.is_child)
        await self._recover()
        site = Site(self._hub, setup.store_worker, setup.config, self._ticker)
        porch = Acceptor(setup.config, site, self._gateway, setup.tls)
        async with AsyncExitStack() as extras:
            await self._open_extras(extras)
            print(LISTENING + self._url, flush=True)
            await self._tick_until(stop.event, porch)
            setup.listener.close()
            await self._save()
            await self._gateway.dismiss_all(
                *(STOPPED if stop.is_farewell or setup.store_worker is None else RESTARTING)
            )
        logger.info("stopped")

    async def _recover(self) -> None:
        """Take up whatever was going on when the server last stopped."""
        if (store_worker := self._setup.store_worker) is None:
            return
        from fruitflip_server.store.admin import read_bans
        from fruitflip_server.store.leases import end_earlier_runs
        from fruitflip_server.store.live import read_survivors

        cluster = self._hub.house.cluster
        if cluster.is_on:  # Its own rooms come back as any others would, with the first checkpoint.
            await store_worker.run(partial(end_earlier_runs, url=cluster.lease.url))
        survivors, bans = (
            [] if cluster.is_on else await store_worker.run(read_survivors),
            await store_worker.run(read_bans),
        )
        if survivors is None or bans is None:
            raise StartError("The database cannot be read. See the line above, and mend or restore it.")
        self._hub.auth.bans = bans
        recover(self._hub, survivors)

    async def _open_extras(self, extras: AsyncExitStack) -> None:
        """Take admin commands, and announce the server on its local networks if that is allowed."""
        setup, port = self._setup, self._ways_in[0].port
        if setup.store_worker is not None or not setup.is_child:
            await extras.enter_async_context(
                AdminServer(self._hub, self._gateway, setup.store_worker).open(port)
            )
        local = [
            one.host
            for one in self._ways_in
            if one.reach in (Reach.HOME, Reach.OTHER) and ":" not in one.host
        ]
        if local and discovery_is_on() and setup.tls is None:  # No certificate names a local address.
            await extras.enter_async_context(announcing(self._hub.house.policy.title, local, port))

    async def _tick_until(self, stop: asyncio.Event, porch: Acceptor) -> None:
        """Tick, and once more at the end, so that the guest of a host who has just left hears of it."""
        clock = self._hub.house.clock
        async with asyncio.TaskGroup() as tasks:
            jobs = [
                tasks.create_task(
                    self._ticker.run(self._gateway.tick, lambda: porch.is_quiet and not clock.has_alarms)
                )
            ]
            jobs.append(tasks.create_task(porch.accept_all(self._setup.listener)))
            if self._setup.is_child:
                jobs.append(tasks.create_task(self._report_to_parent()))
            await stop.wait()
            for job in jobs:
                job.cancel()
        self._gateway.tick()
        self._gateway.seal()

    async def _save(self) -> None:
        """Store every match as it stands, and every result that is waiting, unless the store is too slow."""
        if (store_worker := self._setup.store_worker) is None:
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(SAVE_SECONDS):
                await store_worker.catch_up()
                self._hub.journal.write_last()
                self._gateway.obey()
                await store_worker.close()
        journal, unsaved = self._hub.journal, len(self._hub.house.archive.unsaved)
        if unsaved or journal.is_writing or journal.is_failing:
            logger.error("the store did not take the last moves of the live matches, or %d results", unsaved)

    async def _report_to_parent(self) -> None:
        """Tell the game its invites, and keep it told how many are connected."""
        reported = 0
        with suppress(OSError):  # The parent has gone, and standard input will say so.
            for way in self._ways_in:
                print(f"{REACHABLE}{way.reach} {way.url(secure=False)}", flush=True)
            while True:
                await asyncio.sleep(REPORT_SECONDS)
                if len(self._hub.players) != reported:
                    reported = len(self._hub.players)
                    print(f"{PLAYERS}{reported}", flush=True)
