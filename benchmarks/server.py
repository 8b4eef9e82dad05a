"""What does a match cost the real server, and how many does one core hold? It needs Linux and two cores.

The players count as people, so ratings and history are written. A run that lost any work is void.
"""

import argparse
import asyncio
import json
import platform
import shlex
import subprocess
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

from loaded import CYCLE_SECONDS, Loaded, Stretch, loaded, report, server_in

from fruitflip_client.loadtest.load_test import OPTIONS, LoadTest, new_code
from fruitflip_server.ticker import TICK_SECONDS
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.game.ticks import MS_PER_SECOND
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.client_messages import Browse, Join, Watch
from fruitflip_shared.system.event_loop import allow_files, run_loop

CHECKOUT = Path(__file__).resolve().parent.parent
SETTLE_SECONDS = 6
COMPARED_MATCHES = 200
LADDER = (100, 250, 500, 750, 1000)
OVERLOAD_MATCHES = 1500
OVERLOAD_FACTOR = 2
ON_TIME_TARGET = 0.99
CROWDS = (100, 1000)
IDLE_SECONDS = 30
JOINS = 200
SPECTATORS = 200
KIB = 1024
COSTS = ("cpu_ms", "bytes_per_client_s", "rss_kib_per_match")  # As a peer names them.
PLOTTED_BOUNDS = (0.004, 0.008, TICK_SECONDS)
FILL_SECONDS = 120
SECTIONS = ("against", "cost", "ladder", "overload", "lobby", "spectators")


async def play(matches: int, seconds: float) -> tuple[dict[str, float], Stretch]:
    """Keep so many matches going, and give what each cost."""
    with loaded() as server:
        load_test = server.load_test
        await load_test.add_matches(matches)
        await asyncio.sleep(SETTLE_SECONDS)
        stretch, held = await server.watch(seconds), load_test.matches_held
        refusals = await server.finish()
    figures = {
        "matches": matches,
        "held": held,
        "cpu_ms": stretch.busy * MS_PER_SECOND / held,
        "bytes_per_client_s": stretch.bytes_per_second / held / DUEL,
        "rss_kib_per_match": stretch.memory_bytes / held / KIB,
        "busy": stretch.busy,
        "load_busy": stretch.load_busy,
        "on_time": stretch.on_time,
        "click_p99_ms": load_test.counters.wait_ms(0.99),
        "refusals": refusals,
    }
    return figures, stretch


async def overload(matches: int, seconds: float) -> None:
    """Ask for far more matches than fit, beside a lobby and a watched match. The refused keep asking."""
    with loaded() as server:
        load_test, code = server.load_test, new_code()
        await load_test.add(
            [Join(OPTIONS, code)] * DUEL + [Browse()] * SPECTATORS + [Watch(code)] * SPECTATORS
        )
        await load_test.add_matches(matches - 1)
        await asyncio.sleep(SETTLE_SECONDS)
        stretch, held = await server.watch(seconds), load_test.matches_held
        refusals = await server.finish()
    load = {"busy": stretch.busy, "load_busy": stretch.load_busy, "refusals": refusals}
    timing = {"on_time": stretch.on_time, "click_p99_ms": load_test.counters.wait_ms(0.99)}
    report("overload", {"matches": matches, "held": held, **load, **timing})
    if matches < OVERLOAD_FACTOR * held:
        raise SystemExit(
            f"That was less than twice what fit. Give --overload {OVERLOAD_FACTOR * held} or more."
        )
    if stretch.on_time < ON_TIME_TARGET:
        raise SystemExit(f"Fewer than {ON_TIME_TARGET:.0%} of the ticks were on time.")


async def fill(server: Loaded, matches: int) -> None:
    """Open so many matches. Those that are refused while the others log in ask again."""
    await server.load_test.add_matches(matches)
    for _ in range(FILL_SECONDS):
        if server.load_test.matches_held == matches:
            return
        await asyncio.sleep(1)
    raise SystemExit(
        f"The run is void: only {server.load_test.matches_held} matches fit. Give fewer --matches."
    )


async def side_by_side(checkouts: list[Path], matches: int, seconds: float) -> list[float]:
    """Load several servers alike, on one core at the same time, and give the CPU ms of a match-second."""
    with ExitStack() as stack:
        servers = [stack.enter_context(loaded(server=server_in(checkout))) for checkout in checkouts]
        await asyncio.gather(*(fill(server, matches) for server in servers))
        await asyncio.sleep(SETTLE_SECONDS)
        stretches = await asyncio.gather(*(server.watch(seconds) for server in servers))
        await asyncio.gather(*(server.finish() for server in servers))
    return [stretch.busy * MS_PER_SECOND / matches for stretch in stretches]


def compare_checkouts(others: list[Path], matches: int, rounds: int, seconds: float) -> None:
    """Give this checkout's CPU as a share of each other one's."""
    runs = []
    for number in range(1, rounds + 1):
        runs.append(run_loop(side_by_side([CHECKOUT, *others], matches, seconds)))
        report(f"round {number}, cpu_ms", dict(zip(["this", *map(str, others)], runs[-1], strict=True)))
    ratios = {
        str(other): median(run[0] / run[place] for run in runs) for place, other in enumerate(others, 1)
    }
    report("median ratio of this to", ratios)


def ask_peer(command: str) -> dict[str, float]:
    """Run a peer's own benchmark. Its last line is its cpu_ms; a JSON line before that may give the rest."""
    *lines, last = subprocess.run(
        shlex.split(command), stdout=subprocess.PIPE, text=True, check=True
    ).stdout.splitlines()
    given = next((json.loads(line) for line in reversed(lines) if line.startswith("{")), {})
    return {name: given[name] for name in COSTS if name in given} | {"cpu_ms": float(last)}


def compare(peers: dict[str, str], matches: int, rounds: int, seconds: float) -> None:
    """Measure ours and each peer in turns. A ratio is of one round, since the machine's speed drifts."""
    runs = []
    for _ in range(rounds):
        runs.append({"fruitflip": run_loop(play(matches, seconds))[0]})
        runs[-1] |= {name: ask_peer(command) for name, command in peers.items()}
        for name, figures in runs[-1].items():
            report(f"round {len(runs)}, {name}", figures)
    for name in runs[0]:
        costs = [cost for cost in COSTS if cost in runs[0][name]]
        report(f"median, {name}", {cost: median(run[name][cost] for run in runs) for cost in costs})
        if name in peers:
            ratios = {
                cost: median(run["fruitflip"][cost] / run[name][cost] for run in runs) for cost in costs
            }
            report(f"median ratio, fruitflip / {name}", ratios)


def climb(ladder: list[int], seconds: float, picture: Path | None) -> None:
    """Ask for more and more matches, until the server refuses some."""
    steps = []
    for matches in ladder:
        steps.append(run_loop(play(matches, seconds)))
        report(
            "ladder", steps[-1][0] | {"cost_against_first": steps[-1][0]["cpu_ms"] / steps[0][0]["cpu_ms"]}
        )
    if picture is not None:
        plot(steps, picture)


async def idle(crowd: int) -> dict[str, float]:
    """Fill the lobby. A join's cost includes telling the others of it, and leaves out what idling costs."""
    with loaded() as server:
        await server.load_test.add([Browse()] * crowd)
        await asyncio.sleep(SETTLE_SECONDS)
        busy = (await server.watch(IDLE_SECONDS)).busy
        newcomers, before, began = (
            LoadTest(read_address(server.process.url)),
            server.cpu_seconds(),
            perf_counter(),
        )
        await newcomers.add([Browse()] * JOINS)
        await asyncio.sleep(SETTLE_SECONDS)
        spent = server.cpu_seconds() - before - busy * (perf_counter() - began)
        dropped = (server.load_test.counters.errors + newcomers.counters.errors).total()
        await asyncio.gather(server.load_test.leave(), newcomers.leave())
    return {"crowd": crowd, "busy": busy, "join_ms": spent * MS_PER_SECOND / JOINS, "dropped": dropped}


async def spectate(seconds: float) -> dict[str, float]:
    """Put a crowd on one match."""
    with loaded() as server:
        load_test, code = server.load_test, new_code()
        await load_test.add([Join(OPTIONS, code)] * DUEL)
        await asyncio.sleep(1)
        await load_test.add([Watch(code)] * SPECTATORS)
        stretch, counters = await server.watch(seconds), load_test.counters
        watching = sum(connection.player.started is not None for connection in load_test.connections) - DUEL
        await load_test.leave()
    timing = {"on_time": stretch.on_time, "click_p99_ms": counters.wait_ms(0.99)}
    return {"watching": watching, "busy": stretch.busy, **timing, "dropped": counters.errors.total()}


def plot(steps: list[tuple[dict[str, float], Stretch]], path: Path) -> None:
    """Draw lateness against load."""
    from matplotlib import pyplot

    figure, axes = pyplot.subplots(figsize=(7, 3.8), layout="constrained")
    asked = [figures["matches"] for figures, _ in steps]
    for bound in PLOTTED_BOUNDS:
        label = (
            "more than one tick (16.7 ms)"
            if bound == TICK_SECONDS
            else f"more than {bound * MS_PER_SECOND:g} ms"
        )
        axes.plot(asked, [100 * stretch.later_than[bound] for _, stretch in steps], marker="o", label=label)
    names = [
        f"{costs['matches']}" + f"\n({costs['held']} held)" * (costs["held"] < costs["matches"])
        for costs, _ in steps
    ]
    axes.axhline(1, color="grey", linestyle=":", label="target for one tick")
    axes.set_yscale("symlog", linthresh=1)
    axes.set_yticks((0, 1, 10, 100), ("0", "1", "10", "100"))
    axes.set(
        xlabel="matches asked of one core",
        ylabel="% of ticks that began late",
        xticks=asked,
        xticklabels=names,
    )
    axes.legend()
    figure.savefig(path, dpi=110)


def main() -> None:
    """Run the sections that were asked for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SECTIONS, nargs="+", default=SECTIONS)
    parser.add_argument(
        "--peer", nargs=2, action="append", default=[], metavar=("NAME", "COMMAND"), help=ask_peer.__doc__
    )
    parser.add_argument(
        "--against", type=Path, nargs="+", default=[], metavar="CHECKOUT", help="to run side by side with"
    )
    parser.add_argument("--matches", type=int, default=COMPARED_MATCHES, help="in those comparisons")
    parser.add_argument(
        "--overload", type=int, default=OVERLOAD_MATCHES, metavar="MATCHES", help="twice what fit"
    )
    parser.add_argument("--rounds", type=int, default=3, help="of ours and the peers in turns")
    parser.add_argument("--seconds", type=float, default=CYCLE_SECONDS, help="of each measurement")
    parser.add_argument("--ladder", type=int, nargs="+", default=LADDER, metavar="MATCHES")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw the ladder; needs the extra `plots`")
    options = parser.parse_args()
    compared = options.matches * (1 + len(options.against))
    allow_files(DUEL * max(*options.ladder, *CROWDS, options.overload + SPECTATORS, compared))
    print(f"Python {platform.python_version()}")
    if "against" in options.only and options.against:
        compare_checkouts(options.against, options.matches, options.rounds, options.seconds)
    if "cost" in options.only:
        compare(dict(options.peer), options.matches, options.rounds, options.seconds)
    if "ladder" in options.only:
        climb(options.ladder, options.seconds, options.plot)
    if "overload" in options.only:
        run_loop(overload(options.overload, 2 * options.seconds))  # Long enough for more rooms to be let in.
    for crowd in CROWDS if "lobby" in options.only else ():
        report("lobby", run_loop(idle(crowd)))
    if "spectators" in options.only:
        report("spectators", run_loop(spectate(options.seconds)))


if __name__ == "__main__":
    main()
