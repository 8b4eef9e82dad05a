"""The gateway: it gives the core events from the sockets and the store, and carries out its effects."""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import count

from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_server import tuning
from fruitflip_server.core.clients.connections import Origin
from fruitflip_server.core.effects import AdminReply, Close, LibraryCall, Send, StoreJob
from fruitflip_server.core.limits import Limits, TokenBucket
from fruitflip_server.core.server import GameServer
from fruitflip_server.library.limits import UPLOADED_BYTES
from fruitflip_server.library.requests import Requests
from fruitflip_server.library.service import LibraryService
from fruitflip_server.net.connection import CLOSE_SECONDS, Connection
from fruitflip_server.store.interface import Store
from fruitflip_server.ticker import wall_ticks
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.protocol.library import LibraryAnswer
from fruitflip_shared.record import pack


class Gateway:
    """The only caller of the core's event methods. It carries out each effect without waiting."""

    def __init__(self, server: GameServer, store: Store, limits: Limits) -> None:
        """Create a gateway with no connections."""
        self.server = server  # The core. Others may read it, but only the gateway gives it events.
        self._store = store  # Does the core's store jobs.
        # Answers hosts' requests about their decks and reports.
        self.library = LibraryService(
            Requests(store, limits, server.registry.has_open_report), store, self._reply
        )
        self._upload_limit = TokenBucket(UPLOADED_BYTES, wall_ticks())  # Shared by all uploads.
        self._connections: dict[int, Connection] = {}  # By the number that the core knows them by.
        self._commands: dict[int, asyncio.Future[AdminReply]] = {}  # Admin commands that await a reply.
        self._numbers = count()  # Numbers the connections and the commands.
        self._is_open = True  # False once the server is stopping, and the core hears nothing more.
        self._emptied = asyncio.Event()  # Set when the last connection of a stopping server has gone.

    def tick(self, load: float = 0) -> None:
        """Run one tick of the core."""
        self.server.tick(load)
        self._run_effects()

    def add(self, connection: Connection, origin: Origin) -> None:
        """Pass a new WebSocket's events to the core from now on."""
        number = next(self._numbers)
        self._connections[number] = connection
        connection.on_message = partial(self._received, number)
        connection.on_closed = partial(self._closed, number)
        self.server.connected(number, origin)
        self._run_effects()

    def _received(self, number: int, data: bytes | str) -> None:
        """Give the core a message."""
        if self._is_open:
            self.server.received(number, data)
            self._run_effects()

    def _closed(self, number: int) -> None:
        """Tell the core that a connection has ended."""
        del self._connections[number]
        self.library.forget(number)
        if self._is_open:
            self.server.closed(number)
            self._run_effects()
        elif not self._connections:
            self._emptied.set()

    def _answered(self, job: StoreJob, answer: object) -> None:
        """Give the core the store's answer to a job."""
        self.server.answered(job, answer)
        self._run_effects()

    def _reply(self, number: int, answer: LibraryAnswer, expects_pieces: bool) -> None:
        """Send the library's answer to a connection."""
        if connection := self._connections.get(number):
            connection.expect_upload(self._upload_limit if expects_pieces else None)
            connection.send_frame(tuning.frame(pack(answer)))

    async def admin(self, verb: str, argument: str) -> AdminReply:
        """Give the core an admin command, and wait for its reply."""
        number = next(self._numbers)
        self._commands[number] = reply = asyncio.Future[AdminReply]()
        self.server.admin(number, verb, argument)
        self._run_effects()
        return await asyncio.shield(reply)

    def forget(self, name: str, keys: set[bytes]) -> None:
        """Tell the core to forget some players."""
        self.server.forget(name, keys)
        self._run_effects()

    def set_deck(self, deck: SharedDeck) -> None:
        """Give the core the server's default deck."""
        self.server.set_deck(deck)
        self._run_effects()

    def drop_deck(self, deck_id: str) -> bool:
        """Tell the core that an uploaded deck has been deleted, and tell whether any room had it."""
        was_in_use = bool(self.server.sharing.places_with(deck_id))
        self.server.drop_deck(deck_id)
        self._run_effects()
        return was_in_use

    def set_tunnel(self, link: str, is_down: bool) -> None:
        """Tell the core the tunnel's link, and whether it has failed."""
        if self._is_open:
            self.server.set_tunnel(link, is_down)
            self._run_effects()

    def freeze(self) -> None:
        """Pass nothing more from the sockets to the core, since the server is stopping."""
        self._is_open = False

    def save_all(self) -> None:
        """Have the core store every match as it stands."""
        self.server.save_all()
        self._run_effects()

    async def close_all(self, why: ErrorCode) -> None:
        """Close every connection, and give the clients a moment to answer."""
        self.server.close_all(why)
        self._run_effects()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._emptied.wait(), CLOSE_SECONDS if self._connections else 0)

    def _run_effects(self) -> None:
        """Carry out the core's effects."""
        for effect in self.server.take_effects():
            if isinstance(effect, Send):
                frame = tuning.frame(effect.data)
                for number in effect.connections:
                    if connection := self._connections.get(number):
                        connection.send_frame(frame)
            elif isinstance(effect, Close):
                self._close(effect)
            elif isinstance(effect, AdminReply):
                self._commands.pop(effect.command).set_result(effect)
            elif isinstance(effect, LibraryCall):
                self.library.call(effect)
            else:
                self._store.submit(effect, self._answered)

    def _close(self, effect: Close) -> None:
        """Close a connection, if it is still open."""
        if connection := self._connections.get(effect.connection):
            connection.close(effect.code, effect.reason)
