"""What one of the doctor's checks has found."""

from enum import StrEnum, auto
from typing import NamedTuple


class Status(StrEnum):
    """How a check went."""

    OK = auto()
    NOTE = auto()  # Worth knowing, but no reason why the game cannot be played.
    FAILED = auto()


class Finding(NamedTuple):
    """One line of the report."""

    check: str
    """What was looked at, in a word."""
    status: Status
    """How the check went."""
    detail: str
    """What was seen; or the cause, and the next step. Never a password, a key or a room's code."""
