"""One seat's latency, measured from the ticks that its messages quote, and its click rate limit."""

from collections import deque

from fruitflip_shared.game.ticks import TICKS_PER_SECOND, ms_in
from fruitflip_shared.ratings import MAX_RATED_PING_MS

MAX_REWIND_TICKS = TICKS_PER_SECOND // 2
CLICKS_PER_SECOND = 10
CLICK_BURST = 10
TICKS_PER_CLICK = TICKS_PER_SECOND // CLICKS_PER_SECOND
LAG_SAMPLES = 16
SAMPLE_TICKS = TICKS_PER_SECOND // 2  # One sample stands for this long, however many messages came in it.
OUTLIERS = 1  # So many of the slowest samples are taken for stalls, and are not waited for.


class LatencyTracker:
    """One seat's round trip and click timing, in one match.

    One figure, `lag`, is shown as the ping, sets the delay, and bounds how far back a click counts. So a
    client that lies about its ticks gets no time that its ping does not show.
    """

    def __init__(self) -> None:
        """Start with no samples."""
        self._lags: deque[int] = deque(maxlen=LAG_SAMPLES)  # The slowest message of each sample, newest last.
        self._sample = -1  # The number of the latest sample.
        self._seen = 0  # The latest tick that a click was accepted for.
        self._paid_until = 0  # The click rate limit: each click moves this tick on by TICKS_PER_CLICK.
        self.joined_at = 0  # The tick of its present connection. Clicks from before were made offline.
        self.last_due = 0  # When its latest click takes effect.
        self.serial = 0  # Of its latest click.
        self.lag = 0  # The round trip in ticks, which nearly all its messages keep within.
        self.ping_ms = 0  # The same, as it is shown.
        self.peak_lag = 0  # The highest that has been during play.
        self._slow_click_lead = 0  # Its clicks that counted with a high ping, less those with a low one.

    @property
    def has_high_ping(self) -> bool:
        """Whether the ping is too high for a rated match."""
        return self.ping_ms > MAX_RATED_PING_MS

    @property
    def mostly_had_high_ping(self) -> bool:
        """Whether the ping was too high for most of the clicks that counted."""
        return self._slow_click_lead > 0

    def count_click(self) -> None:
        """Note a click that had an effect. Others are left out, so that idle clicks cannot hide a lie."""
        self._slow_click_lead += 1 if self.has_high_ping else -1

    def measure(self, seen: int, now: int, is_playing: bool) -> None:
        """Take a sample. A screen runs one trip behind, so a message arrives a round trip after its tick."""
        lag, sample = max(0, now - seen), now // SAMPLE_TICKS
        if sample != self._sample or lag > self._lags[-1]:
            if sample == self._sample:
                self._lags.pop()
            self._lags.append(lag)
            self._sample = sample
            self.lag = sorted(self._lags)[max(0, len(self._lags) - 1 - OUTLIERS)]
            self.ping_ms = ms_in(self.lag)
        if is_playing:
            self.peak_lag = max(self.peak_lag, self.lag)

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
