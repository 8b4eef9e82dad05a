"""What is the most that one client can cost within its limits? It needs Linux and two cores.

Three servers share a core. Two have the same scene, in one of which a client sends all that it may. The
difference in their CPU is given in honest matches, which the third is playing.
"""

import argparse
import asyncio
import os
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from loaded import Loaded, loaded, report
from PIL import Image
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Subprotocol

from fruitflip_client.loadtest.load_test import LoadTest, new_code
from fruitflip_server.core.limits import ACTIONS, MESSAGES, SOCKETS
from fruitflip_server.core.match.audience import SPECTATORS_AT_FULL_RATE
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import DUEL, MAX_CARDS, MAX_SECONDS, SOLO, MatchOptions
from fruitflip_shared.game.snapshot import Snapshot
from fruitflip_shared.game.ticks import MS_PER_SECOND
from fruitflip_shared.protocol import client_messages as up
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.codec import read_server_message
from fruitflip_shared.protocol.constants import MAX_CLIENT_MESSAGE_BYTES, MAX_ITEMS, SUBPROTOCOL
from fruitflip_shared.protocol.deck_messages import AskPicture, PicturesLoaded, pictures_in
from fruitflip_shared.protocol.listings import MAX_PARTY
from fruitflip_shared.protocol.server_messages import Greeting, Started
from fruitflip_shared.record import pack
from fruitflip_shared.system.event_loop import allow_files, run_loop
from server import COMPARED_MATCHES, SPECTATORS, fill

TARGET_MATCHES = 10
SENDS_PER_SECOND = MESSAGES.per_second - 3  # The rest is for its heartbeats, and for jitter.
WARM_UP_SECONDS = 5  # For the countdown, and the bursts that the limits allow.
PICTURE_SIZE = (300, 450)
LONG = MatchOptions("medley", DUEL, MAX_SECONDS, MAX_CARDS)
ALONE = MatchOptions("medley", SOLO, MAX_SECONDS, MAX_CARDS)
LOBBY = 200


class Greedy:
    """A client that keeps only what it needs to make up its next message."""

    def __init__(self, line: ClientConnection) -> None:
        """Know nothing yet."""
        self.line = line  # Its connection.
        self.match = self.tick = 0  # The number of its match, and that one's latest tick.
        self.pictures: list[str] = []  # Of that match.

    async def listen(self) -> None:
        """Read everything, for ever."""
        async for data in self.line:
            message = read_server_message(data)
            if isinstance(message, Started):
                self.match, self.pictures = message.match, pictures_in(message.pairs)
                await self.line.send(pack(PicturesLoaded(self.match)))
            elif isinstance(message, Snapshot):
                self.tick = message.tick

    async def send(self, tactic: "Tactic", per_second: float) -> None:
        """Send a tactic's messages at a steady rate, for ever."""
        began = perf_counter()
        for number in count():
            await asyncio.sleep(began + number / per_second - perf_counter())
            message = tactic.message(self, number)
            await (self.line.ping() if message is None else self.line.send(message))


class Tactic(NamedTuple):
    """One way to be costly."""

    message: Callable[[Greedy, int], bytes | None]
    """Makes each message, given its number. None is a ping."""
    place: Callable[[str], up.Request] = lambda code: up.Browse()
    """Where the client goes, given a code."""
    audience: Callable[[str], list[up.Request]] = lambda code: []
    """Where the others go."""
    redials: bool = False
    """Whether it logs in again and again instead, as often as an address may."""


def padded_heartbeat() -> bytes:
    """Give a heartbeat with as many arrays in its unknown fields as fit."""
    inner = b"\xdc" + MAX_ITEMS.to_bytes(2) + b"\x90" * MAX_ITEMS
    arrays = MAX_CLIENT_MESSAGE_BYTES // len(inner)
    head, *fields = pack(up.Heartbeat())
    return bytes([head + arrays, *fields]) + inner * arrays


def heartbeat(client: Greedy, number: int) -> bytes:
    """Only keep the connection."""
    return pack(up.Heartbeat(client.match or None, client.tick))


def card_click(client: Greedy, number: int) -> bytes:
    """Click each card in turn."""
    return pack(up.ClickCard(client.match, number, client.tick, 0, number % MAX_CARDS))


def field_click(client: Greedy, number: int) -> bytes:
    """Click on a screen that is as old as can be, so that the server has the most to work out."""
    return pack(up.ClickField(client.match, number, client.tick + MAX_ITEMS, 0, 0, 0))


def watched_by(spectators: int) -> Callable[[str], list[up.Request]]:
    """Give an audience of an opponent and a crowd."""
    return lambda code: [up.Join(code=code), *[up.Watch(code)] * spectators]


def alone(code: str) -> up.Request:
    """Play solo."""
    return up.Join(ALONE)


def duel(code: str) -> up.Request:
    """Open a room for two."""
    return up.Join(LONG, code)


TACTICS = {
    "pings": Tactic(lambda client, number: None),
    "long messages": Tactic(lambda client, number: padded_heartbeat()),
    "lobby lists": Tactic(
        lambda client, number: pack(up.Browse()), audience=lambda code: [up.Browse()] * LOBBY
    ),
    "public rooms": Tactic(
        lambda client, number: pack(up.Join(LONG) if number % 2 else up.Leave()),
        audience=lambda code: [up.Browse()] * LOBBY,
    ),
    "logins": Tactic(heartbeat, redials=True),
    "results": Tactic(
        lambda client, number: pack(up.Join(LONG, bot=Level.PERFECT) if number % 4 else up.Leave())
    ),
    "restarts": Tactic(lambda client, number: pack(up.RequestRematch(client.match)), alone),
    "history": Tactic(lambda client, number: pack(up.AskHistory())),
    "pictures": Tactic(lambda client, number: pack(AskPicture(client.pictures[0])), alone),
    "pauses": Tactic(lambda client, number: pack(up.HoldPause(client.match, number % 2 == 0)), alone),
    "field clicks": Tactic(field_click, alone),
    "card clicks": Tactic(card_click, lambda code: up.Join(LONG, bot=Level.PERFECT)),
    "card clicks, watched": Tactic(card_click, duel, watched_by(SPECTATORS_AT_FULL_RATE)),
    "offers, watched": Tactic(
        lambda client, number: pack(up.RequestRematch(client.match)), duel, watched_by(SPECTATORS)
    ),
    "sitting out, in a party": Tactic(
        lambda client, number: pack(up.SitOut(number % 3 == 0)),
        lambda code: up.Join(LONG, code, rounds=1),
        lambda code: [up.Join(code=code)] * (MAX_PARTY - 1),
    ),
}
IDLE = Tactic(heartbeat)


@asynccontextmanager
async def logged_in(url: str, name: str, request: up.Request) -> AsyncIterator[ClientConnection]:
    """Be connected for the length of a block, under a key that follows from the name."""
    async with connect(url, subprotocols=[Subprotocol(SUBPROTOCOL)], proxy=None) as line:
        challenge = read_server_message(await line.recv())
        assert isinstance(challenge, Greeting)
        identity = Identity(name.encode().ljust(up.KEY_BYTES), name, says_ready=False)
        await line.send(pack(identity.hello(challenge.nonce, url)))
        await line.send(pack(request))
        yield line


async def redial(url: str) -> None:
    """Log in and go again, for ever. This computer has no limit, so it keeps to that of other addresses."""
    began = perf_counter()
    for number in count():
        await asyncio.sleep(began + number / SOCKETS.per_second - perf_counter())
        async with logged_in(url, "Restless", up.Browse()) as line:
            await line.recv()


@asynccontextmanager
async def scene(server: Loaded, tactic: Tactic, is_greedy: bool) -> AsyncIterator[None]:
    """Have the client and its audience on a server for the length of a block."""
    url, code = server.process.url, new_code()
    audience = LoadTest(read_address(url), as_people=True)
    async with logged_in(url, code, tactic.place(code)) as line, asyncio.TaskGroup() as tasks:
        client = Greedy(line)
        jobs = [tasks.create_task(client.listen()), tasks.create_task(client.send(IDLE, 1))]
        await asyncio.sleep(1)
        await audience.add(tactic.audience(code))
        if is_greedy and tactic.redials:
            jobs.append(tasks.create_task(redial(url)))
        elif is_greedy:
            for _ in range(ACTIONS.burst):
                await line.send(pack(up.AllowChallenges(True)))
            jobs.append(tasks.create_task(client.send(tactic, SENDS_PER_SECOND)))
        yield
        for job in jobs:
            job.cancel()
        await line.send(pack(up.Leave()))
    if lost := audience.counters.errors:
        raise SystemExit(f"The run is void: others were lost or refused: {dict(lost)}.")
    await audience.leave()


def write_deck(folder: Path) -> None:
    """Write pictures of noise, which are as large as shared ones can be."""
    for number in range(MAX_CARDS):
        noise = Image.frombytes(
            "RGB", (PICTURE_SIZE[0] // 2, PICTURE_SIZE[1] // 2), os.urandom(PICTURE_SIZE[0] * PICTURE_SIZE[1])
        )
        noise.resize(PICTURE_SIZE).save(folder / f"{number}.png")


async def measure(names: list[str], matches: int, seconds: float) -> float:
    """Try some tactics, and give the worst one's cost in honest matches."""
    async with AsyncExitStack() as stack:
        deck = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        write_deck(deck)
        servers = [stack.enter_context(loaded("--deck", str(deck))) for _ in ("greedy", "control", "honest")]
        for server, size in zip(servers, (1, 1, matches), strict=True):  # With none, a server ticks seldom.
            await fill(server, size)
        costs = []
        for name in names:
            async with scene(servers[1], TACTICS[name], False), scene(servers[0], TACTICS[name], True):
                await asyncio.sleep(WARM_UP_SECONDS)
                greedy, control, honest = await asyncio.gather(*(server.watch(seconds) for server in servers))
            extra = greedy.busy - control.busy
            costs.append(extra / (honest.busy / matches))
            report(name, {"cpu_ms": extra * MS_PER_SECOND, "honest_matches": costs[-1]})
    return max(costs)


def main() -> None:
    """Run the tactics, and fail if one costs too much."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TACTICS, nargs="+", default=list(TACTICS), metavar="TACTIC")
    parser.add_argument("--matches", type=int, default=COMPARED_MATCHES, help="that are honest (%(default)s)")
    parser.add_argument("--seconds", type=float, default=10, help="of each measurement (%(default)s)")
    options = parser.parse_args()
    allow_files(DUEL * (options.matches + SPECTATORS + LOBBY))
    try:
        worst = run_loop(measure(options.only, options.matches, options.seconds))
    except* ConnectionClosed:
        sys.exit("The run is void: the client was cut off, as it is when a server's clock stalls.")
    report("worst", {"honest_matches": worst})
    sys.exit(worst > TARGET_MATCHES)


if __name__ == "__main__":
    main()
