"""Storing what is going on, and reading it back after a restart."""

import logging
import time

from sqlalchemy import Connection, bindparam, delete, select

from fruitflip_server.core.jobs import Checkpoint, Survivor
from fruitflip_server.core.kept import Kept, KeptParty, KeptRoom
from fruitflip_server.store.database import replace_rows
from fruitflip_server.store.schema import matches, moves, places
from fruitflip_shared.inputs import Input
from fruitflip_shared.log import RULES_VERSION, Log
from fruitflip_shared.record import MalformedError, Record, convert, pack, unpack_array
from fruitflip_shared.replay import read_replay

KINDS: dict[object, type[Kept]] = {kind.__struct_config__.tag: kind for kind in (KeptRoom, KeptParty)}

logger = logging.getLogger(__name__)


class Stretch(Record, frozen=True):
    """The packed part of a row of moves."""

    inputs: tuple[tuple[int, Input], ...]
    """Each with its tick."""


def save_checkpoint(connection: Connection, checkpoint: Checkpoint) -> None:
    """Write every room's news in a few statements. Writing the same again does no harm."""
    now, changed = time.time(), checkpoint.places
    if changed:
        outdated = delete(moves).where(
            moves.c.code == bindparam("room"), moves.c.match_id != bindparam("live")
        )
        connection.execute(
            outdated, [{"room": code, "live": _match_of(kept)} for code, kept in changed.items()]
        )
    if closed := [{"room": code} for code, kept in changed.items() if kept is None]:
        connection.execute(delete(places).where(places.c.code == bindparam("room")), closed)
    replace_rows(
        connection,
        places,
        [{"code": kept.code, "kept": pack(kept), "saved_at": now} for kept in changed.values() if kept],
        ("kept", "saved_at"),
    )
    rows = [
        {**one._asdict(), "inputs": pack(Stretch(one.inputs)), "saved_at": now} for one in checkpoint.moves
    ]
    replace_rows(connection, moves, rows, ("saved_at",))  # A tick that is stored already has nothing new.


def _match_of(kept: Kept | None) -> str:
    """Name a place's match, if it has one."""
    return kept.match.match_id if isinstance(kept, KeptRoom) and kept.match is not None else ""


def read_survivors(connection: Connection) -> list[Survivor]:
    """Read every open room and party. One that cannot be read is left where it is."""
    survivors = []
    for code, data, saved_at in connection.execute(select(places).order_by(places.c.saved_at)).all():
        try:
            fields = unpack_array(data, len(data))
            survivors.append(_survivor(connection, convert(fields, KINDS[fields[0]]), saved_at))
        except (ValueError, LookupError, TypeError) as error:
            logger.error("room %s cannot be read: %s", code, error)
    return survivors


def _survivor(connection: Connection, kept: Kept, saved_at: float) -> Survivor:
    """Find a place's match: among the results if it got that far, and otherwise in its moves."""
    if not isinstance(kept, KeptRoom) or kept.match is None:
        return Survivor(kept, None, None, time.time() - saved_at)
    if file := connection.scalar(select(matches.c.replay).where(matches.c.id == kept.match.match_id)):
        result = read_replay(file)
        return Survivor(kept, result.log, result, time.time() - saved_at)
    if kept.match.rules_version > RULES_VERSION:
        raise MalformedError("a match of newer rules")
    ticks, inputs = 0, list[tuple[int, Input]]()
    own = select(moves).where(moves.c.code == kept.code, moves.c.match_id == kept.match.match_id)
    for row in connection.execute(own.order_by(moves.c.ticks)):
        if row.first > len(inputs):  # A gap, which only a later row can fill.
            continue
        inputs[row.first :] = convert(unpack_array(row.inputs, len(row.inputs)), Stretch).inputs
        ticks, saved_at = row.ticks, max(saved_at, row.saved_at)
    log = Log(kept.match.rules_version, kept.settings, kept.match.seed, ticks, tuple(inputs))
    return Survivor(kept, log, None, time.time() - saved_at)
