"""The `fruitflip-server` command."""

import os
import socket
import sys
from argparse import SUPPRESS, Namespace
from ipaddress import ip_network
from pathlib import Path

from msgspec.structs import replace

from fruitflip_decks.choices import COLUMNS_HELP, ENCODING_HELP, read_columns, read_encoding
from fruitflip_server.admin.command import declare, run_admin
from fruitflip_server.app import App, Setup
from fruitflip_server.config import Config, read_config, server_folder
from fruitflip_server.core.limits import Owner
from fruitflip_server.deck_files import load_host_deck
from fruitflip_server.errors import StartError
from fruitflip_server.library.tasks import WORKER_FLAG
from fruitflip_server.logs import start_logging
from fruitflip_server.net.limiter import fit_to_open_files
from fruitflip_server.net.listener import bind, bind_near
from fruitflip_server.net.tls import tls_context
from fruitflip_server.store.interface import Store
from fruitflip_server.store.memory import MemoryStore
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.constants import DEFAULT_PORT
from fruitflip_shared.system.child_process import FAILED, NO_DATABASE, PASSWORD_VARIABLE
from fruitflip_shared.system.command_line import (
    INTERRUPTED_EXIT,
    Parser,
    allow_any_name,
    at_least_one,
    checked,
    port_number,
)
from fruitflip_shared.system.tunnels import INTERNET_HELP, TUNNEL_HELP
from fruitflip_shared.text.printable import printable


def build_parser() -> Parser:
    """Declare the flags."""
    parser = Parser(prog="fruitflip-server", description="Run a Fruitflip server. Ctrl-C stops it.")
    parser.add_argument("--host", metavar="H", help="the address to listen on (default: every interface)")
    parser.add_argument(
        "--port", type=port_number, metavar="P", help=f"0 takes a free one (default: {DEFAULT_PORT})"
    )
    parser.add_argument(
        "--database", metavar="URL", help="a SQLite file (the default), postgresql://..., or none"
    )
    parser.add_argument("--config", type=Path, metavar="FILE", help="a TOML file, which the flags override")
    parser.add_argument("--name", help="what players see the server as (default: this computer's name)")
    parser.add_argument("--password", metavar="P", help=f"that players must give; or set {PASSWORD_VARIABLE}")
    parser.add_argument("--tls-cert", metavar="F", help="a PEM certificate with its chain")
    parser.add_argument("--tls-key", metavar="F", help="its key")
    url = checked(lambda text: read_address(text).invite)
    parser.add_argument(
        "--public-url", type=url, metavar="URL", help="how players dial it; other names are refused"
    )
    parser.add_argument(
        "--trusted-proxy",
        dest="trusted_proxies",
        action="append",
        type=checked(_read_network),
        metavar="NETWORK",
        help="a proxy's address or network, whose X-Forwarded-For is believed; may be repeated",
    )
    parser.add_argument("--max-per-address", type=at_least_one, metavar="N", help="players from one address")
    parser.add_argument(
        "--no-web", dest="web", action="store_false", default=None, help="let no browser play"
    )
    parser.add_argument(
        "--no-uploads", dest="uploads", action="store_false", default=None, help="let nobody bring a deck"
    )
    parser.add_argument(
        "--deck", metavar="PATH", help="pictures or a list, for rooms with no deck of their own"
    )
    columns = checked(lambda text: ",".join(read_columns(text)))
    parser.add_argument("--columns", type=columns, metavar="A,B", help=COLUMNS_HELP)
    parser.add_argument("--encoding", type=checked(read_encoding), metavar="NAME", help=ENCODING_HELP)
    parser.add_argument("--internet", action="store_true", default=None, help=INTERNET_HELP)
    parser.add_argument("--tunnel", metavar="COMMAND", help=TUNNEL_HELP)
    _declare_hidden_flags(parser)
    _declare_commands(parser)
    return parser


def _read_network(text: str) -> str:
    """Check an IP address or a network."""
    try:
        return str(ip_network(text, strict=False))
    except ValueError:
        raise ValueError("Give an IP address or a network, such as 10.0.0.0/8.") from None


def _declare_hidden_flags(parser: Parser) -> None:
    """Declare the flags with which Fruitflip starts this program itself."""
    # How the game runs it: it reports on standard output, and stops when standard input closes.
    parser.add_argument("--child", action="store_true", help=SUPPRESS)
    # The game's player: their key and the key of their host's link, in hex; and their profile's folder.
    parser.add_argument(
        "--owner", type=lambda keys: Owner(*map(bytes.fromhex, keys.split(","))), help=SUPPRESS
    )
    parser.add_argument("--profile", type=Path, help=SUPPRESS)
    # The address to put in invites. Unlike --public-url, it keeps nobody out.
    parser.add_argument("--invite", type=read_address, help=SUPPRESS)
    parser.add_argument(WORKER_FLAG, action="store_true", help=SUPPRESS)


def _declare_commands(parser: Parser) -> None:
    """Declare what can be done in place of running a server."""
    commands = parser.add_subparsers(dest="command")
    summary = "manage the server that is running"
    declare(commands.add_parser("admin", help=summary, description=summary))
    summary = "copy a stopped server's SQLite database into an empty PostgreSQL one, and check the copy"
    copy = commands.add_parser("copy", help=summary, description=summary)
    copy.add_argument("source", metavar="FILE", help="the SQLite database")
    copy.add_argument("target", metavar="URL", help="postgresql://...")


def main() -> int:
    """Run the server or an admin command, and give the exit status."""
    options = build_parser().parse_args()
    if options.worker:
        from fruitflip_server.library import worker

        return worker.main()
    allow_any_name()
    try:
        if options.command == "admin":
            return run_admin(options)
        if options.command == "copy":
            from fruitflip_server.cluster.copying import copy_database

            print(*copy_database(options.source, options.target), sep="\n")
            return 0
        start_logging()
        App(_set_up(options)).run()
    except StartError as error:
        print(printable(str(error)), file=sys.stderr)
        if options.child:
            print(FAILED + printable(str(error)), flush=True)
        return error.exit_status
    except KeyboardInterrupt:
        return INTERRUPTED_EXIT if options.command else 0  # Otherwise it came before the server was up.
    return 0


def _set_up(options: Namespace) -> Setup:
    """Check and open all that a server needs, the database last."""
    config, max_sockets = fit_to_open_files(_read_config(options))
    _check_tunnel(config)
    return Setup(
        config=config,
        max_sockets=max_sockets,
        is_child=options.child,
        deck=load_host_deck(config),
        owner=options.owner,
        profile=options.profile,
        invite=options.invite,
        tls=tls_context(config),
        listener=_listen(config, options.child),
        store=_open_store(config),
    )


def _read_config(options: Namespace) -> Config:
    """Give the config: the file's settings, overridden by the flags."""
    config = Config() if options.config is None else read_config(options.config)
    options.password = options.password or os.environ.get(PASSWORD_VARIABLE) or None
    options.trusted_proxies = options.trusted_proxies and tuple(options.trusted_proxies)
    flags = {name: value for name, value in vars(options).items() if name in Config.__struct_fields__}
    return replace(config, **{name: value for name, value in flags.items() if value is not None})


def _check_tunnel(config: Config) -> None:
    """Refuse a tunnel that could never be opened, or whose address the server would refuse."""
    if (plan := config.tunnel_plan) is None:
        return
    if plan.is_quick and config.urls:
        raise StartError("--internet gets an address of its own. Leave out --public-url, or use --tunnel.")
    try:
        plan.words()
    except ValueError as error:
        raise StartError(str(error)) from None


def _listen(config: Config, is_child: bool) -> socket.socket:
    """Bind the socket. If a window named no port and the usual port is taken, use another port."""
    if config.port is not None:
        return bind(config.host, config.port)
    return (bind_near if is_child else bind)(config.host, DEFAULT_PORT)


def _open_store(config: Config) -> Store:
    """Open the store. The database libraries and the cluster are imported only if they are needed."""
    if config.database == NO_DATABASE:
        return MemoryStore()
    from fruitflip_server.store.database import Database
    from fruitflip_server.store.worker import StoreWorker

    database = Database(config.database or str(server_folder() / "fruitflip.db"))
    if not database.is_shared:
        return StoreWorker(database)
    from fruitflip_server.cluster.store import ClusterStore

    return ClusterStore(database)
