"""Finding out whether a port is free on every interface."""

import os
import socket

LOOPBACK = "127.0.0.1"


def try_binding(port: int) -> None:
    """Raise OSError if another program listens on a port, be it only on loopback or only with IPv4.

    Windows and macOS let a socket for every interface be bound beside such a one, which then gets the calls.
    """
    for host in (LOOPBACK, ""):
        with socket.socket() as probe:
            if os.name == "posix":  # There it overlooks closed connections. On Windows it shares the port.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
            probe.bind((host, port))
