"""The one thread that talks to the database, so that the tick never waits for a disk."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlalchemy import Connection

from fruitflip_server.core.jobs import Answer, Checkpoint, CheckpointResult, Job, Locate, SaveResult
from fruitflip_server.store.checkpoints import save_checkpoint
from fruitflip_server.store.database import Database, drivers_words
from fruitflip_server.store.leases import locate
from fruitflip_server.store.pages import read_page
from fruitflip_server.store.results import save_result

LOCATE_SECONDS = 1

Found = TypeVar("Found")

logger = logging.getLogger(__name__)


def attempt(database: Database, work: Callable[[Connection], Found]) -> Found | None:
    """Do something in one transaction. A failure is logged, and gives None."""
    try:
        with database.transaction() as connection:
            return work(connection)
    except Exception as error:
        logger.error("the store failed: %s", drivers_words(error))
        return None


def run_job(database: Database, job: Job) -> Answer:
    """Do one of the core's jobs."""
    answer = attempt(database, partial(_do, job))
    for survivor in answer.survivors if isinstance(answer, CheckpointResult) else ():
        with suppress(Exception):  # The core will meet the same fault, and deal with it.
            _ = survivor.match
    return answer


def _do(job: Job, connection: Connection) -> Answer:
    """Do it, in a transaction that has begun."""
    if isinstance(job, SaveResult):
        return save_result(connection, job)
    if isinstance(job, Checkpoint):
        return save_checkpoint(connection, job)
    if isinstance(job, Locate):
        return locate(connection, job)
    return read_page(connection, job.key, job.query)


class StoreWorker:
    """Does work in the order given. The core bounds how much can be waiting."""

    def __init__(self, database: Database) -> None:
        """Start the thread: a daemon, so that a database that hangs cannot keep the server from ending."""
        self.database = database  # Used only on the thread, once the server is up.
        # Work, and its answer.
        self._queue: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        threading.Thread(target=self._work, name="store", daemon=True).start()

    def _work(self) -> None:
        """Be the thread."""
        while True:
            work, future = self._queue.get()
            if future.set_running_or_notify_cancel():
                future.set_result(work())

    def _hand_over(self, work: Callable[[], Found]) -> asyncio.Future[Found]:
        """Queue work that raises nothing."""
        future: Future[Found] = Future()
        self._queue.put((work, future))
        return asyncio.wrap_future(future)

    def submit(self, job: Job, answered: Callable[[Job, Answer], None]) -> None:
        """Queue a job. Its answer is given on the event loop."""
        future = self._hand_over(partial(self._carry_out, job, time.monotonic()))
        future.add_done_callback(lambda done: answered(job, done.result()))

    def _carry_out(self, job: Job, submitted_at: float) -> Answer:
        """Do a job. A Locate that has waited long fails unasked, lest a rush of them cost the lease."""
        is_late = isinstance(job, Locate) and time.monotonic() - submitted_at > LOCATE_SECONDS
        return None if is_late else run_job(self.database, job)

    async def run(self, work: Callable[[Connection], Found]) -> Found | None:
        """Do other work in its turn, and give what it found, or None if it failed."""
        return await self._hand_over(partial(attempt, self.database, work))

    async def catch_up(self) -> None:
        """Wait until all the work so far has been answered."""
        await self._hand_over(lambda: None)

    async def close(self) -> None:
        """Finish the work that is queued, and close the database."""
        await self._hand_over(self.database.close)
