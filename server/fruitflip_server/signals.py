"""The signals that stop the server."""

import asyncio
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from fruitflip_shared.system.child_process import FAREWELL

STDIN_READ_BYTES = 1024
ANSWER_SECONDS = 30
STOP_ANYWAY = "The store is failing, so stopping now would lose results. To stop anyway, press Ctrl-C again."

logger = logging.getLogger(__name__)


class StopSignal:
    """The request to stop: Ctrl-C, Ctrl-Break, SIGTERM, or in a window's server the end of standard input."""

    def __init__(
        self, is_child: bool, has_unsaved: Callable[[], bool], on_line: Callable[[str], None] = lambda _: None
    ) -> None:
        """Start listening for the signals. `on_line` is given each other line that the window sends."""
        self.event = asyncio.Event()  # Set when the server is to stop.
        self.is_farewell = False  # Whether a hosting window has quit on purpose, and will not be back.
        self._loop = asyncio.get_running_loop()  # The loop that the event belongs to.
        self._has_unsaved = has_unsaved  # Tells whether stopping now would lose results.
        self._on_line = on_line  # Takes the window's requests.
        self._answer_by = 0.0  # Until this time, a Ctrl-C is the answer to the last warning.
        signal.signal(signal.SIGINT, self._interrupt)
        for number in (signal.SIGTERM, getattr(signal, "SIGBREAK", signal.SIGTERM)):
            signal.signal(number, self._request)
        if is_child:
            threading.Thread(target=self._wait_for_stdin, daemon=True).start()

    def _interrupt(self, *_: object) -> None:
        """Handle Ctrl-C. At a terminal, if stopping would lose results, the first Ctrl-C only warns."""
        if monotonic() < self._answer_by or not (sys.stderr.isatty() and self._has_unsaved()):
            self._request()
        else:
            self._answer_by = monotonic() + ANSWER_SECONDS
            self._loop.call_soon_threadsafe(logger.warning, STOP_ANYWAY)

    def _request(self, *_: object) -> None:
        """Set the event, from any thread or signal handler."""
        with suppress(RuntimeError):  # The loop has closed already.
            self._loop.call_soon_threadsafe(self.event.set)

    def _wait_for_stdin(self) -> None:
        """Read standard input until it closes. It is read unbuffered, so that no lock is held at exit."""
        unfinished = b""
        with suppress(OSError, RuntimeError):  # The loop may have closed already.
            while data := os.read(sys.stdin.fileno(), STDIN_READ_BYTES):
                *lines, unfinished = (unfinished + data).split(b"\n")
                for line in (line.decode(errors="replace").strip() for line in lines):
                    self.is_farewell = line == FAREWELL.strip()
                    self._loop.call_soon_threadsafe(self._on_line, line)
        self._request()
