"""The movements of a card that is face up: a swell when it is matched, and a shake when it is not."""

from dataclasses import dataclass
from math import sin, tau
from typing import ClassVar

from fruitflip_client.ui.views.motion import part_of, there_and_back
from fruitflip_client.ui.widgets.geometry import Rect

MATCHED_ZOOM = 0.86  # A matched card lies smaller, so that the cards in play stand out.
SWELL_PIXELS = 16  # Less than the gaps on both sides of a card, so that it covers no neighbour.
SETTLE_SHARE = 0.7  # A matched card starts to shrink after this share of its gesture.
SHAKES = 3
SHAKE_PIXELS = 6


@dataclass
class Gesture:
    """A short movement of one card."""

    age: float
    """The seconds since it began. Below zero, it has still to begin."""
    seconds: ClassVar[float]
    """How long it lasts."""

    @property
    def share(self) -> float:
        """How much of it has gone, from 0 to 1."""
        return part_of(self.age, 0, self.seconds)

    def zoom(self, rect: Rect) -> float:
        """Give the card's size, as a multiple of its usual size."""
        return 1

    def shift(self) -> float:
        """Give how far the card is to the right of its place."""
        return 0


class Swell(Gesture):
    """A card of a pair swells, and then settles at the size of a matched card."""

    seconds = 0.7

    def zoom(self, rect: Rect) -> float:
        """Give the card's size."""
        swell = SWELL_PIXELS / rect.height * there_and_back(part_of(self.share, 0, SETTLE_SHARE))
        return 1 + swell - (1 - MATCHED_ZOOM) * part_of(self.share, SETTLE_SHARE)


class Shake(Gesture):
    """A card that did not match shakes from side to side."""

    seconds = 0.4

    def shift(self) -> float:
        """Give the card's distance from its place, which dies away."""
        return SHAKE_PIXELS * (1 - self.share) * sin(tau * SHAKES * self.share)
