"""The core's clock: the tick number, and the alarms that wake sleeping matches."""

from collections import defaultdict

# Above this load, lobby lists, spectators and pages are slowed, so that matches stay on time.
BUSY_LOAD = 0.4
ENDING_GAP_TICKS = 3  # A busy server ends at most one match in this many ticks.


class Clock:
    """The only time that the core knows. `GameServer` advances it."""

    def __init__(self) -> None:
        """Create a clock at tick zero."""
        self.now = 0  # Ticks since the start.
        self.load = 0.0  # The share of each tick for which the server has recently been busy.
        self._next_ending_at = 0  # The tick from which a busy server may end another match.
        # For each tick, the codes of the rooms to wake.
        self._alarms: defaultdict[int, list[str]] = defaultdict(list)

    @property
    def has_alarms(self) -> bool:
        """Whether any match is still to be woken."""
        return bool(self._alarms)

    @property
    def is_busy(self) -> bool:
        """Whether the load is so high that all work except players' own matches should slow down."""
        return self.load > BUSY_LOAD

    def take_ending_turn(self) -> bool:
        """Tell whether a match whose time is up may end now. An ending costs as much as many clicks.

        Matches that start together would end together, so a busy server has them take turns.
        """
        if self.is_busy and self.now < self._next_ending_at:
            return False
        self._next_ending_at = self.now + ENDING_GAP_TICKS
        return True

    def set_alarm(self, tick: int, code: str) -> None:
        """Have a room woken on a coming tick. An alarm is never cancelled: the room may ignore it."""
        self._alarms[tick].append(code)

    def advance(self, load: float) -> list[str]:
        """Go on to the next tick, and give the codes of the rooms whose alarms are due."""
        self.now += 1
        self.load = load
        return self._alarms.pop(self.now, [])
