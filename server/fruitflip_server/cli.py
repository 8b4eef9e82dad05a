"""The `fruitflip-server` command."""

import logging
import socket
import sys
from argparse import SUPPRESS, Namespace
from typing import TYPE_CHECKING

from fruitflip_server.failure import StartError
from fruitflip_server.listener import bind, bind_near
from fruitflip_server.running import run
from fruitflip_shared.arguments import Parser, port_number
from fruitflip_shared.child_terms import NO_DATABASE
from fruitflip_shared.home import data_folder
from fruitflip_shared.protocol.terms import DEFAULT_PORT
from fruitflip_shared.text import printable

if TYPE_CHECKING:
    from fruitflip_server.store.clerk import Clerk

MAX_TITLE_LETTERS = 40


def build_parser() -> Parser:
    """Declare the flags."""
    parser = Parser(prog="fruitflip-server", description="Run a Fruitflip server. Ctrl-C stops it.")
    parser.add_argument("--host", help="the address to listen on (default: every interface)")
    parser.add_argument("--port", type=port_number, help=f"0 takes a free one (default: {DEFAULT_PORT})")
    parser.add_argument(
        "--database", metavar="URL", help="a SQLite file, postgresql://..., or none (default: a SQLite file)"
    )
    parser.add_argument("--name", help="what players see the server as (default: this computer's name)")
    # How the game runs it: it reports on standard output, and stops when standard input closes.
    parser.add_argument("--child", action="store_true", help=SUPPRESS)
    return parser


def main() -> int:
    """Run the server, and give the exit status."""
    options = build_parser().parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("alembic").setLevel(logging.WARNING)
    # The library logs a traceback for every stranger that fails a handshake.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    try:
        title = printable(options.name or socket.gethostname())[:MAX_TITLE_LETTERS]
        run(_listen(options), _hire_clerk(options.database), title, options.child)
    except StartError as error:
        print(printable(str(error)), file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        pass  # It came before the server was up.
    return 0


def _listen(options: Namespace) -> socket.socket:
    """Bind the socket. A window that named no port would rather have another than none."""
    if options.port is not None:
        return bind(options.host, options.port)
    return (bind_near if options.child else bind)(options.host, DEFAULT_PORT)


def _hire_clerk(where: str | None) -> "Clerk | None":
    """Open the store. Its libraries are slow to import, so a server without one does not."""
    if where == NO_DATABASE:
        return None
    from fruitflip_server.store.clerk import Clerk
    from fruitflip_server.store.database import Database

    return Clerk(Database(where or str(data_folder() / "server" / "fruitflip.db")))
