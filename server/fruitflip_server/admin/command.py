"""`fruitflip-server admin`: the command that sends a request to a running server."""

import socket
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

import msgspec

from fruitflip_server.admin.token import FORGET_ALL, Command, Reply, Token, token_path
from fruitflip_server.errors import StartError
from fruitflip_shared.protocol.address import THIS_COMPUTER
from fruitflip_shared.system.command_line import checked, port_number
from fruitflip_shared.text.printable import printable

QUICK_SECONDS = 10
SLOW_SECONDS = 600  # For the verbs that go through the whole database.
SLOW_VERBS = ("backup", "prune", "forget", FORGET_ALL, "delete-deck")
MAX_DAYS = 36500
VERBS = {
    "players": (None, "list who is connected"),
    "rooms": (None, "list the rooms and parties"),
    "kick": ("NAME", "remove a player"),
    "ban": ("NAME", "remove a player, and keep their key out"),
    "unban": ("NAME", "lift a ban"),
    "say": ("TEXT", "show a line to everyone"),
    "backup": ("FILE", "copy the SQLite database to a new file"),
    "forget": ("NAME", "delete a player's name, history, decks and reports; opponents keep their results"),
    "decks": (None, "list the decks that players have uploaded"),
    "delete-deck": ("ID", "delete an uploaded deck, even if it is in use"),
    "prune": (None, "delete old replays, and keep their results"),
}


def declare(parser: ArgumentParser) -> None:
    """Declare the verbs."""
    parser.add_argument(
        "--port", type=port_number, dest="server_port", help="which server, if several are running"
    )
    verbs = parser.add_subparsers(dest="verb", metavar="COMMAND", required=True)
    for name, (argument, summary) in VERBS.items():
        verb = verbs.add_parser(name, help=summary, description=summary)
        verb.set_defaults(words=[])
        if argument is not None:
            verb.add_argument("words", nargs="+", metavar=argument)
    verbs.choices["forget"].add_argument(
        "--all",
        dest="verb",
        action="store_const",
        const=FORGET_ALL,
        default="forget",
        help="if several have that name",
    )
    verbs.choices["prune"].add_argument(
        "--days",
        dest="words",
        type=checked(_read_days),
        nargs=1,
        required=True,
        metavar="N",
        help="how old; 0 is all",
    )


def _read_days(text: str) -> str:
    """Check a number of days."""
    if not (text.isascii() and text.isdigit() and len(text) <= len(str(MAX_DAYS)) and int(text) <= MAX_DAYS):
        raise ValueError(f"Give a whole number of days, from 0 to {MAX_DAYS}.")
    return text


def run_admin(options: Namespace) -> int:
    """Send one command, print the reply, and give the exit status."""
    argument = " ".join(options.words)
    argument = str(Path(argument).absolute()) if options.verb == "backup" else printable(argument)
    token, connection = _find_server(options.server_port)
    connection.settimeout(SLOW_SECONDS if options.verb in SLOW_VERBS else QUICK_SECONDS)
    try:
        with connection, connection.makefile("rb") as answers:
            connection.sendall(msgspec.json.encode(Command(token.secret, options.verb, argument)) + b"\n")
            reply = msgspec.json.decode(answers.readline(), type=Reply)
    except (OSError, ValueError):
        raise StartError("The server did not answer. See its log, and try again.") from None
    for line in reply.lines:
        print("\t".join(map(printable, line.split("\t"))), file=sys.stdout if reply.is_done else sys.stderr)
    return 0 if reply.is_done else 1


def _find_server(port: int | None) -> tuple[Token, socket.socket]:
    """Connect to the one running server whose token this user can read. A crash leaves a stale token."""
    pattern, running = token_path(port or "*"), []
    for path in pattern.parent.glob(pattern.name):
        with suppress(OSError, ValueError):
            token = msgspec.json.decode(path.read_bytes(), type=Token)
            running.append((token, socket.create_connection((THIS_COMPUTER, token.port), QUICK_SECONDS)))
    if len(running) > 1:
        raise StartError(
            "Several servers are running. Name one, as in `fruitflip-server admin --port 8765 players`."
        )
    if not running:
        raise StartError(
            f"No running server was found in {pattern.parent}. Start the server, or host from the game's "
            "window. If a server is running, run this as the server's own user, with its FRUITFLIP_HOME."
        )
    return running[0]
