"""The one fixed tick that drives every match."""

import asyncio
import logging
import sys
import time
from bisect import bisect_left
from collections.abc import Callable
from math import inf

from fruitflip_server.tuning import sleep_with_the_loop
from fruitflip_shared.game.ticks import TICKS_PER_SECOND, ticks_in

TICK_SECONDS = 1 / TICKS_PER_SECOND
MAX_BACKLOG_SECONDS = 0.5
LATENESS_BOUNDS = (0.001, 0.002, 0.004, 0.008, TICK_SECONDS, 0.033, 0.1, 0.5, inf)
WRITES_NEED_A_TURN = sys.platform == "win32"  # On Windows a socket's second write waits for a callback.
IDLE_BATCH_TICKS = 5  # An idle server runs this many ticks at once, since waking is most of its cost.
LOAD_TICKS = ticks_in(1)  # The load is an average over about this long.

logger = logging.getLogger(__name__)


def wall_ticks() -> int:
    """Give the real time in ticks, for rate limits outside the core."""
    return int(time.monotonic() * TICKS_PER_SECOND)


class Ticker:
    """Ticks on an absolute schedule, so that one late tick does not delay the next."""

    def __init__(self) -> None:
        """Create a ticker that has measured nothing yet."""
        self.late_counts = [0] * len(LATENESS_BOUNDS)  # A histogram of how late the ticks began.
        self.late_seconds = 0.0  # The total lateness of all the ticks.
        self.load = 0.0  # The share of recent time that was not left over for sleep.

    async def run(self, tick: Callable[[float], None], is_idle: Callable[[], bool]) -> None:
        """Call `tick` for ever, with the load. While the server is idle, ticks are run a few at a time."""
        due = time.perf_counter()
        while True:
            count = IDLE_BATCH_TICKS if is_idle() else 1
            due += count * TICK_SECONDS
            await self._wait_until(due)
            behind = max(0, time.perf_counter() - due)
            self.late_counts[bisect_left(LATENESS_BOUNDS, behind)] += count
            self.late_seconds += count * behind
            if behind > MAX_BACKLOG_SECONDS:
                # The computer slept or stalled. Catching up would run the matches without their players.
                logger.warning("the tick fell %.1f s behind; that time is skipped", behind)
                due += behind
            for _ in range(count):
                tick(self.load)

    async def _wait_until(self, due: float) -> None:
        """Sleep until a tick is due, and count the time that was left over towards the load."""
        if WRITES_NEED_A_TURN:
            await asyncio.sleep(0)
        spare = max(0, due - time.perf_counter())
        self.load += (1 - min(1, spare / TICK_SECONDS) - self.load) / LOAD_TICKS
        await sleep_with_the_loop(spare)
