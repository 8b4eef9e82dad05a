"""The log: one line for each event, on standard error."""

import logging

from fruitflip_shared.text import printable


class OneLine(logging.Formatter):
    """Keeps even a traceback to one line, so that nothing logged can pass for another event."""

    def format(self, record: logging.LogRecord) -> str:
        """Join the lines, and remove control characters."""
        return printable(super().format(record).replace("\n", " | "))


def start_logging() -> None:
    """Set the log up."""
    handler = logging.StreamHandler()
    handler.setFormatter(OneLine("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)
    # The library logs a traceback for every stranger that fails a handshake.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
