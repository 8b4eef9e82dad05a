"""The three ways in which handling an event can fail. `GameServer` decides what each leads to."""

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


class faults_of:
    """Blames any unexpected exception in a `with` block on one room or party.

    Every click passes through such a block, and a class costs much less than `contextlib.contextmanager`.
    """

    def __init__(self, code: str) -> None:
        """Name the room or party by its code."""
        self._code = code  # The code of the room or party.

    def __enter__(self) -> None:
        """Begin the block."""

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """Turn an unexpected exception into a RoomFaultError."""
        if isinstance(error, Exception) and not isinstance(error, CodedError | RoomFaultError):
            raise RoomFaultError(self._code) from error
