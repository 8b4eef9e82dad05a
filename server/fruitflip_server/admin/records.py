"""The admin commands that work on the whole database, and so take time, such as backup and forget."""

import asyncio
import time
from pathlib import Path

from fruitflip_server.admin.token import Reply
from fruitflip_server.admin.window_files import WindowFiles
from fruitflip_server.core.library_jobs import DestroyDeck, ListDecks
from fruitflip_server.errors import StoreError
from fruitflip_server.net.gateway import Gateway
from fruitflip_server.store.interface import Store
from fruitflip_shared.system.files import cause

SETTLE_SECONDS = 10
POLL_SECONDS = 0.05
LEFT_ALONE = "Profiles, backups, and files that someone saved or exported are left as they are."
HOST_TAG_LETTERS = 8
MEND_FILES = "Put that right or delete the file, and run this again."


class RecordCommands:
    """Carries out the commands. Each may raise StoreError, and can then be run again."""

    def __init__(self, gateway: Gateway, store: Store) -> None:
        """Keep the gateway and the store."""
        self._gateway = gateway  # Leads to the core.
        self._store = store  # The database.

    async def back_up(self, target: str) -> Reply:
        """Copy the database to a new file."""
        try:
            if await self._store.back_up(Path(target)):
                return Reply(True, [f"Backed up to {target}."])
        except OSError as error:
            return Reply(
                False, [f"The backup cannot be written to {target}: {cause(error)}. Name a new file."]
            )
        return Reply(False, ["This server has no SQLite file to copy. For PostgreSQL, use pg_dump."])

    async def prune(self, days: str) -> Reply:
        """Delete the replays that are older than a number of days."""
        count = await self._store.prune(int(days))
        await self._store.compact()
        return Reply(True, [f"Deleted {_counted(count, 'replay')}. The results are kept."])

    async def list_decks(self, _: str) -> Reply:
        """List the uploaded decks: id, name, pairs, bytes, day and the start of the uploader's key."""
        decks = await asyncio.wait_for(self._store.ask(ListDecks()), SETTLE_SECONDS)
        if not isinstance(decks, list):
            raise StoreError
        rows = (
            (
                deck.deck_id,
                deck.name,
                deck.pairs,
                deck.size,
                time.strftime("%Y-%m-%d", time.localtime(deck.saved_at)),
                deck.host.hex()[:HOST_TAG_LETTERS],
            )
            for deck in decks
        )
        return Reply(True, ["\t".join(map(str, row)) for row in rows])

    async def delete_deck(self, deck_id: str) -> Reply:
        """Delete an uploaded deck, and take it out of this server's rooms."""
        was_stored = await asyncio.wait_for(self._store.ask(DestroyDeck(deck_id)), SETTLE_SECONDS)
        if was_stored is None:
            raise StoreError
        was_in_use = self._gateway.drop_deck(deck_id)
        if not (was_stored or was_in_use):
            return Reply(False, [f"There is no deck {deck_id}. See `fruitflip-server admin decks`."])
        await self._store.compact()
        return Reply(True, [f"Deleted the deck {deck_id}."])

    async def forget(self, name: str, takes_all: bool = False) -> Reply:
        """Remove a name and its player's records. If several players have the name, `takes_all` is needed."""
        files = await asyncio.to_thread(WindowFiles, name, await self._store.names_by_match(name))
        keys = await self._store.find_keys(name, files.names_by_match)
        keys |= self._gateway.server.forgetter.keys_named(name)
        if len(keys) > 1 and not takes_all:
            return Reply(False, [f"{len(keys)} players are known as {name}. To forget them all, add --all."])
        await self._forget_in_core(name, keys)
        await asyncio.to_thread(files.forget, await self._store.find_seats(keys))
        deleted = await self._delete_libraries(keys)
        reports = await self._store.forget_in_reports(name, keys)
        changed, holders = await self._store.forget(name, keys)
        await self._store.compact()
        if holders:
            where = ", ".join(url or "this server" for url in holders)
            return Reply(
                False, [*deleted, f"{name} is still in a room or the lobby of {where}. Run this again there."]
            )
        if files.failures:
            return Reply(False, [*deleted, *files.failures, MEND_FILES])
        if not (keys or changed or reports or files.changed):
            return Reply(False, [f"Nobody called {name} is known here. Check the spelling."])
        return Reply(True, [f"Forgot {name}.", *deleted, LEFT_ALONE])

    async def _delete_libraries(self, keys: set[bytes]) -> list[str]:
        """Delete what some players have stored as hosts. If there was anything, give a line that says so."""
        deck_ids, reports, links = await self._store.delete_libraries(keys)
        for deck_id in deck_ids:
            self._gateway.drop_deck(deck_id)
        counts = {"uploaded deck": len(deck_ids), "report": reports, "practice link": links}
        items = ", ".join(_counted(count, noun) for noun, count in counts.items() if count)
        return [f"Deleted their {items}."] if items else []

    async def _forget_in_core(self, name: str, keys: set[bytes]) -> None:
        """Have the core forget a name, and wait until the store has the core's last write with that name."""
        self._check_results_are_saved()
        self._gateway.forget(name, keys)
        async with asyncio.timeout(SETTLE_SECONDS):
            while not self._gateway.server.forgetter.is_settled():
                await asyncio.sleep(POLL_SECONDS)
            await self._store.catch_up()
        self._check_results_are_saved()

    def _check_results_are_saved(self) -> None:
        """Refuse while a result or a report waits to be tried again, which could bring the name back."""
        if (
            self._gateway.server.persistence.results.delayed
            or self._gateway.server.persistence.reports.failed
        ):
            raise StoreError


def _counted(count: int, noun: str) -> str:
    """Give words such as "1 report" or "2 reports"."""
    return f"{count} {noun}{'s' * (count != 1)}"
