"""What the rest of the server may ask of a store.

This module imports no database library, since such libraries are slow to load.
"""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from fruitflip_server.core.effects import StoreJob
from fruitflip_server.core.persistence.jobs import Lease, Recovered
from fruitflip_shared.protocol.listings import Ranking


class DeletedItems(NamedTuple):
    """What was in some hosts' libraries."""

    deck_ids: Sequence[str] = ()
    """The ids of the decks."""
    reports: int = 0
    """How many reports there were."""
    links: int = 0
    """How many practice links there were."""


class Store:
    """The base of the stores, which keeps nothing. `StoreWorker` is the real store."""

    is_durable = False
    """Whether the store keeps anything after the server has stopped."""
    is_shared = False
    """Whether other servers may use the store too."""

    def submit(self, job: StoreJob, answered: Callable[[StoreJob, object], None]) -> None:
        """Queue one of the core's jobs. Its answer is given on the event loop, and is None for a failure."""
        asyncio.get_running_loop().call_soon(answered, job, None)

    async def ask(self, job: StoreJob) -> object:
        """Do a job, and wait for its answer."""
        answer = asyncio.Future[object]()
        self.submit(job, lambda _, found: answer.set_result(found))
        return await asyncio.shield(answer)

    async def load(self, lease: Lease) -> tuple[list[Recovered], dict[bytes, str]]:
        """Give the rooms that were open when the server last stopped, and the bans."""
        return [], {}

    async def rankings(self, boards: Sequence[str]) -> list[Ranking] | None:
        """Give the top of some leaderboards, or None if they cannot be read."""
        return None

    async def back_up(self, target: Path) -> bool:
        """Copy the database to a new file, and tell whether this kind of database can be copied.

        May raise OSError.
        """
        return False

    async def names_by_match(self, name: str) -> dict[str, set[str]]:
        """Give the names under which the people with a name played each of their matches at parties.

        This method and the next seven may raise StoreError.
        """
        return {}

    async def forget_in_reports(self, name: str, keys: set[bytes]) -> int:
        """Take a player out of every report, and count the reports that have changed."""
        return 0

    async def delete_libraries(self, keys: set[bytes]) -> DeletedItems:
        """Delete the decks, reports and practice links that belong to some keys."""
        return DeletedItems()

    async def find_keys(self, name: str, names_by_match: dict[str, set[str]]) -> set[bytes]:
        """Find the people who are stored under a name, or played a match under a name given for it."""
        return set()

    async def find_seats(self, keys: set[bytes]) -> set[tuple[str, int]]:
        """Give each seat that some people have had, as a match's id and a seat's number."""
        return set()

    async def forget(self, name: str, keys: set[bytes]) -> tuple[int, list[str]]:
        """Delete a name and some keys' records. Give the count of matches changed, and who still has it."""
        return 0, []

    async def prune(self, days: int) -> int:
        """Delete the replays that are older than a number of days, and count them."""
        return 0

    async def compact(self) -> None:
        """Remove all traces of deleted data from a SQLite database's files."""

    async def catch_up(self) -> None:
        """Wait until all the jobs so far have been answered."""

    async def close(self) -> None:
        """Finish the jobs that are queued, and close the database."""
