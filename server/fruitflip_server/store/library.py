"""A host's library in the store: their decks, reports and practice links together."""

from collections.abc import Set

from sqlalchemy import ColumnElement, Connection, delete, select, update

from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.library_jobs import (
    DestroyDeck,
    FoundDeck,
    FoundPractice,
    FoundReport,
    LoadDeck,
    ReadItem,
    ReadLibrary,
    RemoveItem,
    Sweep,
)
from fruitflip_server.store.decks import destroy_decks, find_deck, read_playable, remove_decks, sweep_decks
from fruitflip_server.store.expiry import SECONDS_PER_DAY, expiry_for
from fruitflip_server.store.interface import DeletedItems
from fruitflip_server.store.practices import find_practice, list_practices, own_practice, remove_practices
from fruitflip_server.store.reports import find_report, list_reports
from fruitflip_server.store.schema import decks, practices, reports
from fruitflip_server.store.statements import read_clock
from fruitflip_shared.errors import ErrorCode, Problem, problem
from fruitflip_shared.protocol.constants import MAX_ITEMS
from fruitflip_shared.protocol.library import MAX_KEPT_DECKS, MAX_REPORT_PAGES, KeptDeck, Library


def _listed_for(host: bytes) -> ColumnElement[bool]:
    """Choose the decks in a host's library."""
    return (decks.c.host == host) & decks.c.is_listed


def read_library(connection: Connection, job: ReadLibrary) -> Library:
    """List a host's decks and reports. They then expire no sooner than the time that is given."""
    host, expires_at = job.host.key, expiry_for(job.host, read_clock(connection))
    if expires_at is not None:  # A spare day saves writing the rows at every visit.
        later = {"expires_at": expires_at + SECONDS_PER_DAY}
        owned = {
            decks: _listed_for(host),
            reports: reports.c.host == host,
            practices: practices.c.host == host,
        }
        for table, own in owned.items():
            connection.execute(update(table).where(own, table.c.expires_at < expires_at).values(later))
    newest = (
        select(*decks.c["id", "name", "pairs"]).where(_listed_for(host)).order_by(decks.c.saved_at.desc())
    )
    kept = tuple(KeptDeck(*row) for row in connection.execute(newest.limit(MAX_KEPT_DECKS)))
    found = list(list_reports(connection, host, MAX_REPORT_PAGES * MAX_ITEMS))
    pages = tuple(tuple(found[at : at + MAX_ITEMS]) for at in range(0, len(found), MAX_ITEMS))
    links = tuple(list_practices(connection, host))
    return Library(kept, pages, (), None if expires_at is None else int(expires_at), True, links)


def load_deck(connection: Connection, job: LoadDeck) -> PlayableDeck | Problem:
    """Read a deck for a room. Its id is secret, so whoever has the id may use the deck."""
    return read_playable(connection, job.deck_id) or problem(ErrorCode.NO_SUCH_ITEM)


def read_item(connection: Connection, job: ReadItem) -> FoundDeck | FoundReport | FoundPractice | Problem:
    """Read one of a host's own decks, reports or practice links."""
    deck = find_deck(connection, _listed_for(job.host) & (decks.c.id == job.item))
    found = (
        deck or find_report(connection, job.host, job.item) or find_practice(connection, job.host, job.item)
    )
    return found or problem(ErrorCode.NO_SUCH_ITEM)


def remove_item(connection: Connection, job: RemoveItem) -> bool | Problem:
    """Delete one of a host's own decks, reports or practice links."""
    count = remove_decks(connection, _listed_for(job.host) & (decks.c.id == job.item))
    count += connection.execute(
        delete(reports).where(reports.c.host == job.host, reports.c.id == job.item)
    ).rowcount
    count += remove_practices(connection, own_practice(job.host, job.item))
    return count > 0 or problem(ErrorCode.NO_SUCH_ITEM)


def sweep(connection: Connection, _: Sweep) -> bool:
    """Delete whatever has expired."""
    remove_practices(connection, practices.c.expires_at <= read_clock(connection))
    sweep_decks(connection)
    connection.execute(delete(reports).where(reports.c.expires_at <= read_clock(connection)))
    return True


def destroy(connection: Connection, job: DestroyDeck) -> bool:
    """Delete anyone's deck with its practice links, and tell whether there was such a deck."""
    remove_practices(connection, practices.c.deck == job.deck_id)
    return bool(destroy_decks(connection, decks.c.id == job.deck_id))


def delete_libraries(connection: Connection, keys: Set[bytes]) -> DeletedItems:
    """Delete every deck, report and practice link of some hosts. A deck goes even if it is in use."""
    links = remove_practices(connection, practices.c.host.in_(keys))
    report_count = connection.execute(delete(reports).where(reports.c.host.in_(keys))).rowcount
    return DeletedItems(destroy_decks(connection, decks.c.host.in_(keys)), report_count, links)
