"""The one thread that talks to the database, so that the tick never waits for a disk."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from fruitflip_server.core.jobs import Answer, Job, SaveResult
from fruitflip_server.store.database import Database, cause
from fruitflip_server.store.pages import read_page
from fruitflip_server.store.results import save_result

logger = logging.getLogger(__name__)


def carry_out(database: Database, job: Job) -> Answer:
    """Do one job in one transaction. A failure is logged, and answered with None."""
    try:
        with database.engine.begin() as connection:
            if isinstance(job, SaveResult):
                return save_result(connection, job)
            return read_page(connection, job.key, job.query)
    except Exception as error:
        logger.error("the store failed: %s", cause(error))
        return None


class Clerk:
    """Does jobs in the order given. The core bounds how many can be waiting."""

    def __init__(self, database: Database) -> None:
        """Start idle."""
        self._database = database  # Used only on the thread.
        self._thread = ThreadPoolExecutor(1, "store")  # Has the queue.

    def submit(self, job: Job, answered: Callable[[Job, Answer], None]) -> None:
        """Queue a job. Its answer is given on the event loop."""
        future = asyncio.get_running_loop().run_in_executor(self._thread, carry_out, self._database, job)
        future.add_done_callback(lambda done: answered(job, done.result()))

    async def close(self) -> None:
        """Finish the jobs that are queued, and close the database."""
        await asyncio.get_running_loop().run_in_executor(self._thread, self._database.close)
        self._thread.shutdown()
