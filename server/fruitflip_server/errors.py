"""Reasons for a server not to start, or for a command to fail."""

from fruitflip_shared.system.child_process import DATABASE_IN_USE_EXIT


class StartError(Exception):
    """The server cannot start. The text gives the cause and the next step."""

    exit_status = 1
    """The program's exit status."""


class DatabaseInUseError(StartError):
    """Another server holds the SQLite file. A window that is hosting offers to go on without it."""

    exit_status = DATABASE_IN_USE_EXIT


class StoreError(Exception):
    """The store failed in the middle of an admin command. The cause is in the log."""
