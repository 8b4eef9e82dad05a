"""What is on a player's screen at a tick. Client, bots and referee all work it out here, and so agree."""

from typing import NamedTuple

from fruitflip_shared.game.fruit import Fruits
from fruitflip_shared.game.physics import coast
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.game.ticks import ticks_in

MAX_PREDICTED_TICKS = ticks_in(1)  # With no news for this long the picture stands still.


class CardAim(NamedTuple):
    """A click on a card."""

    deal: int
    """Which board was on screen."""
    card: int
    """Its place on that board."""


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
    """What the picture is worked out from."""
    tick: int
    """The tick on screen."""
    settings: Settings
    """Of the match."""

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
        return coast(self.snapshot.fruits, max(0, self.played - self.snapshot.played))
