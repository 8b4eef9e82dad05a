"""Frame pacing: the display's rate while anything moves, and a low rate otherwise."""

from collections.abc import Callable

import pyglet
from pyglet.window import BaseWindow

USUAL_REFRESH_RATE = 60
RESTING_RATE = 8  # Often enough to read the network, and for the session's heartbeats.
LINGER_SECONDS = 0.5  # How long the full rate lasts after the last event.


class FramePacer:
    """The scheduler of frames."""

    def __init__(self, window: BaseWindow, frame: Callable[[float], None]) -> None:
        """Start scheduling frames, at the full rate."""
        mode = window.screen.get_mode()
        self._full_rate = max(USUAL_REFRESH_RATE, (mode and mode.rate) or 0)  # The display's rate.
        self._frame = frame  # Makes one frame.
        self._rate = 0.0  # The current frames per second.
        self._busy_until = 0.0  # When the rate may drop again.

    def wake(self, now: float) -> None:
        """Use the full rate, since something has happened or is moving."""
        self._busy_until = now + LINGER_SECONDS
        self._set_rate(self._full_rate)

    def rest_if_idle(self, now: float) -> None:
        """Drop to the low rate, if nothing has happened for a while."""
        if now > self._busy_until:
            self._set_rate(RESTING_RATE)

    def _set_rate(self, rate: float) -> None:
        """Schedule frames at a rate, unless that is the present rate."""
        if rate != self._rate:
            self._rate = rate
            pyglet.clock.unschedule(self._frame)
            pyglet.clock.schedule_interval(self._frame, 1 / rate)
