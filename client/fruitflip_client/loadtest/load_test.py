"""Many players on one server: connecting them, keeping them going, and counting the matches."""

import asyncio
import secrets
from collections import Counter
from random import Random
from time import perf_counter

from fruitflip_client.loadtest.connection import LoadConnection
from fruitflip_client.loadtest.counters import Counters
from fruitflip_client.loadtest.player import LoadPlayer
from fruitflip_client.network.dialling import CLOSE_SECONDS, OPEN_SECONDS, tls_context
from fruitflip_client.network.failures import explain
from fruitflip_shared.game.settings import DUEL, MatchOptions
from fruitflip_shared.protocol.address import Address
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import KEY_BYTES, MAX_CODE_LETTERS, Join, Leave, Request

OPTIONS = MatchOptions("fruit")
ARRIVALS_PER_SECOND = 100
REDIAL_SECONDS = 0.5
LONGEST_NAP_SECONDS = 1.0  # A match that starts meanwhile is still in its countdown.


class LoadTest:
    """A crowd of load-test players. A player whose connection is lost counts an error, and reconnects."""

    def __init__(self, address: Address, password: str = "", as_people: bool = False) -> None:
        """Create a test with no players yet. They log in as unrated bots, unless `as_people`."""
        self.counters = Counters()  # The players' totals.
        self.connections: set[LoadConnection] = set()  # The players' open connections.
        self._address = address  # The server's address.
        self._password = password  # The server's password.
        self._are_bots = not as_people  # Whether the players log in as bots.
        self._tls = tls_context()  # Shared by all players, since it is slow to make.
        self._random = Random()  # Shared by all players.
        self._tasks: list[asyncio.Task[None]] = []  # A task for each player.

    @property
    def size(self) -> int:
        """How many players have been added."""
        return len(self._tasks)

    @property
    def matches_held(self) -> int:
        """How many matches have both of their players connected."""
        following = (connection.player.started for connection in self.connections)
        seated = Counter(
            started.match_id for started in following if started is not None and started.seat is not None
        )
        return sum(count == DUEL for count in seated.values())

    async def add_matches(self, count: int) -> None:
        """Add pairs, each in a private room, so that no real player is ever matched with them."""
        rooms = [Join(OPTIONS, new_code()) for _ in range(count)]
        await self.add([room for room in rooms for _ in range(DUEL)])

    async def add(self, requests: list[Request]) -> None:
        """Add a player for each request, at a steady rate."""
        began = perf_counter()
        for index, request in enumerate(requests):
            await asyncio.sleep(began + index / ARRIVALS_PER_SECOND - perf_counter())
            identity = Identity(
                secrets.token_bytes(KEY_BYTES), f"Load {self.size + 1}", self._are_bots, self._password
            )
            player = LoadPlayer(identity, request, self.counters, self._random)
            self._tasks.append(asyncio.create_task(self._keep_connected(player)))

    async def _keep_connected(self, player: LoadPlayer) -> None:
        """Connect, and reconnect whenever the connection ends."""
        while True:
            address = player.servers.address or self._address
            player.was_redirected, player.why_closed = False, ""
            try:
                failure = await self._hold(await self._connect(player, address))
            except OSError as error:
                failure = error
            if not player.was_redirected:
                self.counters.errors[player.why_closed or explain(failure, address)[0].sentence] += 1
                player.servers.try_another()
            await asyncio.sleep(REDIAL_SECONDS * (1 + self._random.random()))

    async def _connect(self, player: LoadPlayer, address: Address) -> LoadConnection:
        """Open a connection."""
        tls = self._tls if address.secure else None
        async with asyncio.timeout(OPEN_SECONDS):
            _, connection = await asyncio.get_running_loop().create_connection(
                lambda: LoadConnection(player, address.url, self.counters),
                address.host,
                address.port,
                ssl=tls,
            )
        return connection

    async def _hold(self, connection: LoadConnection) -> Exception:
        """Keep a connection going, and give what ended it."""
        self.connections.add(connection)
        try:
            self._poll(connection)
            return await connection.ended
        finally:
            self.connections.remove(connection)

    def _poll(self, connection: LoadConnection) -> None:
        """Give a player its turn, and plan the next."""
        if not connection.ended.done():
            connection.poll(now := perf_counter())
            nap = min(connection.player.due_at - now, LONGEST_NAP_SECONDS)
            asyncio.get_running_loop().call_later(nap, self._poll, connection)

    async def leave(self) -> None:
        """Have everyone leave, so that the server holds no seat for them."""
        connections = list(self.connections)
        for task in self._tasks:
            task.cancel()
        for connection in connections:
            connection.say(Leave())
        await asyncio.sleep(CLOSE_SECONDS)
        for connection in connections:
            connection.cut()


def new_code() -> str:
    """Make up a room code that nobody else has."""
    return secrets.token_hex(MAX_CODE_LETTERS)[:MAX_CODE_LETTERS].upper()
