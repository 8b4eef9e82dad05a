"""With ten times the players, party, history and deck, do time and memory grow no faster than the job?

Both sizes take turns in this process, by CPU time, so a busy machine hardly changes the ratios.
"""

import argparse
import gc
import os
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from time import process_time

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The core's jobs live with the tests.

from openpyxl import Workbook
from PIL import Image
from store import REGULAR, fill

from fruitflip_decks.loading import load_deck
from fruitflip_decks.sharing import to_share
from fruitflip_server.core.persistence.jobs import LookUp
from fruitflip_server.store import forgetting
from fruitflip_server.store.database import Database
from fruitflip_server.store.worker import run_job
from fruitflip_shared.game.settings import MAX_CARDS
from fruitflip_shared.game.ticks import MS_PER_SECOND
from fruitflip_shared.protocol.client_messages import AskHistory, AskRanking
from tests.server.jobs import JOBS
from tests.server.results import key_of

FACTOR = 10
MAX_RATIO = 12.5  # The factor, and a quarter for the processor's caches.
KIB = 1024
PAGE_READS = 50
NOISE_SIZE = (12, 16)
PHOTO_SIZE = (600, 800)
LIST_FORMS = {  # The top of each kind of text file, and the form of its rows.
    "list.csv": ("", '{},{},"{}"\n'),
    "typed.txt": ("", "- {} = {}\n"),
    "anki.txt": ("#html:true\n", "<b>{}</b>\t{}\t{}\n"),
    "table.md": ("|A|B|C|\n|-|-|-|\n", "|**{}**|{}|{}|\n"),
}

Work = Callable[[], object]


@cache
def history(folder: Path, matches: int) -> Database:
    """Give a database with so many matches."""
    database = Database(str(folder / f"{matches}.db"))
    fill(database, matches)
    return database


def read_pages(folder: Path, matches: int) -> Work:
    """Prepare to read a leaderboard and a history."""
    database, queries = history(folder, matches), [AskHistory(), AskRanking("fruit")] * PAGE_READS
    return lambda: all(run_job(database, LookUp(0, key_of(REGULAR), query)) for query in queries)


def forget(folder: Path, matches: int) -> Work:
    """Prepare to take a name out of a tenth of the matches, and to undo that."""
    database = history(folder, matches)

    def work() -> None:
        """Do it in one transaction, which is not committed."""
        with database.engine.connect() as connection:
            keys, last = forgetting.find_keys(connection, REGULAR), 0
            while (found := forgetting.rename_batch(connection, last, REGULAR, keys).last) is not None:
                last = found
            forgetting.delete_people(connection, REGULAR, keys)

    return work


def share_pictures(folder: Path, pictures: int) -> Work:
    """Prepare to load a folder of pictures, as --deck does."""
    (deck := folder / f"deck of {pictures}").mkdir()
    for number in range(pictures):
        noise = Image.frombytes("L", NOISE_SIZE, os.urandom(NOISE_SIZE[0] * NOISE_SIZE[1]))
        noise.resize(PHOTO_SIZE).convert("RGB").save(deck / f"{number}.jpg")
    return lambda: to_share(load_deck(deck))


def read_list(folder: Path, name: str, pairs: int) -> Work:
    """Prepare to read a list with synonyms and an extra column, and to choose a board from it."""
    rows = [(f"{number} x 2", f"{number // 2} twos", f"An example of {number}.") for number in range(pairs)]
    path = folder / f"{pairs} {name}"
    if path.suffix == ".xlsx":
        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        book.save(path)
    else:
        top, form = LIST_FORMS[name]
        path.write_text(top + "".join(form.format(*row) for row in rows), "utf-8")
    return lambda: load_deck(path).pairs_for("match", MAX_CARDS)


def cpu_ms(work: Work, times: int = 1) -> float:
    """Give the mean time of some work."""
    gc.collect()
    began = process_time()
    for _ in range(times):
        work()
    return (process_time() - began) * MS_PER_SECOND / times


def peak_kib(work: Work) -> float:
    """Give the most of Python's memory that some work holds."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / KIB


def compare(name: str, small: Work, large: Work, rounds: int) -> bool:
    """Print one row, from the least time that each size took, and tell whether it is within the target."""
    turns = [(cpu_ms(small, FACTOR), cpu_ms(large)) for _ in range(rounds)]  # Equally long, and so as noisy.
    figures = [tuple(map(min, zip(*turns, strict=True))), (peak_kib(small), peak_kib(large))]
    cells = (f"{usual:.0f} | {more:.0f} | {more / usual:.1f}" for usual, more in figures)
    print(f"| {name} | {' | '.join(cells)} |", flush=True)
    return all(more <= MAX_RATIO * usual for usual, more in figures)


def main() -> None:
    """Compare each job at its usual size and at ten times that, and fail if one grows faster."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", metavar="WORDS", help="run the jobs with these in their title")
    options = parser.parse_args()
    print("| job, and its usual size | CPU ms | at ten times | ratio | KiB | at ten times | ratio |")
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as name:
        jobs = JOBS | {
            "matches behind the pages that are read": (partial(read_pages, Path(name)), 300),
            "matches that a player is forgotten from": (partial(forget, Path(name)), 300),
            "pictures in a deck": (partial(share_pictures, Path(name)), 10),
        }
        for file in (*LIST_FORMS, "list.xlsx"):
            jobs[f"pairs in {file}"] = (partial(read_list, Path(name), file), 200)
        results = [
            compare(f"{size} {title}", job(size), job(FACTOR * size), options.rounds)
            for title, (job, size) in jobs.items()
            if options.only in title
        ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
