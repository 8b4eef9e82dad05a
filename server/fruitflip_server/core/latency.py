"""One seat's latency, measured from the ticks that its messages quote, and its click rate limit."""

from collections import deque

from fruitflip_shared.game.ticks import TICKS_PER_SECOND, ms_in

MAX_REWIND_TICKS = TICKS_PER_SECOND // 2
CLICKS_PER_SECOND = 10
CLICK_BURST = 10
TICKS_PER_CLICK = TICKS_PER_SECOND // CLICKS_PER_SECOND
LAG_SAMPLES = 16
OUTLIERS = 1  # So many of the slowest samples are taken for stalls, and are not waited for.


class LatencyTracker:
    """One seat's round trip and click timing, in one match."""

    def __init__(self) -> None:
        """Start with no samples."""
        self._lags: deque[int] = deque(maxlen=LAG_SAMPLES)  # Ticks from `seen` to arrival, newest last.
        self._seen = 0  # The latest tick that a click was accepted for.
        self._paid_until = 0  # The click rate limit: each click moves this tick on by TICKS_PER_CLICK.
        self.joined_at = 0  # The tick of its present connection. Clicks from before were made offline.
        self.last_due = 0  # When its latest click takes effect.
        self.serial = 0  # Of its latest click.
        self.ping_ms = 0  # The usual round trip.
        self.needed_delay = 0  # Ticks within which nearly all its clicks can take effect.

    def measure(self, seen: int, now: int) -> None:
        """Take a sample. A screen runs one trip behind, so a message arrives a round trip after its tick."""
        self._lags.append(max(0, now - seen))
        lags = sorted(self._lags)
        usual = lags[: max(1, len(lags) - OUTLIERS)]
        self.ping_ms = ms_in(sum(usual) / len(usual))
        self.needed_delay = usual[-1] + 1

    def clamp_tick(self, seen: int, now: int) -> int:
        """Bound a claimed tick: never decreasing, never ahead, and at most half a second back."""
        self._seen = min(max(seen, self._seen, now - MAX_REWIND_TICKS), now)
        return self._seen

    def may_click(self, seen: int) -> bool:
        """Charge one click to the rate limit. It counts by `seen`, so that a stall costs no honest click."""
        paid_until = max(self._paid_until, seen) + TICKS_PER_CLICK
        if paid_until - seen > CLICK_BURST * TICKS_PER_CLICK:
            return False
        self._paid_until = paid_until
        return True
