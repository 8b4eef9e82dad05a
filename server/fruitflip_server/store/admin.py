"""What an administrator asks of the store: bans and backups."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, delete, select

from fruitflip_server.store.people import read_names
from fruitflip_server.store.schema import bans
from fruitflip_server.store.statements import upsert
from fruitflip_shared.system.files import PRIVATE


def read_bans(connection: Connection) -> dict[bytes, str]:
    """Give each banned key, with its name."""
    return {row.key: row.name for row in connection.execute(select(bans))}


def keys_named(connection: Connection, name: str) -> list[bytes]:
    """Find the people who have a name, or had it at a party."""
    return [key for key, known in read_names(connection) if known == name]


def write_bans(connection: Connection, changes: dict[bytes, str | None]) -> bool:
    """Ban each key under its name, or with None lift its ban. Give True, since None means a failure."""
    for key, name in changes.items():
        if name is None:
            connection.execute(delete(bans).where(bans.c.key == key))
        else:
            upsert(connection, bans, [{"key": key, "name": name}])
    return True


def back_up(source: Path, target: Path) -> None:
    """Copy a SQLite database as it is at one moment, while in use. An existing file is never replaced."""
    os.close(os.open(target, os.O_CREAT | os.O_EXCL, PRIVATE))
    try:
        with closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as connection:
            connection.execute("VACUUM INTO ?", (str(target),))
    except sqlite3.Error as error:
        target.unlink()
        raise OSError(0, str(error)) from None
