"""Does the simulator tell the truth? Equal bots play a real server over real sockets, one through a delay."""

import argparse
import asyncio
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import mean
from time import perf_counter

from tqdm import tqdm

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The relay lives with the tests.

from fairness import NEAR_MS, interval

from fruitflip_client.network.client import Client
from fruitflip_client.session.autopilot import Autopilot
from fruitflip_client.session.state import Result
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS, Level
from fruitflip_shared.game.settings import DUEL, MatchOptions
from fruitflip_shared.game.ticks import TICKS_PER_SECOND
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import KEY_BYTES, Join
from tests.end_to_end.processes import serving
from tests.end_to_end.relay import relaying

AT_ONCE = 25
MATCH = MatchOptions("fruit", DUEL, 30)


async def play(url: str, code: str) -> Result:
    """Play one side of one match."""
    client = Client(
        Identity(os.urandom(KEY_BYTES), "Bot", True), lambda: read_address(url), Join(MATCH, code)
    )
    pilot = Autopilot(
        client.session, lambda started: Bot(SKILLS[Level.HARD], started.seat, started.settings, Random())
    )
    while not (results := client.session.state.take_results()):
        if client.session.error:
            sys.exit(client.session.error)
        client.pump()
        pilot.drive(perf_counter())
        client.flush()
        await asyncio.sleep(1 / TICKS_PER_SECOND)
    client.end()
    return results[0]


async def measure(url: str, far_ms: int, matches: int) -> list[Result]:
    """Give the far player's result of each match."""
    slots, bar = asyncio.Semaphore(AT_ONCE), tqdm(total=matches, unit="match")

    async def match(number: int) -> Result:
        """Play one match in a room of its own."""
        async with slots:
            result, _ = await asyncio.gather(play(far.url, f"ROOM{number}"), play(near.url, f"ROOM{number}"))
        bar.update()
        return result

    async with relaying(url, far_ms) as far, relaying(url, NEAR_MS) as near:
        return await asyncio.gather(*map(match, range(matches)))


def main() -> None:
    """Print the far player's share of wins."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--far", type=int, default=150, metavar="MS", help="the round trip (%(default)s)")
    parser.add_argument("--matches", type=int, default=400, metavar="N", help="how many (%(default)s)")
    options = parser.parse_args()
    with serving(stderr=subprocess.DEVNULL) as server:
        results = asyncio.run(measure(server.url, options.far, options.matches))
    winners = [(result.replay.outcome.winner, result.seat) for result in results]
    rate = mean(1 / 2 if winner is None else winner == seat for winner, seat in winners)
    ping_ms = mean(result.replay.pings_ms[result.seat] for result in results)
    low, high = interval(rate, options.matches)
    print(f"far player wins {rate:.1%} ({low:.1%} to {high:.1%}), at a measured ping of {ping_ms:.0f} ms")


if __name__ == "__main__":
    main()
