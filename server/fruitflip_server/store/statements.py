"""The statements that SQLite and PostgreSQL spell differently."""

import time
from typing import Any

from sqlalchemy import Connection, Float, Table, cast, extract, func, select
from sqlalchemy.dialects import postgresql, sqlite

NOW = cast(extract("epoch", func.clock_timestamp()), Float)  # By PostgreSQL's clock.


def read_clock(connection: Connection) -> float:
    """Give the seconds since 1970. Nodes' own clocks may disagree, so they go by PostgreSQL's."""
    is_shared = connection.dialect.name == "postgresql"
    return connection.execute(select(NOW)).scalar_one() if is_shared else time.time()


def upsert(
    connection: Connection, table: Table, row: dict[str, Any], changes: dict[str, Any], **options: Any
) -> None:
    """Insert a row, or if its key is there already make the changes to that one."""
    statement = (
        insert_for(connection, table)
        .values(row)
        .on_conflict_do_update(index_elements=table.primary_key, set_=changes, **options)
    )
    connection.execute(statement)


def insert_for(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """Give the kind of INSERT that can say what to do about a conflict."""
    return postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)
