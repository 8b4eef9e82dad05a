"""The one kind of error that is shown to players."""

MAKE_WRITABLE = "Make that writable, or set FRUITFLIP_HOME to a folder that is."


class UserError(Exception):
    """A failure whose text is one or two plain sentences: the cause, and the next step."""

    exit_status = 1
    """What the program ends with, if this ends it."""
