"""Getting a process ready to hold thousands of sockets."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

SPARE_FILES = 64
_WINDOWS_RESET_ERRORS = (59, 64, 10057)  # ERROR_UNEXP_NET_ERR, ERROR_NETNAME_DELETED and WSAENOTCONN.
OBJECTS_PER_COLLECTION = 3000  # Few enough for a collection to take less than a tick.
_OLDER_COLLECTIONS = (1, 200)  # The middle generation stays small too. A slow, full collection is rare.

Found = TypeVar("Found")


def allow_files(sockets: int) -> int:
    """Raise the limit on open files to fit a number of sockets. Give the number of sockets that fit.

    Many systems start a process with a limit of 1,024, and macOS with 256.
    """
    if sys.platform == "win32":
        return sockets
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = sockets + SPARE_FILES if hard == resource.RLIM_INFINITY else min(sockets + SPARE_FILES, hard)
    if soft == resource.RLIM_INFINITY:
        return sockets
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return min(sockets, max(files - SPARE_FILES, files // 2))


def run_loop(main: Coroutine[Any, Any, Found]) -> Found:
    """Run a coroutine on the quickest event loop that this system has."""
    gc.freeze()  # What was imported stays for good. Looking through it again would stall the loop.
    gc.set_threshold(OBJECTS_PER_COLLECTION, *_OLDER_COLLECTIONS)
    if sys.platform == "win32":
        with asyncio.Runner(loop_factory=quiet_loop) as runner:
            return runner.run(main)
    import uvloop

    return uvloop.run(main)


def quiet_loop() -> asyncio.AbstractEventLoop:
    """Make asyncio's own loop, without the traceback that it logs on Windows for a socket that is reset."""
    loop = asyncio.new_event_loop()
    loop.set_exception_handler(_log_unless_reset)
    return loop


def _log_unless_reset(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Log an error that nothing caught, unless it is only that the other end has gone."""
    if not is_reset(context.get("exception")):
        loop.default_exception_handler(context)


def is_reset(error: object) -> bool:
    """Tell whether an error says only that the other end of a socket has gone."""
    return isinstance(error, ConnectionError) or getattr(error, "winerror", None) in _WINDOWS_RESET_ERRORS
