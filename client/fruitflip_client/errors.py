"""The one kind of error that is shown to players."""


class UserError(Exception):
    """A failure whose text is one or two plain sentences: the cause, and the next step."""

    exit_status = 1
    """What the program ends with, if this ends it."""
