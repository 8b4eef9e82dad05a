"""The `fruitflip-server` command."""

import logging
import sys
from argparse import SUPPRESS

from fruitflip_server.listener import ListenError, bind
from fruitflip_server.running import run
from fruitflip_shared.arguments import Parser, port_number
from fruitflip_shared.protocol.terms import DEFAULT_PORT


def build_parser() -> Parser:
    """Declare the flags."""
    parser = Parser(prog="fruitflip-server", description="Run a Fruitflip server. Ctrl-C stops it.")
    parser.add_argument("--host", help="the address to listen on (default: every interface)")
    parser.add_argument(
        "--port", type=port_number, default=DEFAULT_PORT, help="0 takes a free one (default: %(default)s)"
    )
    # How the client runs it: it reports its players on standard output, and stops when standard input closes.
    parser.add_argument("--child", action="store_true", help=SUPPRESS)
    return parser


def main() -> int:
    """Run the server, and give the exit status."""
    options = build_parser().parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    # The library logs a traceback for every stranger that fails a handshake.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    try:
        listener = bind(options.host, options.port)
    except ListenError as error:
        print(error, file=sys.stderr)
        return 1
    run(listener, options.child)
    return 0
