"""The core's only time, and the alarms that matches set on it."""

from collections import defaultdict


class Clock:
    """The hub moves it on, and everything else reads it."""

    def __init__(self) -> None:
        """Stand at tick zero."""
        self.now = 0  # Ticks since the start.
        self.load = 0.0  # The share of each tick that the server has lately been busy for.
        self._alarms: defaultdict[int, list[str]] = defaultdict(list)  # By tick, the codes of rooms.

    @property
    def has_alarms(self) -> bool:
        """Whether any match is still to be woken."""
        return bool(self._alarms)

    def set_alarm(self, tick: int, code: str) -> None:
        """Have a room looked at on a coming tick. An alarm is never taken back: the room may ignore it."""
        self._alarms[tick].append(code)

    def advance(self, load: float) -> list[str]:
        """Go on to the next tick, and give the rooms whose alarms ring."""
        self.now += 1
        self.load = load
        return self._alarms.pop(self.now, [])
