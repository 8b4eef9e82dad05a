"""One seat's latency, measured from the ticks that its messages quote, and its click rate limit."""

from collections import deque

from fruitflip_shared.game.ticks import TICKS_PER_SECOND, ms_in
from fruitflip_shared.ratings import MAX_RATED_PING_MS

MAX_REWIND_TICKS = TICKS_PER_SECOND // 2
CLICKS_PER_SECOND = 10
CLICK_BURST = 10
TICKS_PER_CLICK = TICKS_PER_SECOND // CLICKS_PER_SECOND
LAG_SAMPLES = 16
SAMPLE_TICKS = TICKS_PER_SECOND // 2  # One sample covers this long, however many messages came.
OUTLIERS = 1  # This many of the slowest samples are ignored as stalls.


class LatencyTracker:
    """One seat's round trip and click timing, in one match.

    One figure, `lag`, is shown as the ping, sets the delay, and bounds how far back a click counts. So a
    client that lies about its ticks gets no time that its ping does not show.
    """

    def __init__(self) -> None:
        """Create a tracker with no samples."""
        self._lags: deque[int] = deque(maxlen=LAG_SAMPLES)  # The slowest message of each sample, newest last.
        self._sample = -1  # The number of the latest sample.
        self._seen = 0  # The latest tick that a click was accepted for.
        self._paid_until = 0  # The click rate limit: each click moves this tick on by TICKS_PER_CLICK.
        self.joined_at = 0  # The tick at which the player last connected. Earlier clicks were made offline.
        self.last_due = 0  # The play time at which the seat's latest click takes effect.
        self.serial = 0  # The serial of the seat's latest click.
        self.lag = 0  # The round trip in ticks. Nearly all of the seat's messages arrive within it.
        self.ping_ms = 0  # The round trip in milliseconds, as it is shown.
        self.peak_lag = 0  # The highest `lag` during play.
        self._slow_click_lead = 0  # Clicks that counted with a high ping, minus those with a low ping.

    @property
    def has_high_ping(self) -> bool:
        """Whether the ping is too high for a rated match."""
        return self.ping_ms > MAX_RATED_PING_MS

    @property
    def mostly_had_high_ping(self) -> bool:
        """Whether the ping was too high for most of the clicks that counted."""
        return self._slow_click_lead > 0

    def count_click(self) -> None:
        """Count a click that had an effect. Other clicks are left out, so that they cannot hide a lie."""
        self._slow_click_lead += 1 if self.has_high_ping else -1

    def measure(self, seen: int, now: int, is_playing: bool) -> None:
        """Take a sample. A screen is one trip behind, so a message arrives a round trip after its tick."""
        lag, sample = now - seen if seen < now else 0, now // SAMPLE_TICKS
        if sample != self._sample or lag > self._lags[-1]:
            if sample == self._sample:
                self._lags.pop()
            self._lags.append(lag)
            self._sample = sample
            self.lag = sorted(self._lags)[max(0, len(self._lags) - 1 - OUTLIERS)]
            self.ping_ms = ms_in(self.lag)
        if is_playing and self.lag > self.peak_lag:
            self.peak_lag = self.lag

    def clamp_tick(self, seen: int, now: int) -> int:
        """Limit a claimed tick: not before the last click's, not in the future, and not too long ago."""
        self._seen = min(max(seen, self._seen, now - MAX_REWIND_TICKS), now)
        return self._seen

    def may_click(self, seen: int) -> bool:
        """Charge a click to the rate limit. Time is counted by `seen`, so a stall loses no honest click."""
        paid_until = max(self._paid_until, seen) + TICKS_PER_CLICK
        if paid_until - seen > CLICK_BURST * TICKS_PER_CLICK:
            return False
        self._paid_until = paid_until
        return True
