"""Client-side prediction: the match at the tick on screen. Clients, bots and lag compensation share it."""

from typing import NamedTuple

from msgspec.structs import replace

from fruitflip_shared.game.fruit import Fruits
from fruitflip_shared.game.physics import Step, run
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.game.snapshot import Phase, Scorecard, Snapshot
from fruitflip_shared.game.ticks import ticks_in

MAX_PREDICTED_TICKS = ticks_in(1)  # After this long without a snapshot, the picture stands still.


class CardAim(NamedTuple):
    """A click on a card."""

    deal: int
    """Which board was on screen."""
    card: int
    """The card's index on that board."""


class FieldAim(NamedTuple):
    """A click in the field."""

    x: int
    """Subpixels from the left."""
    y: int
    """Subpixels from the bottom."""


Aim = CardAim | FieldAim


class Prediction(NamedTuple):
    """A snapshot, carried forward to a later tick."""

    snapshot: Snapshot
    """The snapshot that the prediction starts from."""
    tick: int
    """The tick on screen."""
    settings: Settings
    """The match's settings."""

    @property
    def played(self) -> int:
        """The play time on screen."""
        if self.snapshot.phase is not Phase.PLAYING:
            return self.snapshot.played
        return min(self.snapshot.played + self.tick - self.snapshot.tick, self.settings.limit_ticks)

    @property
    def playing(self) -> bool:
        """Whether things move and clicks count."""
        return self.snapshot.phase is Phase.PLAYING and self.played < self.settings.limit_ticks

    def fruits(self) -> Fruits:
        """Give the fruit where the screen has them."""
        return self._run().fruits

    def penalties(self) -> tuple[int, int]:
        """Count the match's bounces and collisions up to the tick on screen. Every seat pays for each."""
        confirmed, predicted = self.snapshot.seats[0].scorecard, self._run()
        return confirmed.bounces + predicted.bounces, confirmed.collisions + predicted.collisions

    def with_penalties(self, scorecard: Scorecard) -> Scorecard:
        """Give a scorecard with the penalties of the tick on screen, whichever snapshot it came from."""
        (bounces, collisions), prices = self.penalties(), self.settings.prices
        change = (bounces - scorecard.bounces) * prices.bounce
        change += (collisions - scorecard.collisions) * prices.collision
        return replace(scorecard, score=scorecard.score + change, bounces=bounces, collisions=collisions)

    def _run(self) -> Step:
        """Run the physics from the snapshot to the tick on screen."""
        return run(self.snapshot.fruits, max(0, self.played - self.snapshot.played))
