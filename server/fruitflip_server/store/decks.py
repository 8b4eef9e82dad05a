"""Uploaded decks. Pictures are stored by their hash, and deleted when no deck has them."""

import secrets
from collections.abc import Collection

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_server.core.deck import Board, PlayableDeck
from fruitflip_server.core.library_jobs import DeckSummary, FoundDeck, ListDecks, SaveDeck
from fruitflip_server.core.persistence.lessons import board_of, board_record
from fruitflip_server.core.persistence.records import DeckRecord
from fruitflip_server.store.expiry import expiry_for
from fruitflip_server.store.schema import deck_pictures, decks, pictures, places, practices
from fruitflip_server.store.statements import insert_new, read_clock
from fruitflip_shared.errors import ErrorCode, Problem, problem
from fruitflip_shared.protocol.deck_messages import pictures_in
from fruitflip_shared.protocol.library import ITEM_ID_BYTES, MAX_KEPT_DECKS, MEGABYTE
from fruitflip_shared.record import pack

MAX_HOST_MEGABYTES = 100
MAX_SERVER_MEGABYTES = 1000
# An unlisted deck is kept this long after its last use, since a live match may still have its cards.
UNLISTED_SECONDS = 60 * 60

IS_IN_USE = decks.c.id.in_(
    select(places.c.deck).where(places.c.deck.is_not(None)).union(select(practices.c.deck))
)


def save_deck(connection: Connection, job: SaveDeck) -> str | Problem:
    """Store a deck, and give its id. If the host has the same name and pairs already, give that deck's id."""
    record = pack(DeckRecord(board_record(job.deck.pairs), job.deck.languages))
    deck_id = _same_deck(connection, job)
    if deck_id is None:
        if why := _refusal(connection, job):
            return why
        deck_id = _insert(connection, job, record)
    else:
        _renew(connection, job, deck_id, record)
    if job.replaces not in (None, deck_id):
        remove_decks(connection, (decks.c.host == job.host.key) & (decks.c.id == job.replaces))
    return str(deck_id)


def _same_deck(connection: Connection, job: SaveDeck) -> str | None:
    """Find the host's listed deck that has a deck's name and pairs, whatever its languages."""
    is_alike = (decks.c.host == job.host.key) & (decks.c.name == job.name) & (decks.c.size == job.deck.size)
    alike = connection.scalars(select(decks.c.id).where(is_alike, decks.c.is_listed)).all()
    return next((deck_id for deck_id in alike if read_pairs(connection, deck_id) == job.deck.pairs), None)


def _renew(connection: Connection, job: SaveDeck, deck_id: str, record: bytes) -> None:
    """Give a deck that is saved again its latest languages, and keep it for longer."""
    same = update(decks).where(decks.c.id == deck_id)
    connection.execute(same.where(decks.c.record != record).values(record=record))
    if (expires_at := expiry_for(job.host, read_clock(connection))) is not None:
        connection.execute(same.where(decks.c.expires_at < expires_at).values(expires_at=expires_at))


def _refusal(connection: Connection, job: SaveDeck) -> Problem | None:
    """Say why there is no space for another deck, if there is none. A replaced deck makes space."""
    size = func.coalesce(func.sum(decks.c.size), 0)
    others = (decks.c.id != (job.replaces or "")) | (decks.c.host != job.host.key) | ~decks.c.is_listed
    own = select(size, func.count().filter(decks.c.is_listed)).where(decks.c.host == job.host.key, others)
    own_size, listed = connection.execute(own).one()
    if own_size + job.deck.size > MAX_HOST_MEGABYTES * MEGABYTE or listed + job.is_listed > MAX_KEPT_DECKS:
        return problem(ErrorCode.LIBRARY_FULL, MAX_KEPT_DECKS, MAX_HOST_MEGABYTES)
    total = connection.execute(select(size).where(others)).scalar_one() + job.deck.size
    return problem(ErrorCode.NO_SPACE_FOR_DECKS) if total > MAX_SERVER_MEGABYTES * MEGABYTE else None


def _insert(connection: Connection, job: SaveDeck, record: bytes) -> str:
    """Write a new deck and its pictures, and give its id."""
    deck_id, now, deck = secrets.token_hex(ITEM_ID_BYTES), read_clock(connection), job.deck
    expires_at = expiry_for(job.host, now) if job.is_listed else now + UNLISTED_SECONDS
    about = {"name": job.name, "is_listed": job.is_listed, "pairs": len(deck.pairs), "size": deck.size}
    connection.execute(
        insert(decks).values(
            id=deck_id, host=job.host.key, saved_at=now, expires_at=expires_at, record=record, **about
        )
    )
    if names := sorted(deck.pictures):
        insert_new(connection, pictures, [{"id": name, "data": deck.pictures[name]} for name in names])
        connection.execute(insert(deck_pictures), [{"deck": deck_id, "picture": name} for name in names])
    return deck_id


def find_deck(connection: Connection, chosen: ColumnElement[bool]) -> FoundDeck | None:
    """Read a deck with its pictures, if there is such a deck."""
    row = connection.execute(select(decks.c.name, decks.c.record).where(chosen)).first()
    if row is None:
        return None
    record = msgspec.msgpack.decode(row.record, type=DeckRecord)
    pairs = board_of(record.pairs)
    deck = SharedDeck(pairs, read_pictures(connection, pictures_in(pairs)), record.languages)
    return FoundDeck(row.name, deck)


def read_pairs(connection: Connection, deck_id: str) -> Board:
    """Read a deck's pairs, without their pictures."""
    record = connection.execute(select(decks.c.record).where(decks.c.id == deck_id)).scalar_one()
    return board_of(msgspec.msgpack.decode(record, type=DeckRecord).pairs)


def read_playable(connection: Connection, deck_id: str) -> PlayableDeck | None:
    """Read a deck, and prepare it for matches."""
    found = find_deck(connection, decks.c.id == deck_id)
    return found and PlayableDeck(found.deck, deck_id, found.name)


def read_pictures(connection: Connection, ids: Collection[str]) -> dict[str, bytes]:
    """Read those of some pictures that are stored."""
    rows = connection.execute(select(pictures).where(pictures.c.id.in_(ids))) if ids else ()
    return {row.id: row.data for row in rows}


def remove_decks(connection: Connection, chosen: ColumnElement[bool]) -> int:
    """Delete some decks, and count them. A deck that is in use leaves its library now, and goes later."""
    later = {"is_listed": False, "expires_at": read_clock(connection) + UNLISTED_SECONDS}
    in_use = connection.execute(update(decks).where(chosen, IS_IN_USE).values(later)).rowcount
    return in_use + len(destroy_decks(connection, chosen & ~IS_IN_USE))


def destroy_decks(connection: Connection, chosen: ColumnElement[bool]) -> list[str]:
    """Delete some decks, even if they are in use, with the pictures that only they have. Give their ids."""
    connection.execute(
        delete(deck_pictures).where(deck_pictures.c.deck.in_(select(decks.c.id).where(chosen)))
    )
    deck_ids = list(connection.scalars(delete(decks).where(chosen).returning(decks.c.id)))
    if deck_ids:
        connection.execute(delete(pictures).where(pictures.c.id.not_in(select(deck_pictures.c.picture))))
    return deck_ids


def sweep_decks(connection: Connection) -> None:
    """Delete the decks that have expired. A deck that is in use is kept for a while longer."""
    now = read_clock(connection)
    soon = now + UNLISTED_SECONDS
    connection.execute(update(decks).where(IS_IN_USE, decks.c.expires_at < soon).values(expires_at=soon))
    destroy_decks(connection, decks.c.expires_at <= now)


def list_decks(connection: Connection, _: ListDecks) -> list[DeckSummary]:
    """List every deck, oldest first."""
    columns = decks.c["id", "name", "pairs", "size", "saved_at", "host"]
    return [DeckSummary(*row) for row in connection.execute(select(*columns).order_by(decks.c.saved_at))]
