"""Many clickers on one server: dialling them in, keeping them going, and counting the matches."""

import asyncio
import secrets
import ssl
from collections import Counter
from random import Random
from time import perf_counter

from fruitflip_client.load.cable import Cable
from fruitflip_client.load.clicker import Clicker
from fruitflip_client.load.readings import Readings
from fruitflip_client.network.failures import explain
from fruitflip_client.network.link import CLOSE_SECONDS, OPEN_SECONDS
from fruitflip_shared.address import Address
from fruitflip_shared.protocol.identity import Identity
from fruitflip_shared.protocol.upward import KEY_BYTES, MAX_CODE_LETTERS, Join, Leave, Request
from fruitflip_shared.settings import DUEL, Wish

WISH = Wish("fruit")
ARRIVALS_PER_SECOND = 100
REDIAL_SECONDS = 0.5
LONGEST_NAP_SECONDS = 1.0  # A match that starts meanwhile is still in its count.


class Swarm:
    """A clicker whose link is lost counts an error, and dials again."""

    def __init__(self, address: Address, password: str = "", as_people: bool = False) -> None:
        """Start with nobody. Unless they pass as people, a server keeps no ratings or history of them."""
        self.readings = Readings()  # What they count.
        self.cables: set[Cable] = set()  # Their open connections.
        self._address = address  # Of the server.
        self._password = password  # Of the server.
        self._are_bots = not as_people  # As their hellos say.
        self._tls = ssl.create_default_context()  # Slow to make, so shared.
        self._dice = Random()  # Shared too.
        self._tasks: list[asyncio.Task[None]] = []  # One for each clicker.

    @property
    def size(self) -> int:
        """How many clickers have been added."""
        return len(self._tasks)

    @property
    def matches_held(self) -> int:
        """How many matches have both of their players connected."""
        following = (cable.clicker.started for cable in self.cables)
        seated = Counter(one.match_id for one in following if one is not None and one.seat is not None)
        return sum(count == DUEL for count in seated.values())

    async def add_matches(self, count: int) -> None:
        """Add pairs, each in a private room, so that no real player is ever seated with one."""
        rooms = [Join(WISH, new_code()) for _ in range(count)]
        await self.add([room for room in rooms for _ in range(DUEL)])

    async def add(self, requests: list[Request]) -> None:
        """Add a clicker for each request, at a steady rate."""
        began = perf_counter()
        for index, request in enumerate(requests):
            await asyncio.sleep(began + index / ARRIVALS_PER_SECOND - perf_counter())
            identity = Identity(
                secrets.token_bytes(KEY_BYTES), f"Load {self.size + 1}", self._are_bots, self._password
            )
            clicker = Clicker(identity, request, self.readings, self._dice)
            self._tasks.append(asyncio.create_task(self._keep_connected(clicker)))

    async def _keep_connected(self, clicker: Clicker) -> None:
        """Dial, and dial again whenever the connection ends."""
        while True:
            address, clicker.was_sent_on = clicker.route.address or self._address, False
            try:
                failure = await self._hold(await self._dial(clicker, address))
            except OSError as error:
                failure = error
            if not clicker.was_sent_on:
                self.readings.errors[explain(failure, address)[0]] += 1
                clicker.route.try_another()
            await asyncio.sleep(REDIAL_SECONDS * (1 + self._dice.random()))

    async def _dial(self, clicker: Clicker, address: Address) -> Cable:
        """Open a connection."""
        tls = self._tls if address.secure else None
        async with asyncio.timeout(OPEN_SECONDS):
            _, cable = await asyncio.get_running_loop().create_connection(
                lambda: Cable(clicker, address.url, self.readings), address.host, address.port, ssl=tls
            )
        return cable

    async def _hold(self, cable: Cable) -> Exception:
        """Keep a connection going, and give what ended it."""
        self.cables.add(cable)
        try:
            self._poll(cable)
            return await cable.ended
        finally:
            self.cables.remove(cable)

    def _poll(self, cable: Cable) -> None:
        """Give a clicker its turn, and plan the next."""
        if not cable.ended.done():
            cable.poll(now := perf_counter())
            nap = min(cable.clicker.due_at - now, LONGEST_NAP_SECONDS)
            asyncio.get_running_loop().call_later(nap, self._poll, cable)

    async def leave(self) -> None:
        """Have everyone leave, so that the server holds no seat for them."""
        cables = list(self.cables)
        for task in self._tasks:
            task.cancel()
        for cable in cables:
            cable.say(Leave())
        await asyncio.sleep(CLOSE_SECONDS)
        for cable in cables:
            cable.cut()


def new_code() -> str:
    """Make up a room code that nobody else has."""
    return secrets.token_hex(MAX_CODE_LETTERS)[:MAX_CODE_LETTERS].upper()
