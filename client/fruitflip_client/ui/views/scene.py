"""Everything that one frame of a match is drawn from."""

from typing import NamedTuple

from fruitflip_client.session.match_state import MatchState, has_turn
from fruitflip_client.ui.widgets.geometry import Point
from fruitflip_shared.conclusions.viewer import addressed_seat
from fruitflip_shared.game.prediction import Prediction
from fruitflip_shared.game.snapshot import Phase, Scorecard, Snapshot
from fruitflip_shared.game.ticks import whole_seconds
from fruitflip_shared.protocol.server_messages import Started
from fruitflip_shared.text.catalogue import tr

HALF_TICK = 0.5


class Scene(NamedTuple):
    """One moment of a match."""

    started: Started
    """The players and the settings of the match."""
    latest: Snapshot
    """The newest snapshot, for cards and scores."""
    prediction: Prediction
    """The match at the tick on screen, for the fruit, the penalties and the clock."""
    between: float
    """The frame's offset from the predicted tick, from -0.5 to 0.5, so that any display rate is smooth."""
    pointer: Point
    """The pointer's position on the stage."""
    is_covered: bool
    """Whether the cards are hidden, so that they cannot be studied while play is stopped."""

    @classmethod
    def of(cls, match: MatchState, now: float, pointer: Point) -> "Scene":
        """Make the scene of a live match at a time on the window's clock."""
        prediction = match.prediction(now)
        between = (
            min(max(match.clock.read(now) - prediction.tick, 0), 1) - HALF_TICK if prediction.playing else 0
        )
        is_cut_off = match.frozen_at is not None and match.is_live
        is_covered = is_cut_off or match.latest.phase in (Phase.PAUSED, Phase.WAITING)
        return cls(match.started, match.latest, prediction, between, pointer, is_covered)

    @property
    def can_click(self) -> bool:
        """Whether the viewer may click now: they have a seat, play is running, and it is their turn."""
        return has_turn(self.started, self.latest) and self.prediction.playing

    @property
    def rest_left(self) -> int:
        """The ticks until this viewer may hit a fruit again."""
        return self.latest.rest_left(self.started.seat, self.prediction.played)

    def is_viewer(self, seat: int) -> bool:
        """Tell whether the screen calls a seat's player "you"."""
        return seat == addressed_seat(self.started.settings, self.started.seat)

    def name_of(self, seat: int) -> str:
        """Give the name of a seat's player, or "You"."""
        return tr("players.you") if self.is_viewer(seat) else self.started.players[seat].label

    def scorecard(self, seat: int) -> Scorecard:
        """Give a seat's latest scorecard, with the penalties for the bounces that have been drawn so far."""
        return self.prediction.with_penalties(self.latest.seats[seat].scorecard)

    def ticks_left(self, wait: int) -> int:
        """Give the ticks that are left of a snapshot's wait. It stays above 0 until the server ends it."""
        return max(1, wait - max(0, self.prediction.tick - self.latest.tick))

    def seconds_left(self, wait: int) -> int:
        """Give the whole seconds that are left of a snapshot's wait, as a countdown shows them."""
        return whole_seconds(self.ticks_left(wait))

    @property
    def match_ticks_left(self) -> int:
        """The ticks of play that are left until the match's time limit."""
        return self.prediction.settings.limit_ticks - self.prediction.played
