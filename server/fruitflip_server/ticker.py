"""The one fixed tick that drives every match."""

import asyncio
import logging
import time
from bisect import bisect_left
from collections.abc import Callable
from math import inf

from fruitflip_shared.ticks import TICKS_PER_SECOND

MAX_BACKLOG_SECONDS = 0.5
LATENESS_BOUNDS = (0.001, 0.002, 0.004, 0.008, 1 / TICKS_PER_SECOND, 0.033, 0.1, 0.5, inf)

logger = logging.getLogger(__name__)


class Lateness:
    """A histogram of how late the ticks began."""

    def __init__(self) -> None:
        """Start empty."""
        self.counts = [0] * len(LATENESS_BOUNDS)  # For each bound, those above the one before it.
        self.total = 0.0  # In seconds.

    def note(self, seconds: float) -> None:
        """Count one tick."""
        self.counts[bisect_left(LATENESS_BOUNDS, seconds)] += 1
        self.total += max(0, seconds)


async def run_ticker(tick: Callable[[], None], lateness: Lateness) -> None:
    """Call `tick` for ever on an absolute schedule, so that one late tick does not delay the next."""
    due = time.perf_counter()
    while True:
        due += 1 / TICKS_PER_SECOND
        await asyncio.sleep(max(0, due - time.perf_counter()))
        behind = time.perf_counter() - due
        lateness.note(behind)
        if behind > MAX_BACKLOG_SECONDS:
            # The computer slept or stalled. Racing through the lost time would play it without the players.
            logger.warning("the tick fell %.1f s behind; that time is skipped", behind)
            due += behind
        tick()
