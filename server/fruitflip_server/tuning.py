"""The tricks that trade clarity for speed. Do not copy one without measuring it in your own program.

The CPU figures are from benchmarks/server.py, with 80 matches, against a checkout without that trick.
"""

import asyncio
import enum
import gc
import logging
import socket
import time
from collections.abc import Callable
from typing import Any

from websockets.frames import Frame, Opcode

from fruitflip_shared.protocol.frames import MAX_SHORT_BYTES, Shortcut, short_frame
from fruitflip_shared.system.event_loop import is_reset

LOOP_TURNS = 2  # The first turn may be the one in which the loop last looked at its sockets.
ACCEPTS_PER_TURN = 8
REST_SECONDS = 0.05

logger = logging.getLogger(__name__)


def tune_python() -> None:
    """Make two things in Python itself cheaper. Call this once, when the server has started.

    Python 3.11 has a hook that makes finding an enum's member, such as `Phase.PLAYING`, four times as slow.
    Members are found without it, and Python 3.12 removed it. Without it the core runs 3% fewer instructions.

    The garbage collector is told to skip everything that exists now, since that lives as long as the server.
    """
    if "__getattr__" in vars(enum.EnumType):
        delattr(enum.EnumType, "__getattr__")
    gc.freeze()


async def sleep_with_the_loop(seconds: float) -> None:
    """Block the whole event loop until the next tick, and then let it read every socket at once.

    It saves 20% of the CPU over `asyncio.sleep`, which wakes for each message. Nothing is lost, since the
    core cannot tell when, between two ticks, a message came.
    """
    time.sleep(seconds)
    for _ in range(LOOP_TURNS):
        await asyncio.sleep(0)


async def accept_in_batches(listener: socket.socket, admit: Callable[[socket.socket, Any], None]) -> None:
    """Accept connections for ever, several in each turn of the event loop.

    A loop that sleeps has few turns. Taking one connection in each, as `create_server` does on uvloop, a
    crowd of 400 needed 7 times as long to get in. This also lets a socket be refused before TLS.
    """
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    while True:
        try:
            admit(*await loop.sock_accept(listener))
            for _ in range(ACCEPTS_PER_TURN - 1):
                admit(*listener.accept())
        except BlockingIOError:
            continue
        except OSError as error:  # Out of files, or a client has gone already.
            if not is_reset(error):
                logger.warning("a connection could not be accepted: %s", error.strerror)
                await asyncio.sleep(REST_SECONDS)
        await asyncio.sleep(0)


def short_frame_reader() -> Shortcut:
    """Give a reader that bypasses the library for short WebSocket frames. Nearly all frames are short.

    With `frame`, it saves 13% of the CPU.
    """
    return Shortcut(is_masked=True)


def frame(message: bytes) -> bytes:
    """Put a message in a WebSocket frame. Only a long message needs the library."""
    if len(message) <= MAX_SHORT_BYTES:
        return short_frame(message)
    return Frame(Opcode.BINARY, message).serialize(mask=False)
