"""Clock synchronisation: the client's estimate of the server's tick."""

from collections import deque
from math import exp
from statistics import median

from fruitflip_shared.game.ticks import TICKS_PER_SECOND

SAMPLES = 31
SETTLE_SECONDS = 0.5  # An error shrinks to about a third in this time.
BURST_SECONDS = 0.002  # Snapshots that arrive this close together were held up by one stall.


class TickClock:
    """A smooth clock that follows snapshots, one trip behind the server. It never jumps or goes back."""

    def __init__(self, tick: int, at: float) -> None:
        """Start from the first snapshot of a match or a connection."""
        self._tick = float(tick)  # The tick that the clock last gave.
        self._read_at = at  # When the clock was last read.
        self._heard_at = at  # When the last snapshot came.
        # For each recent snapshot: its tick, minus its time of arrival in ticks.
        self._leads = deque([tick - at * TICKS_PER_SECOND], maxlen=SAMPLES)
        self._lead = self._leads[0]  # The median of the leads. The clock moves towards this value.

    def add_sample(self, tick: int, at: float) -> None:
        """Note when a snapshot arrived. Only the last snapshot of a burst counts, to ignore stalls."""
        self.read(at)
        if at - self._heard_at < BURST_SECONDS:
            self._leads.pop()
        self._leads.append(tick - at * TICKS_PER_SECOND)
        self._heard_at, self._lead = at, median(self._leads)

    def read(self, now: float) -> float:
        """Give the present tick, with its fraction."""
        elapsed = now - self._read_at
        if elapsed > 0:
            unsteered = self._tick + elapsed * TICKS_PER_SECOND
            target = now * TICKS_PER_SECOND + self._lead
            self._tick = max(self._tick, target + (unsteered - target) * exp(-elapsed / SETTLE_SECONDS))
            self._read_at = now
        return self._tick
