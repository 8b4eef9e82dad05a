"""The log: one line for each event, on standard error."""

import logging

from fruitflip_shared.text import printable

REPEAT_SECONDS = 10


class OneLine(logging.Formatter):
    """A formatter that keeps even a traceback to one line, so that no text can pass for another event."""

    def format(self, record: logging.LogRecord) -> str:
        """Join the lines, and remove control characters."""
        return printable(super().format(record).replace("\n", " | "))


class NoRepeats(logging.Filter):
    """A filter that logs a repeated message only now and then, as when the store fails every job."""

    def __init__(self) -> None:
        """Let the first through."""
        super().__init__()
        self._last = ("", 0.0)  # The last message that was let through, and when.

    def filter(self, record: logging.LogRecord) -> bool:
        """Tell whether a message is new, or due again."""
        if record.getMessage() == self._last[0] and record.created - self._last[1] < REPEAT_SECONDS:
            return False
        self._last = (record.getMessage(), record.created)
        return True


def start_logging() -> None:
    """Set the log up."""
    handler = logging.StreamHandler()
    handler.setFormatter(OneLine("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    for module in ("store.worker", "net.limiter", "tuning"):
        logging.getLogger(f"fruitflip_server.{module}").addFilter(NoRepeats())
    logging.getLogger("alembic").setLevel(logging.WARNING)
    # The library logs a traceback for every stranger that fails a handshake.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
