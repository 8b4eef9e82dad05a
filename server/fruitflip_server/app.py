"""One run of the server: recover, listen, tick, and stop with everything saved."""

import asyncio
import logging
import secrets
import socket
import ssl
import sys
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_server.admin.server import AdminServer
from fruitflip_server.config import Config, server_folder
from fruitflip_server.core.limits import Limits, Owner
from fruitflip_server.core.node import SingleNode
from fruitflip_server.core.parts import CoreParts
from fruitflip_server.core.server import GameServer
from fruitflip_server.deck_files import DeckFiles
from fruitflip_server.library.last_party import import_last_party
from fruitflip_server.net.acceptor import Acceptor
from fruitflip_server.net.client_ip import Entrance, is_among, read_ip
from fruitflip_server.net.discovery import announcing
from fruitflip_server.net.endpoints import Endpoints
from fruitflip_server.net.gateway import Gateway
from fruitflip_server.signals import StopSignal
from fruitflip_server.store.interface import Store
from fruitflip_server.ticker import Ticker
from fruitflip_server.tuning import accept_in_batches, tune_python
from fruitflip_server.tunnel.keeper import TunnelKeeper
from fruitflip_server.web.guests import Invites
from fruitflip_server.web.own_names import OwnNames
from fruitflip_server.web.site import Site
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.protocol.address import THIS_COMPUTER, Address, read_address
from fruitflip_shared.protocol.constants import MAX_TITLE_LETTERS
from fruitflip_shared.qr import qr_text
from fruitflip_shared.system.child_process import (
    LISTENING,
    PLAYERS,
    REACHABLE,
    REACHED,
    SAVING,
    TUNNEL,
    Reach,
)
from fruitflip_shared.system.event_loop import run_loop
from fruitflip_shared.system.paths import LAST_PARTY_FILE, discovery_is_on
from fruitflip_shared.system.tunnels import TunnelPlan, TunnelState, TunnelStatus
from fruitflip_shared.text.catalogue import language
from fruitflip_shared.text.languages import ENGLISH
from fruitflip_shared.text.printable import printable

REPORT_SECONDS = 0.1
SAVE_SECONDS = 2.5
UNKNOWN_PROXY = (
    "the public address has another port or scheme, so loopback is not trusted: if a proxy on this computer "
    "serves it, add 127.0.0.1 to trusted_proxies, or all its visitors share the limits of one address"
)

logger = logging.getLogger(__name__)


class Setup(NamedTuple):
    """Everything that was checked and opened before the server starts."""

    config: Config
    """The settings from the config file and the flags."""
    tls: ssl.SSLContext | None
    """The certificate, if the server speaks TLS itself."""
    listener: socket.socket
    """The socket to listen on, which is bound already."""
    store: Store
    """The database, or a store that keeps nothing."""
    is_child: bool
    """Whether a game's window started the server."""
    deck: SharedDeck
    """The deck from the config, for the rooms that have none of their own."""
    owner: Owner | None
    """The player whose window started the server."""
    profile: Path | None
    """The folder of that player's files."""
    invite: Address | None
    """The address that the window has been told to put in invites."""
    max_sockets: int
    """How many sockets may be open at once."""


class App:
    """The core, joined to its sockets, its store and its ticker."""

    def __init__(self, setup: Setup) -> None:
        """Put the parts together."""
        self._setup = setup  # Everything that was opened before the start.
        self._endpoints = Endpoints(*setup.listener.getsockname()[:2])  # The addresses that reach the server.
        self._announcement = AsyncExitStack()  # Open while the server is announced on the local network.
        limits = self._limits()
        # The core.
        self._server = GameServer(secrets.token_bytes, limits, setup.store.is_durable, self._make_node)
        # Joins the core to the sockets and the store.
        self._gateway = Gateway(self._server, setup.store, limits)
        self._tunnel = TunnelKeeper(setup.is_child, self._follow_tunnel)  # Lets people far away in.
        self._tunnel.want(setup.config.tunnel_plan)
        self._ticker = Ticker()  # Calls the core 60 times a second.
        kept = server_folder() / f"pictures-{self._endpoints.port}.deck" if setup.store.is_durable else None
        # Gives the core its deck.
        self._decks = DeckFiles(self._gateway, setup.deck, kept)

    def _best_url(self) -> str:
        """Give the URL of this computer's address that is most likely to work for a friend."""
        return self._endpoints.current[0].url(secure=self._setup.tls is not None)

    def _invite(self) -> Address:
        """Give the best address for friends: the public URL if the host has set it, or else a local one."""
        return self._setup.invite or read_address(self._setup.config.public_url or self._best_url())

    def _make_node(self, parts: CoreParts) -> SingleNode:
        """Make the core's node. The cluster is imported only by a server that shares its database."""
        if not self._setup.store.is_shared:
            return SingleNode(parts)
        from fruitflip_server.cluster.node import ClusterNode

        return ClusterNode(self._invite().url, parts)

    def _limits(self) -> Limits:
        """Give the core its part of the config."""
        config = self._setup.config
        return Limits(
            title=printable(config.name or socket.gethostname())[:MAX_TITLE_LETTERS],
            password=config.password,
            public_names=frozenset(
                (address.host, address.port) for address in map(read_address, config.urls)
            ),
            local_names=self._endpoints,
            allows_guests=config.web,
            is_personal=self._setup.is_child,
            owner=self._setup.owner,
            allows_uploads=config.uploads,
            max_players=config.max_players,
            max_per_address=config.max_per_address,
            max_rooms=config.max_rooms,
            max_spectators=config.max_spectators,
        )

    def run(self) -> None:
        """Serve until told to stop. The event loop is uvloop's, if that is installed."""
        run_loop(self._serve())

    async def _serve(self) -> None:
        """Recover, serve until told to stop, and save."""
        setup, stop = (
            self._setup,
            StopSignal(self._setup.is_child, lambda: self._server.persistence.is_behind, self._obey_parent),
        )
        language(ENGLISH)  # Read the catalogue now, so that the first match need not wait for it.
        tune_python()
        self._decks.prepare_recovery()
        self._server.recover(*await setup.store.load(self._server.persistence.lease))
        await self._decks.share()
        if setup.owner and setup.profile:  # Another database may be temporary, so the file then stays.
            is_usual = setup.config.database is None
            await import_last_party(setup.profile / LAST_PARTY_FILE, setup.owner.key, setup.store, is_usual)
        names = OwnNames(setup.config.urls, self._changing_urls)
        invites = Invites(self._invite, lambda: self._tunnel.address)
        site = Site(self._server, names, invites, setup.store, setup.config, self._ticker)
        acceptor = Acceptor(setup.config, site, self._gateway, setup.tls, setup.max_sockets)
        async with AsyncExitStack() as extras:
            await self._open_extras(extras)
            print(LISTENING + self._best_url(), flush=True)
            if setup.config.tunnel_plan is None:
                self._show_invite(self._invite().link)
            tunnel = asyncio.create_task(self._tunnel.run(acceptor.admit))
            extras.push_async_callback(_cancel, tunnel)  # It must carry the last messages to its guests.
            await self._tick_until(stop.event, acceptor)
            setup.listener.close()
            await self._save()
            await self._gateway.close_all(
                ErrorCode.STOPPED if stop.is_farewell or not setup.store.is_durable else ErrorCode.RESTARTING
            )
        self._decks.close()
        logger.info("stopped")

    def _changing_urls(self) -> list[str]:
        """List the addresses that are not in the config: the other nodes', and the tunnel's."""
        return [*self._server.node.known_urls, *filter(None, [self._tunnel.status.url])]

    def _entrance(self) -> Entrance:
        """Describe the main listener. Loopback is not trusted if a proxy that was not named may be there."""
        setup, config, invite = self._setup, self._setup.config, self._invite()
        is_proxied = (invite.port, invite.secure) != (self._endpoints.port, setup.tls is not None)
        is_known = bool(config.tunnel) or is_among(read_ip(THIS_COMPUTER), config.trusted_proxies)
        if is_proxied and not config.trusted_proxies and not is_known:
            logger.warning(UNKNOWN_PROXY)
        return Entrance(config.trusted_proxies, trusts_loopback=is_known or not is_proxied)

    def _obey_parent(self, line: str) -> None:
        """Open or close the tunnel, if a line from the window asks for that."""
        if line.startswith(TUNNEL):
            self._tunnel.want(msgspec.json.decode(line.removeprefix(TUNNEL), type=TunnelPlan | None))

    def _follow_tunnel(self, status: TunnelStatus) -> None:
        """Tell the core how the tunnel stands, and tell the window or else print the invite."""
        link = address.link if (address := self._tunnel.address) else ""
        self._gateway.set_tunnel(link, is_down=status.state is TunnelState.DOWN)
        logger.info("the tunnel is %s", status.state)
        with suppress(OSError):  # Whatever read the output has gone.
            if self._setup.is_child:
                print(TUNNEL + msgspec.json.encode(status).decode(), flush=True)
            elif status.state is TunnelState.OPEN:
                print(f"invite: {link}", flush=True)
                self._show_invite(link)

    def _show_invite(self, link: str) -> None:
        """Print the link for guests and its QR code, if a person is looking."""
        if self._setup.config.web and sys.stderr.isatty():
            print(f"To play, open {link} in a browser, or scan this:\n{qr_text(link)}", file=sys.stderr)

    async def _open_extras(self, extras: AsyncExitStack) -> None:
        """Take admin commands, and announce the server on its local networks if that is allowed."""
        setup, port = self._setup, self._endpoints.port
        if setup.store.is_durable or not setup.is_child:
            await extras.enter_async_context(AdminServer(self._gateway, setup.store).open(port))
        await extras.enter_async_context(self._announcement)
        await self._announce()

    async def _announce(self) -> None:
        """Announce the server at its present addresses, in place of any earlier ones."""
        await self._announcement.aclose()
        local = [
            endpoint.host
            for endpoint in self._endpoints.current
            if endpoint.reach in (Reach.HOME, Reach.OTHER) and ":" not in endpoint.host
        ]
        if local and discovery_is_on() and self._setup.tls is None:  # No certificate names a local address.
            title, port = self._server.summary().title, self._endpoints.port
            await self._announcement.enter_async_context(announcing(title, local, port))

    async def _follow_the_network(self) -> None:
        """Update the invite and the announcement when the computer joins another network."""
        while True:
            best = self._invite()
            await self._endpoints.changed()
            await self._announce()
            if self._invite() != best:
                logger.info("the network has changed, and the invite is now %s", self._invite().link)

    async def _tick_until(self, stop: asyncio.Event, acceptor: Acceptor) -> None:
        """Tick until told to stop, and then once more, so that a guest hears that their host has left."""
        clock = self._server.clock
        jobs = [
            self._ticker.run(self._gateway.tick, lambda: acceptor.is_quiet and not clock.has_alarms),
            accept_in_batches(self._setup.listener, partial(acceptor.admit, self._entrance())),
            self._follow_the_network(),
            self._gateway.library.run(),
        ]
        if self._setup.is_child:
            jobs.append(self._report_to_parent(acceptor))
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(job) for job in jobs]
            await stop.wait()
            for task in tasks:
                task.cancel()
        self._gateway.tick()
        self._gateway.freeze()

    async def _save(self) -> None:
        """Store every match as it stands, and every result that is waiting, unless the store is too slow."""
        with suppress(TimeoutError):
            async with asyncio.timeout(SAVE_SECONDS):
                await self._setup.store.catch_up()
                self._gateway.save_all()
                await self._setup.store.close()
        persistence = self._server.persistence
        unsaved = len(persistence.results.unsaved)
        if unsaved or persistence.checkpointer.is_writing or persistence.is_failing:
            logger.error("the store did not take the last checkpoint; unsaved results: %d", unsaved)

    async def _report_to_parent(self, acceptor: Acceptor) -> None:
        """Tell the window that started the server its addresses, its players and its health."""
        reported = [f"{PLAYERS}0", f"{SAVING}True"]
        with suppress(OSError):  # The window has gone. Standard input will close, and stop the server.
            while True:
                addresses = (f"{one.reach} {one.url(secure=False)}" for one in self._endpoints.current)
                lines = [REACHABLE + " ".join(addresses), f"{PLAYERS}{self._server.summary().players}"]
                lines += [f"{SAVING}{not self._server.persistence.is_behind}"]
                lines += [REACHED] if acceptor.was_reached else []
                for line in lines:
                    if line not in reported:
                        print(line, flush=True)
                reported = lines
                await asyncio.sleep(REPORT_SECONDS)


async def _cancel(task: asyncio.Task[None]) -> None:
    """Cancel a task, and wait until it has cleaned up."""
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task
