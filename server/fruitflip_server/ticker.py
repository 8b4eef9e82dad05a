"""The one fixed tick that drives every match."""

import asyncio
import logging
import time
from collections.abc import Callable

from fruitflip_shared.ticks import TICKS_PER_SECOND

MAX_BACKLOG_SECONDS = 0.5

logger = logging.getLogger(__name__)


async def run_ticker(tick: Callable[[], None]) -> None:
    """Call `tick` for ever on an absolute schedule, so that one late tick does not delay the next."""
    due = time.perf_counter()
    while True:
        due += 1 / TICKS_PER_SECOND
        await asyncio.sleep(max(0, due - time.perf_counter()))
        behind = time.perf_counter() - due
        if behind > MAX_BACKLOG_SECONDS:
            # The computer slept or stalled. Racing through the lost time would play it without the players.
            logger.warning("the tick fell %.1f s behind; that time is skipped", behind)
            due += behind
        tick()
