"""Binding the server's socket."""

import errno
import socket

from fruitflip_server.errors import StartError
from fruitflip_shared.system._ports import try_binding

BACKLOG = 1024
EVERY_INTERFACE = (None, "0.0.0.0")
SPARE_PORTS = 9
FIRST_FREE_PORT = 1024  # From here on, a forbidden port means that Windows has reserved it.


class PortInUseError(StartError):
    """Another program listens on that port."""


def bind(host: str | None, port: int) -> socket.socket:
    """Listen on a host, or on every interface. One socket is used, so that port 0 gives a single port."""
    try:
        if port and host in EVERY_INTERFACE:
            try_binding(port)
        if host is None and socket.has_dualstack_ipv6():
            return socket.create_server(
                ("", port), family=socket.AF_INET6, dualstack_ipv6=True, backlog=BACKLOG
            )
        family = socket.AF_INET6 if host and ":" in host else socket.AF_INET
        return socket.create_server(((host or "").strip("[]"), port), family=family, backlog=BACKLOG)
    except (OSError, TypeError) as error:
        raise _explain(error, host, port) from None


def bind_near(host: str | None, port: int) -> socket.socket:
    """Listen on a port. If it is taken, try the next few ports, and then any free port."""
    for candidate in range(port, port + SPARE_PORTS):
        try:
            return bind(host, candidate)
        except PortInUseError:
            continue
    return bind(host, 0)


def _explain(error: Exception, host: str | None, port: int) -> StartError:
    """Say why binding failed."""
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE or (code == errno.EACCES and port >= FIRST_FREE_PORT):
        return PortInUseError(
            f"Port {port} is in use. Join or stop the server that has it, or choose another with --port."
        )
    if code == errno.EACCES:
        return StartError(f"This user may not listen on port {port}. Choose one above 1023 with --port.")
    return StartError(
        f"This computer cannot listen on {host!r}. Give --host one of its own addresses, or leave it out."
    )
