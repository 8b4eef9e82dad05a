"""The store of a server that has no database. It keeps decks and reports, but only in memory."""

import asyncio
from collections.abc import Callable
from functools import partial

from fruitflip_server.core.effects import StoreJob
from fruitflip_server.core.library_jobs import LibraryJob
from fruitflip_server.store.interface import DeletedItems, Store
from fruitflip_shared.system.child_process import NO_DATABASE


class MemoryStore(Store):
    """A store with no results. Its database is made when first needed, since that is slow."""

    def __init__(self) -> None:
        """Create a store that has no database yet."""
        self._opening: asyncio.Task[Store] | None = None  # Gives the store for decks and reports.

    def submit(self, job: StoreJob, answered: Callable[[StoreJob, object], None]) -> None:
        """Queue a job. Any job that is not about decks or reports fails."""
        if isinstance(job, LibraryJob):
            self._opening = self._opening or asyncio.create_task(asyncio.to_thread(_open))
            self._opening.add_done_callback(partial(_submit_to, job, answered))
        else:
            super().submit(job, answered)

    async def names_by_match(self, name: str) -> dict[str, set[str]]:
        """Give the names under which the people with a name played each of their matches at parties."""
        return await (await self._library()).names_by_match(name)

    async def forget_in_reports(self, name: str, keys: set[bytes]) -> int:
        """Take a player out of every report, and count the reports that have changed."""
        return await (await self._library()).forget_in_reports(name, keys)

    async def delete_libraries(self, keys: set[bytes]) -> DeletedItems:
        """Delete the decks and reports that belong to some keys."""
        return await (await self._library()).delete_libraries(keys)

    async def _library(self) -> Store:
        """Give the store for decks and reports, or an empty store if nothing has been stored yet."""
        return Store() if self._opening is None else await self._opening


def _open() -> Store:
    """Make a database in memory, and its thread."""
    from fruitflip_server.store.database import Database
    from fruitflip_server.store.worker import StoreWorker

    return StoreWorker(Database(NO_DATABASE))


def _submit_to(
    job: StoreJob, answered: Callable[[StoreJob, object], None], opened: asyncio.Task[Store]
) -> None:
    """Pass a job on, now that the database is there."""
    if not opened.cancelled():
        opened.result().submit(job, answered)
