"""The signals that stop the server."""

import asyncio
import os
import signal
import sys
import threading
from contextlib import suppress

from fruitflip_shared.system.child_process import FAREWELL

STDIN_READ_BYTES = 1024


class StopSignal:
    """Set by Ctrl-C, Ctrl-Break and SIGTERM, and in a child by the end of standard input."""

    def __init__(self, is_child: bool) -> None:
        """Start listening."""
        self.event = asyncio.Event()  # Set once.
        self.is_farewell = False  # Whether a hosting window has quit on purpose, and will not be back.
        self._loop = asyncio.get_running_loop()  # That the event belongs to.
        for number in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGBREAK", signal.SIGTERM)):
            signal.signal(number, self._request)
        if is_child:
            threading.Thread(target=self._wait_for_stdin, daemon=True).start()

    def _request(self, *_: object) -> None:
        """Set the event, from any thread or signal handler."""
        with suppress(RuntimeError):  # The loop has closed already.
            self._loop.call_soon_threadsafe(self.event.set)

    def _wait_for_stdin(self) -> None:
        """Wait for standard input to close. It is read unbuffered, so that no lock is held at exit."""
        with suppress(OSError):
            while data := os.read(sys.stdin.fileno(), STDIN_READ_BYTES):
                self.is_farewell = data.strip() == FAREWELL.strip().encode()
        self._request()
