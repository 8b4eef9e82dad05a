"""The statements that SQLite and PostgreSQL spell differently."""

import time
from functools import cache
from typing import Any

from sqlalchemy import Connection, Float, Table, cast, extract, func, select
from sqlalchemy.dialects import postgresql, sqlite

Insert = postgresql.Insert | sqlite.Insert

INSERTS: dict[str, type[Insert]] = {"postgresql": postgresql.Insert, "sqlite": sqlite.Insert}
NOW = cast(extract("epoch", func.clock_timestamp()), Float)  # By PostgreSQL's clock.


def read_clock(connection: Connection) -> float:
    """Give the seconds since 1970. Nodes' own clocks may disagree, so they go by PostgreSQL's."""
    is_shared = connection.dialect.name == "postgresql"
    return connection.execute(select(NOW)).scalar_one() if is_shared else time.time()


def upsert(connection: Connection, table: Table, rows: list[dict[str, Any]], adds: bool = False) -> None:
    """Insert some rows, in order. If a row's key exists already, its values are replaced, or added to."""
    if rows:
        values = tuple(name for name in rows[0] if name not in table.primary_key.columns)
        connection.execute(_upsert(connection.dialect.name, table, values, adds), rows)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...], adds: bool) -> Insert:
    """Build an INSERT that on a conflict sets some columns. Building it costs more than running it."""
    statement = INSERTS[dialect](table)
    changes = {
        name: table.c[name] + statement.excluded[name] if adds else statement.excluded[name]
        for name in columns
    }
    return statement.on_conflict_do_update(index_elements=table.primary_key, set_=changes)


def insert_new(connection: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    """Insert some rows, in order. A row whose key is there already is locked, and otherwise left as it is."""
    key = tuple(table.primary_key.columns.keys())  # Setting a key to itself is what locks the row.
    connection.execute(_upsert(connection.dialect.name, table, key, adds=False), rows)


def insert_for(connection: Connection, table: Table) -> Insert:
    """Give the kind of INSERT that can say what to do about a conflict."""
    return INSERTS[connection.dialect.name](table)
