"""Do leaderboard and history pages cost the same at 100,000 matches as at 1,000?"""

import argparse
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from tqdm import tqdm

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # Made-up results live with the tests.

from fruitflip_server.core.persistence.jobs import LookUp
from fruitflip_server.store.database import Database
from fruitflip_server.store.results import save_result
from fruitflip_server.store.worker import run_job
from fruitflip_shared.protocol.client_messages import AskHistory, AskRanking, Query
from fruitflip_shared.protocol.listings import History, Ranking
from tests.postgres import Postgres
from tests.server.results import key_of, result

SMALL = 1000
MATCHES_PER_PLAYER = 10
REGULAR = "Regular"  # Plays in every tenth match, so that one history grows with the database.
SOLO_EVERY = 5
BATCH = 100
READS = 300
MS = 1000


def fill(database: Database, matches: int) -> None:
    """Store matches through the server's own code, among a crowd that grows with them."""
    random, crowd = Random(matches), range(matches // MATCHES_PER_PLAYER)
    with database.engine.connect() as connection:
        for number in tqdm(range(matches), unit="match", disable=None):
            names = [
                f"Player {index}" for index in random.sample(crowd, 1 if number % SOLO_EVERY == 1 else 2)
            ]
            names[0] = names[0] if number % MATCHES_PER_PLAYER else REGULAR
            save_result(
                connection, result(number, names, random.randrange(2), scores=(random.randrange(5000), 0))
            )
            if number % BATCH == BATCH - 1 or number == matches - 1:
                connection.commit()
    if database.engine.dialect.name == "postgresql":  # A real one does this by itself, over the months.
        with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")


def pages(matches: int) -> dict[str, Query]:
    """Name the pages that are timed."""
    return {
        "ratings": AskRanking("fruit"),
        "solo bests": AskRanking("fruit-60"),
        "newest history": AskHistory(),
        "history halfway back": AskHistory(matches // 2),
    }


def seconds_for(database: Database, query: Query) -> float:
    """Time one page, which must have rows."""
    start = perf_counter()
    page = run_job(database, LookUp(0, key_of(REGULAR), query))
    seconds = perf_counter() - start
    assert isinstance(page, Ranking | History) and page.rows
    return seconds


def compare(urls: list[str], large: int) -> None:
    """Read each page from both databases in turn, and print the medians."""
    with closing(Database(urls[0])) as few, closing(Database(urls[1])) as many:
        sizes = {SMALL: few, large: many}
        for matches, database in sizes.items():
            fill(database, matches)
        print(f"| page | ms at {SMALL:,} | ms at {large:,} | ratio |\n|---|---|---|---|")
        for name in pages(SMALL):
            turns = [
                [seconds_for(database, pages(size)[name]) for size, database in sizes.items()]
                for _ in range(READS)
            ]
            small, big = (median(column) * MS for column in zip(*turns, strict=True))
            print(f"| {name} | {small:.2f} | {big:.2f} | {big / small:.2f} |")


def main() -> None:
    """Compare two throwaway databases."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--matches", type=int, default=100_000, metavar="N", help="in the larger (%(default)s)"
    )
    parser.add_argument("--postgres", action="store_true", help="start a PostgreSQL, in place of SQLite")
    options = parser.parse_args()
    with ExitStack() as stack:
        if options.postgres:
            cluster = stack.enter_context(Postgres())
            urls = [cluster.new_database(), cluster.new_database()]
        else:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            urls = [f"{folder}/few.db", f"{folder}/many.db"]
        compare(urls, options.matches)


if __name__ == "__main__":
    main()
