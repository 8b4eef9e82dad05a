"""The one thread that talks to the database, so that the tick never waits for a disk."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from math import inf
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlalchemy import Connection

from fruitflip_server.core import library_jobs, practice_jobs
from fruitflip_server.core.admin.commands import FindKeys, SaveBans
from fruitflip_server.core.effects import StoreJob
from fruitflip_server.core.persistence.jobs import (
    Checkpoint,
    Lease,
    LoadRatings,
    LoadRivalries,
    LookUp,
    Recovered,
    SaveResult,
)
from fruitflip_server.errors import StartError, StoreError
from fruitflip_server.store import admin, decks, forgetting, library, practices, reports, seats
from fruitflip_server.store.database import Database, driver_message
from fruitflip_server.store.interface import DeletedItems, Store
from fruitflip_server.store.live import read_recovered, save_checkpoint
from fruitflip_server.store.pages import read_page, read_ranking
from fruitflip_server.store.people import read_rivalries
from fruitflip_server.store.ratings import read_ratings
from fruitflip_server.store.results import save_result
from fruitflip_shared.protocol.listings import Ranking

HUNG_SECONDS = 20  # A connection on which one job takes longer is cut, and made again.
WATCH_SECONDS = 1
STEP_SECONDS = 15  # The time allowed for one step of an admin command.
COMPACT_SECONDS = 500  # Less than the time for which the admin command waits.

Handlers = dict[type[StoreJob], Callable[[Connection, Any], object]]  # The function for each kind of job.
HANDLERS: Handlers = {
    SaveResult: save_result,
    Checkpoint: save_checkpoint,
    LookUp: read_page,
    LoadRatings: read_ratings,
    LoadRivalries: read_rivalries,
    FindKeys: lambda connection, job: admin.keys_named(connection, job.name),
    SaveBans: lambda connection, job: admin.write_bans(connection, job.changes),
    library_jobs.LoadDeck: library.load_deck,
    library_jobs.ReadLibrary: library.read_library,
    library_jobs.ReadItem: library.read_item,
    library_jobs.RemoveItem: library.remove_item,
    library_jobs.Sweep: library.sweep,
    library_jobs.SaveReport: reports.save_report,
    library_jobs.SaveDeck: decks.save_deck,
    library_jobs.ListDecks: decks.list_decks,
    library_jobs.DestroyDeck: library.destroy,
    practice_jobs.AddPractice: practices.add_practice,
    practice_jobs.EndPractice: practices.end_practice,
    practice_jobs.FindPractice: practices.find_visit,
    practice_jobs.FindEnded: practices.find_ended,
    practice_jobs.SaveMarks: practices.save_marks,
}

Found = TypeVar("Found")

logger = logging.getLogger(__name__)


@contextmanager
def _failure_logged() -> Iterator[None]:
    """Log any failure in a block, and go on after it."""
    try:
        yield
    except Exception as error:
        logger.error("the store failed: %s", driver_message(error))


def attempt(database: Database, work: Callable[[Connection], Found]) -> Found | None:
    """Do some work in one transaction. A failure is logged, and gives None."""
    with _failure_logged(), database.transaction() as connection:
        return work(connection)
    return None


def run_job(database: Database, job: StoreJob, handlers: Handlers = HANDLERS) -> object:
    """Do one of the core's jobs, and give its answer."""
    return attempt(database, lambda connection: handlers[type(job)](connection, job))


class StoreWorker(Store):
    """The real store: one thread that runs jobs in order. The core bounds how many can be waiting."""

    is_durable = True
    handlers = HANDLERS
    """The function that does each kind of job."""

    def __init__(self, database: Database) -> None:
        """Start the store's thread. It is a daemon, so a database that hangs cannot block the exit."""
        self._database = database  # Used only on the thread, once the server is up.
        # Each piece of work, and the future for its answer.
        self._queue: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._cut_at = inf  # The time after which the current work counts as hung.
        self._failed_at: dict[type[StoreJob], float] = {}  # When a job of each kind last failed.
        threading.Thread(target=self._work, name="store", daemon=True).start()
        if database.is_shared:
            threading.Thread(target=self._watch, name="store watchdog", daemon=True).start()

    def _work(self) -> None:
        """Run the queued work, for ever."""
        while True:
            work, future = self._queue.get()
            if future.set_running_or_notify_cancel():
                self._cut_at = time.monotonic() + HUNG_SECONDS
                future.set_result(work())
                self._cut_at = inf

    def _watch(self) -> None:
        """Cut the connection whenever work has hung on it, for ever."""
        while True:
            time.sleep(WATCH_SECONDS)
            if time.monotonic() > self._cut_at:
                logger.warning("the store has not answered for %d s, so its connection is cut", HUNG_SECONDS)
                self._database.interrupt()

    def _queue_work(self, work: Callable[[], Found]) -> asyncio.Future[Found]:
        """Queue work that raises nothing."""
        future: Future[Found] = Future()
        self._queue.put((work, future))
        return asyncio.wrap_future(future)

    def submit(self, job: StoreJob, answered: Callable[[StoreJob, object], None]) -> None:
        """Queue a job. Its answer is given on the event loop."""
        future = self._queue_work(partial(self._run_job, job, time.monotonic()))
        future.add_done_callback(lambda done: answered(job, done.result()))

    def _run_job(self, job: StoreJob, submitted_at: float) -> object:
        """Do a job, unless a job of the same kind has failed while this job was in the queue.

        Otherwise many slow failures in a row would keep the checkpoints waiting.
        """
        if submitted_at < self._failed_at.get(type(job), -inf):
            return None
        if (answer := run_job(self._database, job, self.handlers)) is None:
            self._failed_at[type(job)] = time.monotonic()
        return answer

    async def _run(self, work: Callable[[Connection], Found]) -> Found | None:
        """Queue work that is not one of the core's jobs. Give what it found, or None if it failed."""
        return await self._queue_work(partial(attempt, self._database, work))

    async def load(self, lease: Lease) -> tuple[list[Recovered], dict[bytes, str]]:
        """Read the open rooms and the bans."""
        recovered = await self._read_open_rooms(lease)
        bans = await self._run(admin.read_bans)
        if recovered is None or bans is None:
            raise StartError("The database cannot be read. See the line above, and mend or restore it.")
        return recovered, bans

    async def _read_open_rooms(self, lease: Lease) -> list[Recovered] | None:
        """Read the rooms and parties that were open when this server last stopped."""
        return await self._run(read_recovered)

    async def rankings(self, boards: Sequence[str]) -> list[Ranking] | None:
        """Read the top of some leaderboards."""
        return await self._run(lambda connection: [read_ranking(connection, None, board) for board in boards])

    async def back_up(self, target: Path) -> bool:
        """Copy a SQLite database, on another thread so that matches go on being stored."""
        if self._database.file is not None:
            await asyncio.to_thread(admin.back_up, self._database.file, target)
        return self._database.file is not None

    async def _step(self, work: Callable[[Connection], Found]) -> Found:
        """Do one step of an admin command, or raise StoreError or TimeoutError."""
        if (found := await asyncio.wait_for(self._run(work), STEP_SECONDS)) is None:
            raise StoreError
        return found

    async def _in_batches(self, work: Callable[..., forgetting.Progress]) -> int:
        """Run a step on one batch of matches after another, and count the matches that it changes."""
        last: int | None = 0
        total = 0
        while last is not None:
            last, changed = await self._step(partial(work, after=last))
            total += changed
        return total

    async def names_by_match(self, name: str) -> dict[str, set[str]]:
        """Give the names under which the people with a name played each of their matches at parties."""
        return await self._step(partial(reports.names_by_match, name=name))

    async def forget_in_reports(self, name: str, keys: set[bytes]) -> int:
        """Take a player out of every report, and count the reports that have changed."""
        links = await self._step(partial(practices.forget_pupils, keys=keys))
        return links + await self._step(partial(reports.forget_in_reports, name=name, keys=keys))

    async def delete_libraries(self, keys: set[bytes]) -> DeletedItems:
        """Delete the decks, reports and practice links that belong to some keys."""
        return await self._step(partial(library.delete_libraries, keys=keys))

    async def find_keys(self, name: str, names_by_match: dict[str, set[str]]) -> set[bytes]:
        """Find the people who are stored under a name, or played some matches under the names given."""
        named = await self._step(partial(forgetting.find_keys, name=name))
        named |= await self._step(partial(practices.pupils_named, name=name))
        return named | await self._step(partial(seats.find_seated, names_by_match=names_by_match))

    async def find_seats(self, keys: set[bytes]) -> set[tuple[str, int]]:
        """Give each seat that some people have had."""
        return await self._step(partial(seats.find_seats, keys=keys))

    async def forget(self, name: str, keys: set[bytes]) -> tuple[int, list[str]]:
        """Delete a name. Matches are renamed first, so that a second try can still find their players."""
        changed = await self._in_batches(partial(forgetting.rename_batch, name=name, keys=keys))
        return changed, await self._step(partial(forgetting.delete_people, name=name, keys=keys))

    async def prune(self, days: int) -> int:
        """Delete the old replays, and count them."""
        return await self._in_batches(partial(forgetting.prune_batch, days=days))

    async def compact(self) -> None:
        """Rewrite a SQLite file, while other work waits. PostgreSQL does this by itself."""
        if self._database.is_shared:
            return
        if not await asyncio.wait_for(self._queue_work(self._try_to_compact), COMPACT_SECONDS):
            raise StoreError

    def _try_to_compact(self) -> bool:
        """Compact the file, and tell whether that worked. A failure is logged."""
        with _failure_logged():
            self._database.compact()
            return True
        return False

    async def catch_up(self) -> None:
        """Wait until all the work so far has been answered."""
        await self._queue_work(lambda: None)

    async def close(self) -> None:
        """Finish the work that is queued, and close the database."""
        await self._queue_work(self._database.close)
