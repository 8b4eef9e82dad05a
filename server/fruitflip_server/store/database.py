"""Opening a database: its URL, its lock and its migrations."""

import socket
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.pool import StaticPool

from fruitflip_server.errors import DatabaseInUseError, StartError
from fruitflip_shared.system.child_process import NO_DATABASE
from fruitflip_shared.system.files import PRIVATE

OLDEST_SQLITE = (3, 35)  # The first with RETURNING.
BUSY_SECONDS = 2  # The wait for SQLite's lock.
LOCK_MS = 1000  # Much shorter than a lease, since a write that waits for a lock delays the next renewal.
MIGRATION_LOCK_MS = 60_000
OPEN_SECONDS = 300  # The time allowed for getting the migration's lock, and migrating.
POSTGRES_TIMEOUTS = {"connect_timeout": 3, "tcp_user_timeout": 10_000}  # In seconds, and in milliseconds.
FROZEN_MS = 3000  # How long a transaction may be idle, as it is when its node has frozen.
MIGRATION_LOCK = 0x46525549  # Any number that nothing else in the database uses.


class Database:
    """A database whose schema is up to date. A SQLite file is locked against other servers."""

    def __init__(self, where: str) -> None:
        """Open a URL, or a SQLite file by its path. NO_DATABASE gives an empty database in memory."""
        url = _read_url(where)
        self._lock: FileLock | None = None  # The lock file beside a SQLite file.
        self.file = None if where == NO_DATABASE else sqlite_file(where)  # The SQLite file, if it has one.
        self._file_id = 0  # The file's inode when it was last opened.
        self._postgres: Any = None  # The driver's latest connection to PostgreSQL.
        try:
            # SQLAlchemy's engine, which has the connections.
            self.engine = self._open(url)
            with self.deadline(OPEN_SECONDS), self.engine.begin() as connection:
                _migrate(connection)
            self._file_id = self.file.stat().st_ino if self.file else 0
        except CommandError:
            raise StartError(
                f"The database {url} was made by a newer Fruitflip. Update this server."
            ) from None
        except (SQLAlchemyError, OSError) as error:
            raise StartError(
                f"The database {url} cannot be opened: {driver_message(error)}. Check --database."
            ) from None

    def _open(self, url: URL) -> Engine:
        """Make the engine for this kind of database."""
        if self.file is not None:
            return self._open_sqlite(self.file)
        if url.drivername == "sqlite":
            return create_engine("sqlite://", poolclass=StaticPool, connect_args={"check_same_thread": False})
        return self._open_postgres(url)

    def _open_sqlite(self, path: Path) -> Engine:
        """Take the file's lock, and open it so that a commit survives a power cut."""
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            oldest = ".".join(map(str, OLDEST_SQLITE))
            raise StartError(
                f"This Python's SQLite is {sqlite3.sqlite_version}, and results need {oldest} or newer. "
                "Update it, or give --database postgresql://... or none."
            )
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(PRIVATE)  # It holds the seeds of live matches.
        self._lock = FileLock(f"{path}.lock", blocking=False, thread_local=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise DatabaseInUseError(
                f"Another server is using the database {path}. Stop it, or name another with --database."
            ) from None
        engine = create_engine(
            URL.create("sqlite", database=str(path)), connect_args={"timeout": BUSY_SECONDS}
        )
        event.listen(engine, "connect", _tune_sqlite)
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        return engine

    def _open_postgres(self, url: URL) -> Engine:
        """Make an engine that notices when PostgreSQL has restarted."""
        try:
            engine = create_engine(url, pool_pre_ping=True, connect_args=POSTGRES_TIMEOUTS)
        except ImportError:
            raise StartError(
                'PostgreSQL needs its driver. In the checkout, run: pip install ".[postgres]"'
            ) from None
        event.listen(engine, "connect", self._tune_postgres)
        return engine

    def _tune_postgres(self, connection: Any, _: object) -> None:
        """Limit the wait for locks, and have PostgreSQL end the transaction of a node that has frozen."""
        self._postgres = connection
        connection.execute(f"SET idle_in_transaction_session_timeout = {FROZEN_MS}")
        connection.execute(f"SET lock_timeout = {LOCK_MS}")
        connection.commit()

    def interrupt(self) -> None:
        """Cut the connection to a PostgreSQL that hangs. This is called from another thread."""
        if self._postgres is not None:
            with (
                suppress(OSError, self.engine.dialect.loaded_dbapi.Error),  # It has closed already.
                socket.socket(fileno=socket.dup(self._postgres.fileno())) as link,
            ):
                link.shutdown(socket.SHUT_RDWR)

    @contextmanager
    def deadline(self, seconds: float) -> Iterator[None]:
        """Cut the connection to PostgreSQL if a block takes longer, so that the block fails."""
        timer = threading.Timer(seconds, self.interrupt)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Begin a transaction. Fail if the SQLite file is gone, since writes to it would seem to work."""
        if self.file is not None:
            file_id = self.file.stat().st_ino if self.file.exists() else 0
            if file_id != self._file_id or not file_id:
                self.engine.dispose()
                self._file_id = file_id
                raise FileNotFoundError("the database's file is gone, or has just been replaced")
        with self.engine.begin() as connection:
            yield connection

    def compact(self) -> None:
        """Rewrite a SQLite file, and empty its write-ahead log."""
        with closing(self.engine.raw_connection()) as raw:  # Outside any transaction.
            raw.execute("VACUUM")
            is_busy, *_ = raw.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_busy:
            raise sqlite3.OperationalError("another program is reading the database")

    @property
    def is_shared(self) -> bool:
        """Whether other servers may use the database too."""
        return self.engine.dialect.name == "postgresql"

    def close(self) -> None:
        """Close the connections, and release the lock."""
        self.engine.dispose()
        if self._lock is not None:
            self._lock.release()


def _read_url(where: str) -> URL:
    """Read the value of --database."""
    try:
        url = make_url(where) if "://" in where else URL.create("sqlite", database=where)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.drivername == "sqlite" and url.database:
        return url
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    raise StartError(
        "That is not a database. Give --database a file, sqlite:///FILE, postgresql://... or none."
    )


def sqlite_file(where: str) -> Path | None:
    """Give the file that a --database names, unless it names PostgreSQL."""
    url = _read_url(where)
    return Path(url.database or "").expanduser().resolve() if url.drivername == "sqlite" else None


def _tune_sqlite(connection: Any, _: object) -> None:
    """Set SQLite up for safe writes. We begin transactions, since the driver's would omit migrations."""
    connection.isolation_level = None
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")


def _migrate(connection: Connection) -> None:
    """Bring the schema up to date, all or nothing, and one server at a time."""
    if connection.dialect.name == "postgresql":
        connection.execute(text(f"SET LOCAL lock_timeout = {MIGRATION_LOCK_MS}"))
        connection.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": MIGRATION_LOCK})
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "fruitflip_server.store:migrations")
    command.upgrade(config, "head")


def driver_message(error: Exception) -> str:
    """Give the first line of the driver's own message, which quotes no stored value."""
    words = getattr(error, "strerror", None) or getattr(error, "orig", error)
    return (str(words).splitlines() or [type(error).__name__])[0].rstrip(".")
