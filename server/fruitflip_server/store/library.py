"""A host's library in the store: their decks and their reports together."""

from sqlalchemy import ColumnElement, Connection, delete, select, update

from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.library_jobs import (
    FoundDeck,
    FoundReport,
    LoadDeck,
    ReadItem,
    ReadLibrary,
    RemoveItem,
    Sweep,
)
from fruitflip_server.store.decks import find_deck, read_playable, remove_decks, sweep_decks
from fruitflip_server.store.expiry import SECONDS_PER_DAY, expiry_for
from fruitflip_server.store.reports import find_report, list_reports
from fruitflip_server.store.schema import decks, reports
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
        for table, own in ((decks, _listed_for(host)), (reports, reports.c.host == host)):
            connection.execute(update(table).where(own, table.c.expires_at < expires_at).values(later))
    newest = (
        select(*decks.c["id", "name", "pairs"]).where(_listed_for(host)).order_by(decks.c.saved_at.desc())
    )
    kept = tuple(KeptDeck(*row) for row in connection.execute(newest.limit(MAX_KEPT_DECKS)))
    found = list(list_reports(connection, host, MAX_REPORT_PAGES * MAX_ITEMS))
    pages = tuple(tuple(found[at : at + MAX_ITEMS]) for at in range(0, len(found), MAX_ITEMS))
    return Library(kept, pages, (), None if expires_at is None else int(expires_at), is_durable=True)


def load_deck(connection: Connection, job: LoadDeck) -> PlayableDeck | Problem:
    """Read a deck for a room. Its id is secret, so whoever has the id may use the deck."""
    return read_playable(connection, job.deck_id) or problem(ErrorCode.NO_SUCH_ITEM)


def read_item(connection: Connection, job: ReadItem) -> FoundDeck | FoundReport | Problem:
    """Read one of a host's own decks or reports."""
    deck = find_deck(connection, _listed_for(job.host) & (decks.c.id == job.item))
    return deck or find_report(connection, job.host, job.item) or problem(ErrorCode.NO_SUCH_ITEM)


def remove_item(connection: Connection, job: RemoveItem) -> bool | Problem:
    """Delete one of a host's own decks or reports."""
    count = remove_decks(connection, _listed_for(job.host) & (decks.c.id == job.item))
    count += connection.execute(
        delete(reports).where(reports.c.host == job.host, reports.c.id == job.item)
    ).rowcount
    return count > 0 or problem(ErrorCode.NO_SUCH_ITEM)


def sweep(connection: Connection, _: Sweep) -> bool:
    """Delete the decks and the reports that have expired."""
    sweep_decks(connection)
    connection.execute(delete(reports).where(reports.c.expires_at <= read_clock(connection)))
    return True
