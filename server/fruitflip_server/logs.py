"""The log: one line for each event, on standard error."""

import atexit
import logging
import os
import threading
from logging.handlers import QueueHandler
from queue import SimpleQueue

from fruitflip_shared.text.printable import printable

REPEAT_SECONDS = 10
MAX_WAITING_LINES = 10_000
LAST_LINES_SECONDS = 2


class OneLine(logging.Formatter):
    """A formatter that keeps even a traceback on one line, so that no text can look like another event."""

    def format(self, record: logging.LogRecord) -> str:
        """Join the lines, and remove control characters."""
        return printable(super().format(record).replace("\n", " | "))


class NoRepeats(logging.Filter):
    """A filter that logs a repeated message only now and then, as when the store fails every job."""

    def __init__(self) -> None:
        """Create a filter that has seen no message yet."""
        super().__init__()
        self._last = ("", 0.0)  # The last message that was let through, and when.

    def filter(self, record: logging.LogRecord) -> bool:
        """Tell whether a message is new, or due again."""
        if record.getMessage() == self._last[0] and record.created - self._last[1] < REPEAT_SECONDS:
            return False
        self._last = (record.getMessage(), record.created)
        return True


class Background(QueueHandler):
    """A handler whose lines are written by a thread, since a write can block.

    A write blocks while text is selected in a Windows console, after Ctrl-S, and on a pipe that nobody reads.
    """

    def __init__(self, writer: logging.Handler) -> None:
        """Start the thread."""
        self._lines: SimpleQueue[logging.LogRecord | None] = SimpleQueue()  # The queue. None marks its end.
        self._dropped = 0  # How many lines have been dropped since that was last reported.
        super().__init__(self._lines)
        self._thread = threading.Thread(target=self._write, args=(writer,), daemon=True)  # The writer.
        self._thread.start()

    def _write(self, writer: logging.Handler) -> None:
        """Write each line as it comes."""
        while record := self._lines.get():
            writer.handle(record)

    def finish(self) -> None:
        """Write what is left. If that blocks, end the program: Python's own exit would wait for ever."""
        self._lines.put(None)
        self._thread.join(LAST_LINES_SECONDS)
        if self._thread.is_alive():
            os._exit(1)

    def enqueue(self, record: logging.LogRecord) -> None:
        """Queue a line, or drop it if too many wait."""
        if self._lines.qsize() >= MAX_WAITING_LINES:
            self._dropped += 1
            return
        if self._dropped:
            record.msg = f"{record.msg} ({self._dropped} earlier lines were dropped: the log was blocked)"
            self._dropped = 0
        self._lines.put(record)


def start_logging() -> None:
    """Set the log up."""
    handler = Background(logging.StreamHandler())
    atexit.register(handler.finish)
    handler.setFormatter(OneLine("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    for module in ("store.worker", "net.limiter", "tuning", "web.dropped_upgrades"):
        logging.getLogger(f"fruitflip_server.{module}").addFilter(NoRepeats())
    logging.getLogger("alembic").setLevel(logging.WARNING)
    # The library logs a traceback for every stranger that fails a handshake.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
