"""Running a log forward in small steps."""

from bisect import bisect_right
from copy import copy, deepcopy

from fruitflip_shared.game.log import Log
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.snapshot import Phase, Snapshot


class Playback:
    """A match that is run from its log."""

    def __init__(self, log: Log) -> None:
        """Create the match of a log, at tick zero."""
        self.match = Match(log.settings, log.seed)  # The match, as far as it has run.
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

    def skip_countdown(self) -> None:
        """Run to the end of the opening countdown."""
        while self.match.phase is Phase.COUNTDOWN and not self.is_over:
            self.advance()

    def skip_quiet(self, most: int) -> None:
        """Skip at most `most` ticks in which nothing happens. Stop before a tick that has an input."""
        match = self.match
        stop = self._stops[bisect_right(self._stops, match.tick)]
        match.skip(max(0, min(match.quiet_ticks(), stop - match.tick - 1, most)))

    def advance(self) -> bool:
        """Run one tick, and tell whether anything happened."""
        return bool(self.match.advance(self._inputs.get(self.match.tick + 1, ())))

    def copy_at(self, tick: int) -> "Playback":
        """Give a copy that has run on to a tick. This one stays where it is."""
        later = copy(self)
        later.match = deepcopy(self.match)
        while later.match.tick < tick and not later.is_over:
            later.skip_quiet(tick - later.match.tick - 1)
            later.advance()
        later.match.inputs.clear()  # The log has them, and they would make each copy slower than the last.
        return later

    def seen_by(self, seat: int) -> Snapshot:
        """Give what a seat sees now."""
        return self.match.snapshot(seat, [(0, 0)] * self.match.settings.players)
