"""The client's copy of one match."""

from collections import deque

from fruitflip_client.session.clock import TickClock
from fruitflip_shared.game.prediction import MAX_PREDICTED_TICKS, Prediction
from fruitflip_shared.game.settings import Venue
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.protocol.server_messages import Beaten, Finished, Saved, Started

KEPT_SNAPSHOTS = 32
KEPT_NEWS = 256


def has_turn(started: Started, snapshot: Snapshot) -> bool:
    """Tell whether a viewer has a seat, and need not wait for someone elsewhere to finish their turn."""
    turn, is_together = snapshot.turn, started.settings.venue is Venue.TOGETHER
    return started.seat is not None and (turn is None or is_together or turn.seat == started.seat)


class MatchState:
    """Recent snapshots, and an estimate of the server's tick. It is made anew after a reconnect."""

    def __init__(self, started: Started, first: Snapshot, at: float) -> None:
        """Create the state from a match's first snapshot."""
        self.started = started  # The match's players and settings.
        self.latest = first  # Cards and scores are shown from this, as soon as it arrives.
        self.finished: Finished | None = None  # The result, once the match is over.
        self.saved: Saved | None = None  # Whether the server has stored the result.
        self._serial = first.seats[started.seat or 0].answered  # The serial of our last click.
        self.clock = TickClock(first.tick, at)  # Says at which tick the fruit are drawn.
        self.frozen_at: int | None = None  # The tick on screen when the connection was lost.
        self._snapshots = deque([first], maxlen=KEPT_SNAPSHOTS)  # The recent snapshots, oldest first.
        self._news: deque[Snapshot | Beaten] = deque([first], maxlen=KEPT_NEWS)  # Kept for `take_news`.

    @property
    def is_live(self) -> bool:
        """Whether the match is still going."""
        return self.latest.phase is not Phase.OVER

    @property
    def is_ours(self) -> bool:
        """Whether the match is going, and we have a seat in it."""
        return self.is_live and self.started.seat is not None

    def next_serial(self) -> int:
        """Give the serial for a new click."""
        self._serial += 1
        return self._serial

    def receive(self, news: Snapshot | Beaten, at: float) -> None:
        """Take in a message about the match."""
        self._news.append(news)
        if isinstance(news, Snapshot):
            self.latest = news
            self._snapshots.append(news)
            self.clock.add_sample(news.tick, at)

    def freeze(self, now: float) -> None:
        """Stop the picture, since the connection is lost and the match will have stopped too."""
        self.frozen_at = self.prediction(now).tick

    def take_news(self) -> list[Snapshot | Beaten]:
        """Hand over every message since the last call. A bot or an animation must not miss any."""
        news = list(self._news)
        self._news.clear()
        return news

    def prediction(self, now: float) -> Prediction:
        """Give what belongs on screen at this moment."""
        tick = max(
            int(self.clock.read(now)) if self.frozen_at is None else self.frozen_at, self._snapshots[0].tick
        )
        snapshot = next(snapshot for snapshot in reversed(self._snapshots) if snapshot.tick <= tick)
        return Prediction(snapshot, min(tick, snapshot.tick + MAX_PREDICTED_TICKS), self.started.settings)
