"""Playing a replay back, with pause, seek and speed, by running the rules on its inputs again."""

from bisect import bisect_right
from copy import deepcopy
from operator import attrgetter

from msgspec.structs import replace

from fruitflip_shared.game.match import Match
from fruitflip_shared.game.prediction import Prediction
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.game.ticks import TICKS_PER_SECOND, ticks_in
from fruitflip_shared.protocol.server_messages import Started
from fruitflip_shared.replay import Replay

SPEEDS = (0.5, 1, 2, 4)
KEYFRAME_TICKS = ticks_in(20)  # The most that a seek has to run.
SNAPSHOT_TICKS = ticks_in(0.5)  # The longest gap between snapshots, as from a server.


class ReplayPlayer:
    """The playback of one replay. The match is over, so every board is shown with nothing withheld."""

    def __init__(self, replay: Replay) -> None:
        """Start at the end of the opening countdown."""
        self.replay = replay  # What is shown.
        # The match's start, as a spectator is told of it.
        self.started = Started(0, replay.match_id, replay.log.settings, None, replay.players)
        self.speed: float = 1  # One of SPEEDS.
        self.is_running = True  # False while paused.
        self._inputs = replay.log.by_tick()  # The inputs of the whole match.
        self._input_ticks = sorted({*self._inputs, replay.log.ticks})  # Those that cannot be skipped.
        self._match = Match(replay.log.settings, replay.log.seed)  # Run as far as the position.
        while self._match.phase is Phase.COUNT and not self.is_at_end:
            self._step(self._match)
        self.first_tick = self._match.tick  # The left end of the seek bar.
        self.position = float(self.first_tick)  # In ticks.
        self._keyframes = [deepcopy(self._match)]  # The match at intervals, for seeks to start from.

    @property
    def is_at_end(self) -> bool:
        """Whether there is no more to show."""
        return self._has_ended(self._match)

    @property
    def progress(self) -> float:
        """How far through it is, from 0 to 1."""
        return self.progress_at(self.position)

    def progress_at(self, tick: float) -> float:
        """Give how far through it a tick is."""
        return (tick - self.first_tick) / max(1, self.replay.log.ticks - self.first_tick)

    def set_running(self, is_running: bool) -> None:
        """Pause, or go on."""
        self.is_running = is_running

    def set_speed(self, speed: float) -> None:
        """Change the speed."""
        self.speed = speed

    def advance(self, seconds: float) -> list[Snapshot]:
        """Run for a frame, and give the snapshots that a spectator would have had."""
        self.add_keyframe()  # One a frame, so that even an hour is covered in a few seconds, unnoticed.
        if self.is_running:
            self.position = min(
                self.position + seconds * self.speed * TICKS_PER_SECOND, self.replay.log.ticks
            )
        snapshots = []
        while self._match.tick + 1 <= self.position and not self.is_at_end:
            if self._step(self._match) or self._match.tick % SNAPSHOT_TICKS == 0:
                snapshots.append(self.snapshot())
        return snapshots

    def seek(self, tick: float) -> None:
        """Go to a tick, from the last keyframe before it."""
        self.position = min(max(tick, self.first_tick), self.replay.log.ticks)
        while self._keyframes[-1].tick + KEYFRAME_TICKS <= self.position and self.add_keyframe():
            pass
        index = bisect_right(self._keyframes, self.position, key=attrgetter("tick")) - 1
        self._match = self._run_copy(self._keyframes[index], int(self.position))

    def add_keyframe(self) -> bool:
        """Make the next keyframe, and tell whether there was one left to make."""
        last = self._keyframes[-1]
        if self._has_ended(last):
            return False
        self._keyframes.append(self._run_copy(last, last.tick + KEYFRAME_TICKS))
        return True

    def _run_copy(self, keyframe: Match, tick: int) -> Match:
        """Give a copy of a keyframe, run on to a tick."""
        match = deepcopy(keyframe)
        while match.tick < tick and not self._has_ended(match):
            next_input = self._input_ticks[bisect_right(self._input_ticks, match.tick)]
            match.skip(min(match.quiet_ticks(), min(tick, next_input) - match.tick - 1))
            self._step(match)
        match.inputs.clear()  # The replay has them, and they would make each copy slower than the last.
        return match

    def _has_ended(self, match: Match) -> bool:
        """Tell whether a match has reached the replay's end."""
        return match.tick >= self.replay.log.ticks or match.outcome is not None

    def _step(self, match: Match) -> bool:
        """Run one tick, and tell whether anything happened."""
        return bool(match.advance(self._inputs.get(match.tick + 1, ())))

    def snapshot(self) -> Snapshot:
        """Give the match as it stands, with each board that anyone saw."""
        match, links = self._match, [(ping_ms, 0) for ping_ms in self.replay.pings_ms]
        viewpoints = dict.fromkeys(map(match.viewpoint, range(match.settings.players)))
        snapshots = [match.snapshot(viewpoint, links) for viewpoint in viewpoints]
        return replace(snapshots[0], boards=tuple(board for view in snapshots for board in view.boards))

    def prediction(self) -> Prediction:
        """Give what belongs on screen."""
        return Prediction(self.snapshot(), self._match.tick, self._match.settings)
