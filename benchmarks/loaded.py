"""A real server on one core, with its store on, and what it costs under a load test from another."""

import asyncio
import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from time import perf_counter, process_time
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The server's harness lives with the tests.

from fruitflip_client.loadtest.load_test import LoadTest
from fruitflip_server.ticker import LATENESS_BOUNDS, TICK_SECONDS
from fruitflip_shared.errors import ErrorCode, problem
from fruitflip_shared.game.modes.fruit import DEFAULT_SECONDS
from fruitflip_shared.game.pauses import START_COUNTDOWN_TICKS
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.protocol.address import read_address
from tests.end_to_end.hosting import metrics
from tests.end_to_end.processes import SERVER, Process, serving

CORES = os.sched_getaffinity(0)
SERVER_CORE, LOAD_CORE = sorted(CORES)[:2]
NS_PER_SECOND = 10**9
BUCKET = "fruitflip_tick_lateness_seconds_bucket"
LIMITS = "max_players = 20000\nmax_rooms = 10000\n"  # So that only the load turns a match away.
PACKAGE_FOLDERS = ("server", "shared", "assets")
ANSWERED_SHARE = 0.99  # Of the clicks. The rest were in flight as a match or the run ended.
SCORED_SHARE = 0.8  # The rest lost their fruit to the other player.
SAVING_SECONDS = 60
CYCLE_SECONDS = DEFAULT_SECONDS + START_COUNTDOWN_TICKS * TICK_SECONDS  # From one rematch to the next.
SPARE_SECONDS = 2
NO_ROOM_SENTENCE = problem(ErrorCode.TOO_MANY_ROOMS).sentence


class Stretch(NamedTuple):
    """What the server did over some seconds."""

    busy: float
    """The share of a core that all its threads used."""
    load_busy: float
    """The same for the load test."""
    bytes_per_second: float
    """To all clients."""
    later_than: dict[float, float]
    """For each of the histogram's bounds in seconds, the share of the ticks that began later than that."""
    memory_bytes: float
    """Resident at the end, above what it had before anyone came."""

    @property
    def on_time(self) -> float:
        """The share of the ticks that were less than one tick late."""
        return 1 - self.later_than[TICK_SECONDS]


class Loaded:
    """The server, and the load test on it."""

    def __init__(self, process: Process, database: Path) -> None:
        """Note the memory of a server that is idle."""
        self.process = process  # The server.
        self.load_test = LoadTest(read_address(process.url), as_people=True)  # Empty so far.
        self._database = database  # Its SQLite file.
        self._idle_bytes = metrics(process)["process_resident_memory_bytes"]  # Before anyone comes.
        self._playing = 0  # The matches that were held as the last measurement began.
        self._results_due_at = 0.0  # When each of those will have ended.

    def cpu_seconds(self) -> float:
        """Give the time that the scheduler has run the server's threads for."""
        threads = Path(f"/proc/{self.process.pid}").glob("task/*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in threads) / NS_PER_SECOND

    def _totals(self) -> tuple[float, ...]:
        """Give the time, and everything that is to be divided by it."""
        return perf_counter(), self.cpu_seconds(), process_time(), self.load_test.counters.bytes_received

    async def watch(self, seconds: float) -> Stretch:
        """Measure."""
        self._playing = self.load_test.matches_held
        self._results_due_at = perf_counter() + CYCLE_SECONDS + SPARE_SECONDS
        samples_before, before = await asyncio.to_thread(metrics, self.process), self._totals()
        await asyncio.sleep(seconds)
        elapsed, *used = (new - old for old, new in zip(before, self._totals(), strict=True))
        samples = await asyncio.to_thread(metrics, self.process)
        within = [count - samples_before[name] for name, count in samples.items() if name.startswith(BUCKET)]
        later_than = {
            bound: 1 - count / within[-1] for bound, count in zip(LATENESS_BOUNDS, within, strict=True)
        }
        memory = samples["process_resident_memory_bytes"] - self._idle_bytes
        busy, load_busy, bytes_per_second = (amount / elapsed for amount in used)
        return Stretch(busy, load_busy, bytes_per_second, later_than, memory)

    async def finish(self) -> int:
        """Have everyone leave, and count the refusals for load. It exits if any work was lost or left out."""
        await asyncio.sleep(self._results_due_at - perf_counter())
        errors = self.load_test.counters.errors.copy()
        refusals = errors.pop(NO_ROOM_SENTENCE, 0)
        held = self.load_test.matches_held
        await self.load_test.leave()
        faults = self._losses(await self._once_saved(), held)
        if errors:
            faults.append(f"players were lost or refused: {dict(errors)}")
        if faults:
            raise SystemExit(f"The run is void: {'; '.join(faults)}.")
        return refusals

    def _losses(self, samples: dict[str, float], held: int) -> list[str]:
        """Describe whatever the players did that the server did not receive, answer, score or rate."""
        counters, players = self.load_test.counters, DUEL * self._playing
        sent, arrived = counters.clicks_sent, samples["fruitflip_clicks_total"]
        answered, scored = counters.waits_ms.total(), counters.clicks_scored
        with closing(sqlite3.connect(self._database)) as database:
            [(rated,)] = database.execute("SELECT count(*) FROM standings JOIN players USING (key)")
        losses = {
            f"{arrived:g} of {sent} clicks arrived": arrived != sent,
            f"{answered} of {sent} clicks were answered": answered < ANSWERED_SHARE * sent - DUEL * held,
            f"{scored} of {sent} clicks scored": scored < SCORED_SHARE * sent,
            f"{rated} of {players} players were rated": rated < players,
        }
        return [loss for loss, is_so in losses.items() if is_so]

    async def _once_saved(self) -> dict[str, float]:
        """Give the metrics, when no result is left to store."""
        async with asyncio.timeout(SAVING_SECONDS):
            while True:
                samples = await asyncio.to_thread(metrics, self.process)
                if not (samples["fruitflip_matches_live"] or samples["fruitflip_results_unsaved"]):
                    return samples
                await asyncio.sleep(1)


def server_in(checkout: Path) -> tuple[str, ...]:
    """Give the command that runs another checkout's server, on the same Python and the same libraries."""
    if not (checkout / "server" / "fruitflip_server").is_dir():
        raise SystemExit(f"{checkout} is not a checkout of Fruitflip. Make one with git worktree add.")
    folders = os.pathsep.join(str(checkout.resolve() / name) for name in PACKAGE_FOLDERS)
    return ("env", f"PYTHONPATH={folders}", *SERVER)


@contextmanager
def loaded(*flags: str, server: tuple[str, ...] = SERVER) -> Iterator[Loaded]:
    """Run a new server for the length of a block. It inherits its core from this process."""
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        Path(folder, "config.toml").write_text(LIMITS)
        environment = os.environ | {"FRUITFLIP_HOME": folder, "FRUITFLIP_DISCOVERY": "off"}
        os.sched_setaffinity(0, {SERVER_CORE})
        with serving(
            "--config", Path(folder, "config.toml"), *flags, server=server, stderr=log, env=environment
        ) as process:
            os.sched_setaffinity(0, {LOAD_CORE})
            yield Loaded(process, Path(folder, "server", "fruitflip.db"))
    os.sched_setaffinity(0, CORES)


def report(title: str, figures: dict[str, float]) -> None:
    """Print one line."""
    print(f"{title}:", ", ".join(f"{name} {value:.4g}" for name, value in figures.items()), flush=True)
