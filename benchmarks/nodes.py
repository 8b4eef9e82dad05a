"""What do matches cost PostgreSQL, and how soon does another node resume those of one that is killed?"""

import argparse
import asyncio
import os
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from time import perf_counter

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The server's harness lives with the tests.

from loaded import report
from sqlalchemy import text

from fruitflip_client.loadtest.load_test import LoadTest
from fruitflip_server.store.database import Database
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.game.ticks import MS_PER_SECOND
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.system.event_loop import allow_files, run_loop
from tests.end_to_end.processes import Process, serving
from tests.postgres import Postgres

SIZES = (0, 200, 800)
FAIL_OVER_SIZES = (10, 200, 400)
BATCH_MATCHES = 10  # With a rest after each. A rush of logins would have the node send players to the other.
NODES = 2
CYCLE_SECONDS = 63  # One countdown, one match, its result and the rematch.
SETTLE_SECONDS = 6
POLL_SECONDS = 0.05
GIVE_UP_SECONDS = 60
OWN_TIMES = slice(11, 15)  # In /proc/PID/stat, after the name: its own times, and its ended children's.
TOTALS = """
    SELECT xact_commit AS transactions, tup_inserted + tup_updated + tup_deleted AS rows_written,
        pg_wal_lsn_diff(pg_current_wal_lsn(), '0/0') AS wal_bytes,
        (SELECT pg_total_relation_size('matches') + pg_total_relation_size('appearances')
            + pg_total_relation_size('rivalries') + pg_total_relation_size('standings')
            + pg_total_relation_size('players')) AS stored_bytes
    FROM pg_stat_database WHERE datname = current_database()
"""


def cpu_ms(postgres: Postgres) -> float:
    """Give the time that all of PostgreSQL's processes have run for."""
    pids = [postgres.pid, *Path(f"/proc/{postgres.pid}/task/{postgres.pid}/children").read_text().split()]
    fields = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[OWN_TIMES] for pid in pids)
    return sum(int(ticks) for times in fields for ticks in times) * MS_PER_SECOND / os.sysconf("SC_CLK_TCK")


def totals(postgres: Postgres, database: Database) -> dict[str, float]:
    """Read the database's counters."""
    with database.transaction() as connection:
        counts = {
            name: float(value) for name, value in connection.execute(text(TOTALS)).one()._asdict().items()
        }
    return counts | {"cpu_ms": cpu_ms(postgres), "seconds": perf_counter()}


async def load(postgres: Postgres, database: Database, urls: list[str], matches: int) -> dict[str, float]:
    """Share the matches between the nodes, and give what the database did in each second of one cycle."""
    swarms = [LoadTest(read_address(url), as_people=True) for url in urls]
    for load_test in swarms:
        await load_test.add_matches(matches // len(swarms))
    await asyncio.sleep(SETTLE_SECONDS)
    before = await asyncio.to_thread(totals, postgres, database)
    await asyncio.sleep(CYCLE_SECONDS)
    used = {
        name: total - before[name]
        for name, total in (await asyncio.to_thread(totals, postgres, database)).items()
    }
    held, seconds = sum(load_test.matches_held for load_test in swarms), used.pop("seconds")
    await asyncio.gather(*(load_test.leave() for load_test in swarms))
    return {"held": held} | {f"{name}_per_s": amount / seconds for name, amount in used.items()}


async def fail_over(node: Process, matches: int, signal_name: str) -> dict[str, float]:
    """End the node that has all the matches, and time their players' return to the same ones."""
    load_test = LoadTest(read_address(node.url))
    for added in range(0, matches, BATCH_MATCHES):
        await load_test.add_matches(min(BATCH_MATCHES, matches - added))
        await asyncio.sleep(1)
    await asyncio.sleep(SETTLE_SECONDS)
    # A busy node has sent some to the other.
    old_connections = {
        connection
        for connection in load_test.connections
        if connection.player.url == node.url and connection.player.started
    }
    names = {connection.player.started.match_id for connection in old_connections}
    began, back = perf_counter(), 0
    getattr(node, signal_name)()
    while back < len(old_connections) and perf_counter() - began < GIVE_UP_SECONDS:
        await asyncio.sleep(POLL_SECONDS)
        started = (connection.player.started for connection in load_test.connections - old_connections)
        back = sum(match is not None and match.match_id in names for match in started)
    seconds = perf_counter() - began
    await load_test.leave()
    return {"players": len(old_connections), "players_back": back, "seconds": seconds}


def two_nodes(stack: ExitStack, url: str) -> list[Process]:
    """Start them, for as long as the stack lasts."""
    log = stack.enter_context(tempfile.TemporaryFile("w"))  # noqa: SIM115
    return [stack.enter_context(serving("--database", url, stderr=log)) for _ in range(NODES)]


def main() -> None:
    """Measure each size on a new database. It needs Linux, and PostgreSQL's programs."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=SIZES, metavar="MATCHES")
    parser.add_argument("--fail-over", type=int, nargs="*", default=FAIL_OVER_SIZES, metavar="MATCHES")
    options = parser.parse_args()
    allow_files(DUEL * max([*options.sizes, *options.fail_over]))
    with Postgres() as postgres, tempfile.TemporaryDirectory() as home:
        os.environ |= {"FRUITFLIP_HOME": home, "FRUITFLIP_DISCOVERY": "off"}
        for matches in options.sizes:
            with ExitStack() as stack:
                database = stack.enter_context(closing(Database(url := postgres.new_database())))
                urls = [node.url for node in two_nodes(stack, url)]
                report(f"{matches} matches", run_loop(load(postgres, database, urls, matches)))
        for matches, signal_name in (
            (size, name) for size in options.fail_over for name in ("kill", "terminate")
        ):
            with ExitStack() as stack:
                node, _ = two_nodes(stack, postgres.new_database())
                report(
                    f"{signal_name} with {matches} matches", run_loop(fail_over(node, matches, signal_name))
                )


if __name__ == "__main__":
    main()
