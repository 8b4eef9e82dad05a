"""Storing what is going on, and reading it back for a server that has gone."""

import logging
import time
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select

from fruitflip_server.core.jobs import Recovered
from fruitflip_server.core.nodes import NO_LEASE
from fruitflip_server.core.records import InputBatch, PartyRecord, RoomOrPartyRecord, RoomRecord
from fruitflip_server.store.schema import batches, holders, matches, places
from fruitflip_server.store.statements import insert_for
from fruitflip_shared.game.inputs import Input
from fruitflip_shared.game.log import RULES_VERSION, Log
from fruitflip_shared.record import MalformedError, convert, pack, unpack_array, unpack_arrays
from fruitflip_shared.replay import read_replay

KINDS: dict[object, type[RoomOrPartyRecord]] = {
    kind.__struct_config__.tag: kind for kind in (RoomRecord, PartyRecord)
}
Stretches = dict[str, list[tuple[InputBatch, float]]]  # By match, its moves, each with when it was written.

logger = logging.getLogger(__name__)


def write_places(connection: Connection, node: str, changed: dict[str, RoomOrPartyRecord | None]) -> set[str]:
    """Write the rooms and parties that have changed. Gives the codes that could not be, as another node's."""
    if closed := [code for code, kept in changed.items() if kept is None]:
        connection.execute(delete(places).where(places.c.node == node, places.c.code.in_(closed)))
    now, opened = time.time(), {code: kept for code, kept in changed.items() if kept is not None}
    if not opened:
        return set()
    statement = insert_for(connection, places)
    changes = {name: statement.excluded[name] for name in ("kept", "saved_at")}
    written = connection.scalars(
        statement.on_conflict_do_update(
            index_elements=places.primary_key, set_=changes, where=places.c.node == statement.excluded.node
        ).returning(places.c.code),
        [{"code": code, "node": node, "kept": pack(kept), "saved_at": now} for code, kept in opened.items()],
    ).all()
    if node != NO_LEASE.node:
        write_holders(connection, [opened[code] for code in written])
    return opened.keys() - written


def write_holders(connection: Connection, written: list[RoomOrPartyRecord]) -> None:
    """Note who has a place in each, so that any node can send them to it."""
    connection.execute(delete(holders).where(holders.c.code.in_([kept.code for kept in written])))
    if rows := [{"key": key, "code": kept.code} for kept in written for key in kept.holders()]:
        connection.execute(insert(holders).returning(holders.c.code), rows)  # Which makes it one statement.


def write_moves(connection: Connection, node: str, moves: list[InputBatch], is_whole: bool) -> None:
    """Write the news of every match as one row. A row for each would cost several times as much."""
    if is_whole:
        connection.execute(delete(batches).where(batches.c.node == node))
    if moves:
        row = {"node": node, "moves": b"".join(map(pack, moves)), "saved_at": time.time()}
        connection.execute(insert(batches), row)


def read_places(connection: Connection, node: str) -> dict[str, tuple[RoomOrPartyRecord, float]]:
    """Read a node's rooms and parties, each with when it was written. One that cannot be read is left."""
    found, own = {}, select(places).where(places.c.node == node, places.c.kept.is_not(None))
    for row in connection.execute(own.order_by(places.c.saved_at, places.c.code)):
        try:
            fields = unpack_array(row.kept, len(row.kept))
            kept = convert(fields, KINDS[fields[0]])
            if isinstance(kept, RoomRecord) and kept.match and kept.match.rules_version > RULES_VERSION:
                raise MalformedError("a match of newer rules")
            found[row.code] = (kept, row.saved_at)
        except (ValueError, LookupError, TypeError) as error:
            logger.error("room %s cannot be read: %s", row.code, error)
    return found


def read_survivors(connection: Connection) -> list[Recovered]:
    """Read everything that was going on when a server that is alone last stopped."""
    return survivors_of(connection, NO_LEASE.node, read_places(connection, NO_LEASE.node).values())


def survivors_of(
    connection: Connection, node: str, chosen: Collection[tuple[RoomOrPartyRecord, float]]
) -> list[Recovered]:
    """Find the places' matches: among the results if they got that far, and otherwise in the node's moves."""
    wanted = {kept.match.match_id for kept, _ in chosen if isinstance(kept, RoomRecord) and kept.match}
    results = connection.execute(select(matches.c.id, matches.c.replay).where(matches.c.id.in_(wanted)))
    files = {row.id: row.replay for row in results}
    own = select(batches).where(batches.c.node == node).order_by(batches.c.serial)
    stretches = _stretches(connection.execute(own).all() if wanted else (), wanted)
    survivors = []
    for kept, saved_at in chosen:
        try:
            survivors.append(_survivor(kept, saved_at, files, stretches))
        except ValueError as error:
            logger.error("the match of room %s cannot be read: %s", kept.code, error)
    return survivors


def _stretches(rows: Sequence[Row[Any]], wanted: set[str]) -> Stretches:
    """Sort the moves of some matches out of the batches. A batch that is damaged leaves a gap."""
    found: Stretches = {match_id: [] for match_id in wanted}
    for row in rows:
        try:
            for fields in unpack_arrays(row.moves):
                if fields[1] in wanted:
                    found[fields[1]].append((convert(fields, InputBatch), row.saved_at))
        except (ValueError, LookupError, TypeError) as error:
            logger.error("a batch of moves cannot be read: %s", error)
    return found


def _survivor(
    kept: RoomOrPartyRecord, saved_at: float, files: dict[str, bytes], stretches: Stretches
) -> Recovered:
    """Put one place together."""
    if not isinstance(kept, RoomRecord) or kept.match is None:
        return Recovered(kept, None, None, time.time() - saved_at)
    if file := files.get(kept.match.match_id):
        result = read_replay(file)
        return Recovered(kept, result.log, result, time.time() - saved_at)
    ticks, inputs = 0, list[tuple[int, Input]]()
    for moves, written_at in stretches[kept.match.match_id]:
        if moves.first <= len(inputs):  # Otherwise there is a gap, which only a later whole log can fill.
            inputs[moves.first :] = moves.inputs
            ticks, saved_at = moves.ticks, max(saved_at, written_at)
    log = Log(kept.match.rules_version, kept.settings, kept.match.seed, ticks, tuple(inputs))
    return Recovered(kept, log, None, time.time() - saved_at)
