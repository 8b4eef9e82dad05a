"""One checkpoint of a node: its lease, its rooms, their inputs, and taking over from other nodes."""

from sqlalchemy import Connection, delete, exists, insert, select, update

from fruitflip_server.cluster import leases
from fruitflip_server.cluster.jobs import CheckpointResult
from fruitflip_server.cluster.leases import State
from fruitflip_server.core.persistence.jobs import Checkpoint, Recovered
from fruitflip_server.core.persistence.records import InputBatch, PartyRecord, RoomOrPartyRecord, RoomRecord
from fruitflip_server.store.admin import read_bans
from fruitflip_server.store.live import Stored, read_records, recovered_from, write_batches, write_records
from fruitflip_server.store.schema import batches, holders, places


def save_checkpoint(connection: Connection, checkpoint: Checkpoint) -> CheckpointResult:
    """Write all the changes, if the lease is still valid. Writing them twice does no harm."""
    lease = checkpoint.lease
    if not leases.renew(connection, lease, checkpoint.status):
        return CheckpointResult(lease_lost=True)
    recovered = _unacknowledged(connection, checkpoint) if checkpoint.follows_failure else []
    lost = frozenset(write_records(connection, lease.node, checkpoint.records))
    if written := [record for code, record in checkpoint.records.items() if record and code not in lost]:
        write_holders(connection, written)
    if checkpoint.status is not None:
        leases.end_expired(connection, lease)
        recovered += _take_over(connection, lease.node, checkpoint.quota)
    write_batches(connection, lease.node, checkpoint.batches + _logs_of(recovered), checkpoint.is_whole)
    if checkpoint.is_last:
        leases.set_state(connection, lease.node, State.GONE)
    if checkpoint.status is None or checkpoint.is_last:
        return CheckpointResult(lost=lost)
    return CheckpointResult(
        False, lost, tuple(recovered), leases.read_other_nodes(connection, lease), read_bans(connection)
    )


def write_holders(connection: Connection, written: list[RoomOrPartyRecord]) -> None:
    """Store who has a seat or a membership in some rooms and parties, so that any node can find them."""
    connection.execute(delete(holders).where(holders.c.code.in_([record.code for record in written])))
    if rows := [{"key": key, "code": record.code} for record in written for key in record.holders()]:
        connection.execute(insert(holders).returning(holders.c.code), rows)  # RETURNING makes one statement.


def _unacknowledged(connection: Connection, checkpoint: Checkpoint) -> list[Recovered]:
    """Find the rooms that this node took over in a transaction whose answer was lost."""
    node = checkpoint.lease.node
    unknown = [
        stored for code, stored in read_records(connection, node).items() if code not in checkpoint.records
    ]
    return recovered_from(connection, node, unknown)


def _take_over(connection: Connection, node: str, quota: int) -> list[Recovered]:
    """Take over some rooms of the nodes that have gone. Clear away such a node once it has no rooms."""
    recovered: list[Recovered] = []
    for gone in leases.lock_gone(connection) if quota else ():
        if chosen := _choose(read_records(connection, gone), quota - len(recovered)):
            recovered += recovered_from(connection, gone, chosen.values())
            connection.execute(update(places).where(places.c.code.in_(chosen)).values(node=node))
        if not connection.scalar(select(exists().where(places.c.node == gone, places.c.kept.is_not(None)))):
            connection.execute(delete(places).where(places.c.node == gone))  # Codes that were only claimed.
            connection.execute(delete(batches).where(batches.c.node == gone))
            leases.set_state(connection, gone, State.CLEARED)
    return recovered


def _choose(found: dict[str, Stored], quota: int) -> dict[str, Stored]:
    """Choose about `quota` records. Parties come first, each with all of its match rooms."""
    chosen: dict[str, Stored] = {}
    for record, _ in sorted(found.values(), key=lambda stored: isinstance(stored[0], RoomRecord)):
        if len(chosen) < quota:
            family = (record.code, *(record.match_rooms if isinstance(record, PartyRecord) else ()))
            chosen |= {code: found[code] for code in family if code in found}
    return chosen


def _logs_of(recovered: list[Recovered]) -> list[InputBatch]:
    """Give the logs of the matches that were taken over, to be stored under this node's lease."""
    return [
        InputBatch(stored.record.match.match_id, stored.log.ticks, 0, stored.log.inputs)
        for stored in recovered
        if isinstance(stored.record, RoomRecord) and stored.record.match and stored.log
    ]
