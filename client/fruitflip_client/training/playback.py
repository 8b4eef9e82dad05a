"""Running a log forward in small steps."""

from bisect import bisect_right

from fruitflip_shared.game.inputs import Input
from fruitflip_shared.game.log import Log
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.snapshot import Snapshot


class Playback:
    """A match that is run from its log."""

    def __init__(self, log: Log) -> None:
        """Start at tick zero."""
        self.match = Match(log.settings, log.seed)  # As far as it has run.
        self._inputs = log.by_tick()  # The inputs of the whole match.
        self._last_tick = log.ticks  # Where the log ends.
        self._stops = sorted({*self._inputs, log.ticks})  # The ticks that cannot be skipped.

    @property
    def is_over(self) -> bool:
        """Whether there is no more to run."""
        return self.match.tick >= self._last_tick or self.match.outcome is not None

    @property
    def has_input_next(self) -> bool:
        """Whether the next tick has an input."""
        return self.match.tick + 1 in self._inputs

    def skip_quiet(self, played: int) -> None:
        """Skip quiet ticks, until the next tick has an input or reaches a play time."""
        match = self.match
        stop = self._stops[bisect_right(self._stops, match.tick)]
        match.skip(max(0, min(match.quiet_ticks(), stop - match.tick - 1, played - match.played - 1)))

    def advance(self) -> list[Input]:
        """Run one tick, and give the inputs that took effect."""
        match, logged = self.match, len(self.match.inputs)
        match.advance(self._inputs.get(match.tick + 1, ()))
        return [applied for _, applied in match.inputs[logged:]]

    def seen_by(self, seat: int) -> Snapshot:
        """Give what a seat sees now."""
        return self.match.snapshot(seat, [(0, 0)] * self.match.settings.players)
