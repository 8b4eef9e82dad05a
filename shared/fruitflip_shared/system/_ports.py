"""Finding out whether a port is free on every interface."""

import os
import socket

LOOPBACK = "127.0.0.1"


def try_binding(port: int) -> None:
    """Raise OSError if another program listens on a port, even only on loopback or only with IPv4.

    Windows and macOS would let a server start beside such a program, but the program would get its players.
    """
    for host in (LOOPBACK, ""):
        with socket.socket() as probe:
            if os.name == "posix":  # The option ignores closed connections. Windows would share the port.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
            probe.bind((host, port))
