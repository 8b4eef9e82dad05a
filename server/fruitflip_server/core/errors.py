"""The three ways in which handling an event can fail. `Faults` decides what each leads to."""

from collections.abc import Iterator
from contextlib import contextmanager

from fruitflip_shared.errors import CodedError, ErrorCode, problem


class RefusalError(CodedError):
    """A request that cannot be carried out. The client is told, and stays where it was."""

    def __init__(self, code: ErrorCode, *arguments: object) -> None:
        """Make a refusal from an error code and the values for its sentence."""
        super().__init__(problem(code, *arguments))


class DisconnectError(RefusalError):
    """A refusal that also closes the client's connection."""


class RoomFaultError(Exception):
    """A bug in the code of one room or party. Only that room or party is ended."""

    def __init__(self, code: str) -> None:
        """Name the room or party. The bug itself is this exception's cause."""
        super().__init__(code)
        self.code = code  # The code of the room or party.


@contextmanager
def faults_of(code: str) -> Iterator[None]:
    """Blame any unexpected exception in a block on the room or party with this code."""
    try:
        yield
    except (CodedError, RoomFaultError):
        raise
    except Exception as error:
        raise RoomFaultError(code) from error
