"""Storing open rooms, parties and inputs, and reading them back after their server has gone.

The table `places` holds the rooms and parties, each with its record in `kept`.
"""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select

from fruitflip_server.core.persistence.jobs import NO_LEASE, Checkpoint, Recovered
from fruitflip_server.core.persistence.records import InputBatch, PartyRecord, RoomOrPartyRecord, RoomRecord
from fruitflip_server.store.decks import read_pictures, read_playable
from fruitflip_server.store.schema import batches, matches, places
from fruitflip_server.store.statements import insert_for, read_clock
from fruitflip_shared.game.inputs import Input
from fruitflip_shared.game.log import RULES_VERSION, Log
from fruitflip_shared.record import MalformedError, convert, pack, unpack_array, unpack_arrays
from fruitflip_shared.replay import read_replay

KINDS: dict[object, type[RoomOrPartyRecord]] = {
    kind.__struct_config__.tag: kind for kind in (RoomRecord, PartyRecord)
}
Stored = tuple[RoomOrPartyRecord, float]  # A record, with when it was written.
# Each match's batches, with when each was written.
BatchesByMatch = dict[str, list[tuple[InputBatch, float]]]

logger = logging.getLogger(__name__)


def save_checkpoint(connection: Connection, checkpoint: Checkpoint) -> bool:
    """Write a single server's changed rooms and new inputs, and give True. Writing twice does no harm."""
    write_records(connection, NO_LEASE.node, checkpoint.records)
    write_batches(connection, NO_LEASE.node, checkpoint.batches, checkpoint.is_whole)
    return True


def write_records(
    connection: Connection, node: str, changed: dict[str, RoomOrPartyRecord | None]
) -> set[str]:
    """Write the rooms and parties that have changed. Gives the codes that are another node's."""
    if closed := [code for code, record in changed.items() if record is None]:
        connection.execute(delete(places).where(places.c.node == node, places.c.code.in_(closed)))
    opened = {code: record for code, record in changed.items() if record is not None}
    if not opened:
        return set()
    statement, now = insert_for(connection, places), read_clock(connection)
    changes = {name: statement.excluded[name] for name in ("kept", "saved_at", "deck")}
    written = connection.scalars(
        statement.on_conflict_do_update(
            index_elements=places.primary_key, set_=changes, where=places.c.node == statement.excluded.node
        ).returning(places.c.code),
        [
            {"code": code, "node": node, "kept": pack(record), "saved_at": now, "deck": record.deck}
            for code, record in opened.items()
        ],
    ).all()
    return opened.keys() - written


def write_batches(connection: Connection, node: str, new: list[InputBatch], is_whole: bool) -> None:
    """Write the new inputs of every match as one row. A row for each match would cost much more."""
    if is_whole:
        connection.execute(delete(batches).where(batches.c.node == node))
    if new:
        row = {"node": node, "moves": b"".join(map(pack, new)), "saved_at": read_clock(connection)}
        connection.execute(insert(batches), row)


def read_records(connection: Connection, node: str) -> dict[str, Stored]:
    """Read a node's rooms and parties, each with when it was written. A damaged record is skipped."""
    found, own = {}, select(places).where(places.c.node == node, places.c.kept.is_not(None))
    for row in connection.execute(own.order_by(places.c.saved_at, places.c.code)):
        try:
            fields = unpack_array(row.kept, len(row.kept))
            record = convert(fields, KINDS[fields[0]])
            if isinstance(record, RoomRecord) and record.match and record.match.rules_version > RULES_VERSION:
                raise MalformedError("a match of newer rules")
            found[row.code] = (record, row.saved_at)
        except (ValueError, LookupError, TypeError) as error:
            logger.error("room %s cannot be read: %s", row.code, error)
    return found


def read_recovered(connection: Connection) -> list[Recovered]:
    """Read the rooms and parties that were open when a single server last stopped."""
    return recovered_from(connection, NO_LEASE.node, read_records(connection, NO_LEASE.node).values())


def recovered_from(connection: Connection, node: str, chosen: Collection[Stored]) -> list[Recovered]:
    """Find the rooms' matches: among the results if they finished, and otherwise in the node's batches."""
    wanted = {
        record.match.match_id for record, _ in chosen if isinstance(record, RoomRecord) and record.match
    }
    results = connection.execute(select(matches.c.id, matches.c.replay).where(matches.c.id.in_(wanted)))
    files = {row.id: row.replay for row in results}
    own = select(batches).where(batches.c.node == node).order_by(batches.c.serial)
    by_match = _batches_by_match(connection.execute(own).all() if wanted else (), wanted)
    recovered, now = [], read_clock(connection)
    for record, saved_at in chosen:
        try:
            recovered.append(_recover_one(record, saved_at, now, files, by_match))
        except ValueError as error:
            logger.error("the match of room %s cannot be read: %s", record.code, error)
    return _with_decks(connection, recovered)


def _with_decks(connection: Connection, recovered: list[Recovered]) -> list[Recovered]:
    """Add the uploaded decks. A match's pictures are read apart, since its room may have another deck now."""
    deck_of = cache(partial(read_playable, connection))
    return [
        replace(
            stored,
            deck=deck_of(stored.record.deck) if stored.record.deck else None,
            pictures=read_pictures(connection, _own_pictures(stored.record)),
            proposed_deck=deck_of(proposed) if (proposed := _proposed_deck(stored.record)) else None,
        )
        for stored in recovered
    ]


def _proposed_deck(record: RoomOrPartyRecord) -> str | None:
    """Give the id of the deck that a room's open proposal names."""
    proposal = record.terms.proposal if isinstance(record, RoomRecord) else None
    return None if proposal is None else proposal.deck


def _own_pictures(record: RoomOrPartyRecord) -> set[str]:
    """Give the ids of the uploaded pictures in a room's match."""
    match = record.match if isinstance(record, RoomRecord) else None
    pairs = match.pairs if match and match.has_own_deck else ()
    return {card.picture for pair in pairs if pair for card in pair if card.picture}


def _batches_by_match(rows: Sequence[Row[Any]], wanted: set[str]) -> BatchesByMatch:
    """Pick some matches' batches out of the rows. A row that is damaged leaves a gap."""
    found: BatchesByMatch = {match_id: [] for match_id in wanted}
    for row in rows:
        try:
            for fields in unpack_arrays(row.moves):
                if fields[1] in wanted:
                    found[fields[1]].append((convert(fields, InputBatch), row.saved_at))
        except (ValueError, LookupError, TypeError) as error:
            logger.error("a batch of inputs cannot be read: %s", error)
    return found


def _recover_one(
    record: RoomOrPartyRecord, saved_at: float, now: float, files: dict[str, bytes], by_match: BatchesByMatch
) -> Recovered:
    """Put one record together with its match's log and result."""
    if not isinstance(record, RoomRecord) or record.match is None:
        return Recovered(record, None, None, now - saved_at)
    if file := files.get(record.match.match_id):
        result = read_replay(file)
        return Recovered(record, result.log, result, now - saved_at)
    ticks, inputs = 0, list[tuple[int, Input]]()
    for batch, written_at in by_match[record.match.match_id]:
        if batch.first <= len(inputs):  # Otherwise there is a gap, which only a later whole log can fill.
            inputs[batch.first :] = batch.inputs
            ticks, saved_at = batch.ticks, max(saved_at, written_at)
    settings = record.match.settings or record.settings
    log = Log(record.match.rules_version, settings, record.match.seed, ticks, tuple(inputs))
    return Recovered(record, log, None, now - saved_at)
