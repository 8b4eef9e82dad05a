"""Several real servers on one real PostgreSQL."""

import signal
import socket
from contextlib import ExitStack, closing, contextmanager

from sqlalchemy import func, select, text

from fruitflip_server.store.database import Database
from fruitflip_server.store.schema import matches
from tests.end_to_end.hosting import Guests, metrics
from tests.end_to_end.processes import serving


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Site(ExitStack):
    """A database, its nodes, and their guests. Each node logs to a file."""

    def __init__(self, postgres, folder):
        super().__init__()
        self.postgres, self._folder = postgres, folder
        self.url = postgres.new_database()
        self.nodes = []
        self.guests = Guests()

    def __exit__(self, *error):
        self.guests.__exit__(*error)
        super().__exit__(*error)

    def start(self, config="", port=None):
        port, name = port or free_port(), self._folder / f"node{len(self.nodes)}"
        name.with_suffix(".toml").write_text(config)
        flags = (
            "--database",
            self.url,
            "--public-url",
            f"127.0.0.1:{port}",
            "--config",
            name.with_suffix(".toml"),
        )
        node = self.enter_context(serving(*flags, port=port))
        node.port = port
        self.nodes.append(node)
        return node

    def start_two(self, first="", second=""):
        """Give two nodes that know of each other."""
        nodes = self.start(first), self.start(second)
        self.guests.until(
            lambda: all(metrics(one)["fruitflip_other_nodes"] == 1 for one in nodes), "a meeting"
        )
        return nodes

    def stored(self):
        """Give each stored replay's file."""
        with closing(Database(self.url)) as database, database.transaction() as connection:
            return list(connection.scalars(select(matches.c.replay)))

    @contextmanager
    def locked(self, table):
        with closing(Database(self.url)) as database, database.transaction() as connection:
            connection.execute(text(f"SET idle_in_transaction_session_timeout = 0; LOCK TABLE {table}"))
            yield

    def seconds_pass(self, seconds):
        """Wait by the database's clock, which is the one that leases run out by."""
        with closing(Database(self.url)) as database:

            def now():
                with database.transaction() as connection:
                    return connection.scalar(select(func.clock_timestamp()))

            began = now()
            self.guests.until(lambda: (now() - began).total_seconds() > seconds, "the time to pass")


@contextmanager
def frozen(node):
    node.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        node.send_signal(signal.SIGCONT)
