"""Playing a replay back, with pause, seek and speed. The rules are simply run again."""

from msgspec.structs import replace

from fruitflip_shared.game.match import Match
from fruitflip_shared.game.prediction import Prediction
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.game.ticks import TICKS_PER_SECOND
from fruitflip_shared.protocol.server_messages import Started
from fruitflip_shared.replay import Replay

SPEEDS = (0.5, 1, 2, 4)


class ReplayPlayer:
    """The match is over, so it shows every player's board with nothing withheld."""

    def __init__(self, replay: Replay) -> None:
        """Stand at the end of the opening count, and run."""
        self.replay = replay  # What is shown.
        # As for a spectator.
        self.started = Started(0, replay.match_id, replay.log.settings, None, replay.players)
        self.speed: float = 1  # Times real time.
        self.is_running = True  # False while paused.
        self._inputs = replay.log.by_tick()  # Of the whole match.
        self._match = Match(replay.log.settings, replay.log.seed)  # Run as far as the position.
        while self._match.phase is Phase.COUNT and not self.is_at_end:
            self._step()
        self.first_tick = self._match.tick  # The left end of the bar.
        self.position = float(self.first_tick)  # In ticks.

    @property
    def is_at_end(self) -> bool:
        """Whether there is no more to show."""
        return self._match.tick >= self.replay.log.ticks or self._match.outcome is not None

    @property
    def share(self) -> float:
        """How far through it is, from 0 to 1."""
        return (self.position - self.first_tick) / max(1, self.replay.log.ticks - self.first_tick)

    def _step(self) -> bool:
        """Run one tick, and tell whether anything happened."""
        return bool(self._match.advance(self._inputs.get(self._match.tick + 1, ())))

    def advance(self, seconds: float) -> list[Snapshot]:
        """Run for a frame, and give the snapshots that a spectator would have had."""
        if self.is_running:
            self.position = min(
                self.position + seconds * self.speed * TICKS_PER_SECOND, self.replay.log.ticks
            )
        news = []
        while self._match.tick + 1 <= self.position and not self.is_at_end:
            if self._step():
                news.append(self.snapshot())
        return news

    def seek(self, tick: float) -> None:
        """Go to a tick. The way back is to start again."""
        self.position = min(max(tick, self.first_tick), self.replay.log.ticks)
        if self.position < self._match.tick:
            self._match = Match(self.replay.log.settings, self.replay.log.seed)
        while self._match.tick + 1 <= self.position and not self.is_at_end:
            self._step()

    def snapshot(self) -> Snapshot:
        """Give the match as it stands, with each board that anyone saw."""
        match, links = self._match, [(ping_ms, 0) for ping_ms in self.replay.pings_ms]
        viewpoints = dict.fromkeys(map(match.viewpoint, range(match.settings.players)))
        snapshots = [match.snapshot(viewpoint, links) for viewpoint in viewpoints]
        return replace(snapshots[0], boards=tuple(board for view in snapshots for board in view.boards))

    def prediction(self) -> Prediction:
        """Give what belongs on screen."""
        return Prediction(self.snapshot(), self._match.tick, self._match.settings)
