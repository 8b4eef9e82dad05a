"""What does a match cost several builds of the server?

They share one core at the same time, so noise hits all alike. Give a name and a command for each:

    --server old OLD_VENV/bin/fruitflip-server --server new .venv/bin/fruitflip-server
"""

import argparse
import asyncio
import shlex
from contextlib import ExitStack
from statistics import median

from loaded import loaded, report

from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.game.ticks import MS_PER_SECOND
from fruitflip_shared.system.event_loop import allow_files, run_loop
from server import CYCLE_SECONDS, SETTLE_SECONDS


async def measure(commands: dict[str, str], matches: int, seconds: float) -> dict[str, float]:
    """Load every server alike, and give each one's CPU in ms for each second of a match."""
    with ExitStack() as stack:
        servers = [stack.enter_context(loaded(server=tuple(shlex.split(line)))) for line in commands.values()]
        await asyncio.gather(*(server.load_test.add_matches(matches) for server in servers))
        await asyncio.sleep(SETTLE_SECONDS)
        stretches = await asyncio.gather(*(server.watch(seconds) for server in servers))
        for name, server in zip(commands, servers, strict=True):
            if server.load_test.matches_held < matches or server.load_test.counters.errors:
                raise SystemExit(f"The run is void: {name} lost players: {server.load_test.counters.errors}")
        await asyncio.gather(*(server.load_test.leave() for server in servers))
    return {
        name: stretch.busy * MS_PER_SECOND / matches
        for name, stretch in zip(commands, stretches, strict=True)
    }


def main() -> None:
    """Run the rounds, and give each server's median ratio to the first."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", nargs=2, action="append", required=True, metavar=("NAME", "COMMAND"))
    parser.add_argument("--matches", type=int, default=100, help="on each server")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=CYCLE_SECONDS, help="of each measurement")
    options = parser.parse_args()
    commands, runs = dict(options.server), []
    allow_files(DUEL * options.matches * len(commands))
    for number in range(1, options.rounds + 1):
        runs.append(run_loop(measure(commands, options.matches, options.seconds)))
        report(f"round {number}, cpu_ms", runs[-1])
    first = next(iter(commands))
    report(
        f"median ratio to {first}",
        {name: median(run[name] / run[first] for run in runs) for name in commands},
    )


if __name__ == "__main__":
    main()
