"""What the load test's players count, all together."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate


@dataclass
class Counters:
    """Counters summed over all load-test players."""

    clicks_sent: int = 0
    """Clicks sent, each at the middle of a fruit."""
    clicks_scored: int = 0
    """Clicks that scored. The others lost their fruit to an earlier click."""
    bytes_received: int = 0
    """Bytes of WebSocket frames and handshakes, without TLS and TCP."""
    waits_ms: Counter[int] = field(default_factory=Counter)
    """For each time from a click to the snapshot that answered it, how many clicks took that long."""
    errors: Counter[str] = field(default_factory=Counter)
    """Refusals and lost connections, counted by their sentence."""

    def wait_ms(self, share: float) -> int | None:
        """Give the time within which this share of the clicks was answered, if any was."""
        waits = sorted(self.waits_ms)
        totals = accumulate(self.waits_ms[wait] for wait in waits)
        wanted = share * self.waits_ms.total()
        return next((wait for wait, total in zip(waits, totals, strict=True) if total >= wanted), None)
