"""TLS: loading the certificate, and starting it only on a socket that has been counted."""

import asyncio
import socket
import ssl
from typing import Any

from fruitflip_server.config import Config
from fruitflip_server.failure import StartError
from fruitflip_server.link import CLOSE_SECONDS, HANDSHAKE_SECONDS, Link


def tls_context(config: Config) -> ssl.SSLContext | None:
    """Load the certificate, if there is to be one."""
    if config.tls_cert is None and config.tls_key is None:
        return None
    if config.tls_cert is None or config.tls_key is None:
        raise StartError("TLS needs a certificate and its key. Give both --tls-cert and --tls-key.")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(config.tls_cert, config.tls_key, password="")
    except OSError as error:
        why = (
            "they are not a PEM certificate and its unlocked key"
            if isinstance(error, ssl.SSLError)
            else error.strerror
        )
        raise StartError(
            f"{config.tls_cert} and {config.tls_key} cannot be used: {why}. Check both files."
        ) from None
    return context


class Vestibule(asyncio.Protocol):
    """Meets a socket before TLS does. The event loop's own TLS would hide it until its handshake was done."""

    def __init__(self, inner: Link, context: ssl.SSLContext, starting: set[asyncio.Task[None]]) -> None:
        """Stand in front of a connection."""
        self._inner = inner  # Takes over once TLS is up.
        self._context = context  # Has the certificate.
        self._starting = starting  # Holds the task, since asyncio keeps it only weakly.

    def connection_made(self, transport: Any) -> None:
        """Count the socket, and if it may stay hand a copy of it, with nothing read yet, to TLS."""
        if self._inner.ticket.count_in(transport):
            task = asyncio.create_task(self._start(transport.get_extra_info("socket").dup()))
            self._starting.add(task)
            task.add_done_callback(self._starting.discard)
        else:
            self._inner.ticket.count_out()
        transport.abort()

    async def _start(self, raw: socket.socket) -> None:
        """Shake hands, or count the socket out again."""
        try:
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: self._inner,
                raw,
                ssl=self._context,
                ssl_handshake_timeout=HANDSHAKE_SECONDS,
                ssl_shutdown_timeout=CLOSE_SECONDS,
            )
        except OSError:
            raw.close()
            self._inner.ticket.count_out()
