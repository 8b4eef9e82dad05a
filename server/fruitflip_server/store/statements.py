"""The statements that SQLite and PostgreSQL spell differently."""

from typing import Any

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite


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
