"""`fruitflip-server copy`: a SQLite database into an empty PostgreSQL one, all or nothing, and checked."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from hashlib import blake2b
from typing import Any

from sqlalchemy import Connection, Row, Table, exists, func, insert, select, text
from sqlalchemy.exc import SQLAlchemyError
from tqdm import tqdm

from fruitflip_server.cluster import leases
from fruitflip_server.cluster.checkpoints import write_holders
from fruitflip_server.core.persistence.jobs import NO_LEASE
from fruitflip_server.errors import StartError
from fruitflip_server.store.database import Database, driver_message, sqlite_file
from fruitflip_server.store.live import read_records
from fruitflip_server.store.schema import holders, metadata, nodes

BATCH_ROWS = 1000
BASE_SECONDS = 60  # A copy is given up after this, and the time that its file takes at the slowest speed.
SLOWEST_BYTES_PER_SECOND = 50_000
# The two tables that are left out are always empty in SQLite.
TABLES = [table for table in metadata.sorted_tables if table not in (nodes, holders)]


def copy_database(source: str, target: str) -> list[str]:
    """Copy a SQLite database to PostgreSQL, and give lines that say what was copied."""
    file = sqlite_file(source)
    if file is None or sqlite_file(target) is not None:
        raise StartError("The copy goes from SQLite to PostgreSQL. Give a file, and then postgresql://...")
    if not file.is_file():
        raise StartError(f"There is no database {file}. Check the name.")
    try:
        with (
            closing(Database(source)) as old,
            closing(Database(target)) as new,
            new.deadline(BASE_SECONDS + file.stat().st_size / SLOWEST_BYTES_PER_SECOND),
            old.transaction() as reader,
            new.transaction() as writer,
        ):
            counts = _copy_all(reader, writer)
    except (SQLAlchemyError, OSError) as error:
        raise StartError(
            f"The copy failed: {driver_message(error)}. Nothing was copied; try again."
        ) from None
    return [
        *(f"{name}\t{count}" for name, count in counts.items()),
        "Every row was read back, and is the same.",
    ]


def _copy_all(reader: Connection, writer: Connection) -> dict[str, int]:
    """Copy and check every table in the writer's one transaction, and give the number of rows in each."""
    writer.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
    if any(writer.scalar(select(exists().select_from(table))) for table in TABLES):
        raise StartError("That PostgreSQL database has records already. Create an empty one to copy into.")
    counts = {
        table.name: reader.execute(select(func.count()).select_from(table)).scalar_one() for table in TABLES
    }
    rows = 2 * sum(counts.values())  # Each row is written, and then read back.
    with tqdm(desc="Copying and checking", total=rows, unit="row", leave=False, disable=None) as bar:
        for table in TABLES:
            if _copy_table(reader, writer, table, bar) != sum(map(_digest, _batches(writer, table, bar))):
                raise StartError(f"The copy of the table {table.name} differs from it. Nothing was copied.")
    _offer_rooms(writer)
    return counts


def _copy_table(reader: Connection, writer: Connection, table: Table, bar: "tqdm[Any]") -> int:
    """Copy one table, and give the digest of its rows. New serials will continue from the highest."""
    digest = 0
    for rows in _batches(reader, table, bar):
        writer.execute(insert(table), [row._asdict() for row in rows])
        digest += _digest(rows)
    if (serial := table.autoincrement_column) is not None:
        writer.execute(
            select(func.setval(func.pg_get_serial_sequence(table.name, serial.name), func.max(serial)))
        )
    return digest


def _batches(connection: Connection, table: Table, bar: "tqdm[Any]") -> Iterator[Sequence[Row[Any]]]:
    """Read a table a part at a time, so that a table of any size fits in memory."""
    for rows in connection.execute(select(table).execution_options(yield_per=BATCH_ROWS)).partitions():
        yield rows
        bar.update(len(rows))


def _digest(rows: Sequence[Row[Any]]) -> int:
    """Give a sum of hashes, which does not depend on the order of the rows."""
    return sum(int.from_bytes(blake2b(repr(tuple(row)).encode()).digest()) for row in rows)


def _offer_rooms(writer: Connection) -> None:
    """Give the open rooms to a node that has gone, so that the first node to start takes them over."""
    write_holders(writer, [record for record, _ in read_records(writer, NO_LEASE.node).values()])
    leases.renew(writer, NO_LEASE)
    leases.set_state(writer, NO_LEASE.node, leases.State.GONE)
