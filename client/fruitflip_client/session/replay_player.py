"""Playing a replay back, with pause, seek and speed, by running the rules on its inputs again."""

from bisect import bisect_right
from operator import attrgetter

from msgspec.structs import replace

from fruitflip_client.training.playback import Playback
from fruitflip_shared.game.prediction import Prediction
from fruitflip_shared.game.snapshot import Snapshot
from fruitflip_shared.game.ticks import TICKS_PER_SECOND, ticks_in
from fruitflip_shared.protocol.server_messages import Started
from fruitflip_shared.replay import Replay

SPEEDS = (0.5, 1, 2, 4)
KEYFRAME_TICKS = ticks_in(20)  # The most ticks that a seek has to simulate.
SNAPSHOT_TICKS = ticks_in(0.5)  # The longest gap between snapshots, as from a server.


class ReplayPlayer:
    """The playback of one replay. The match is over, so every board is shown with nothing withheld."""

    def __init__(self, replay: Replay) -> None:
        """Create a player for a replay, positioned at the end of the opening countdown."""
        self.replay = replay  # What is shown.
        # The match's start, as a spectator is told of it.
        self.started = Started(0, replay.match_id, replay.log.settings, None, replay.players)
        self.speed: float = 1  # One of SPEEDS.
        self.is_running = True  # False while paused.
        self._playback = Playback(replay.log)  # The match, simulated up to the position.
        self._playback.skip_countdown()
        self.first_tick = self._playback.match.tick  # The left end of the seek bar.
        self.position = float(self.first_tick)  # In ticks.
        self._keyframes = [self._playback.copy_at(self.first_tick)]  # Saved states for seeks to start from.

    @property
    def is_at_end(self) -> bool:
        """Whether there is no more to show."""
        return self._playback.is_over

    @property
    def progress(self) -> float:
        """How much of the replay has been shown, from 0 to 1."""
        return self.progress_at(self.position)

    def progress_at(self, tick: float) -> float:
        """Give a tick's position in the replay, from 0 to 1."""
        return (tick - self.first_tick) / max(1, self.replay.log.ticks - self.first_tick)

    def set_running(self, is_running: bool) -> None:
        """Pause or resume the playback."""
        self.is_running = is_running

    def set_speed(self, speed: float) -> None:
        """Change the speed."""
        self.speed = speed

    def advance(self, seconds: float) -> list[Snapshot]:
        """Run for a frame, and give the snapshots that a spectator would have had."""
        self.add_keyframe()  # One in each frame covers an hour's replay in a few seconds.
        if self.is_running:
            self.position = min(
                self.position + seconds * self.speed * TICKS_PER_SECOND, self.replay.log.ticks
            )
        snapshots = []
        while self._playback.match.tick + 1 <= self.position and not self.is_at_end:
            if self._playback.advance() or self._playback.match.tick % SNAPSHOT_TICKS == 0:
                snapshots.append(self.snapshot())
        return snapshots

    def seek(self, tick: float) -> None:
        """Go to a tick, from the last keyframe before it."""
        self.position = min(max(tick, self.first_tick), self.replay.log.ticks)
        while self._keyframes[-1].match.tick + KEYFRAME_TICKS <= self.position and self.add_keyframe():
            pass
        index = bisect_right(self._keyframes, self.position, key=attrgetter("match.tick")) - 1
        self._playback = self._keyframes[index].copy_at(int(self.position))

    def add_keyframe(self) -> bool:
        """Make the next keyframe, and tell whether any was left to make."""
        last = self._keyframes[-1]
        if last.is_over:
            return False
        self._keyframes.append(last.copy_at(last.match.tick + KEYFRAME_TICKS))
        return True

    def snapshot(self) -> Snapshot:
        """Give the match as it stands, with each board that anyone saw."""
        match, links = self._playback.match, [(ping_ms, 0) for ping_ms in self.replay.pings_ms]
        viewpoints = dict.fromkeys(map(match.viewpoint, range(match.settings.players)))
        snapshots = [match.snapshot(viewpoint, links) for viewpoint in viewpoints]
        return replace(snapshots[0], boards=tuple(board for view in snapshots for board in view.boards))

    def prediction(self) -> Prediction:
        """Give what belongs on screen."""
        return Prediction(self.snapshot(), self._playback.match.tick, self._playback.match.settings)
