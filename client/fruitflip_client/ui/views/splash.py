"""The splash of a fruit that has been hit."""

from dataclasses import dataclass
from math import cos, sin, tau

from fruitflip_client.ui.views.effects import Effect
from fruitflip_client.ui.views.motion import ease_out, part_of
from fruitflip_client.ui.widgets.canvas import Canvas

DISC_SIZE = 48  # Every drop is one image of this size, scaled.
# Each drop's direction as a share of a turn, and its reach and size as multiples of the fruit's radius.
DROPS = (
    (0, 2.0, 0.5),
    (0.13, 1.2, 0.8),
    (0.27, 2.3, 0.35),
    (0.4, 1.5, 0.65),
    (0.52, 2.1, 0.45),
    (0.66, 1.1, 0.8),
    (0.77, 2.4, 0.35),
    (0.9, 1.5, 0.6),
)
LARGEST_RADIUS = 26  # A larger fruit splashes no further, or it would cover much of the field.
POOL = 2.2  # The diameter of the middle, as a multiple of the fruit's radius.
SPREAD_SHARE = 0.4  # The juice spreads for this share of the time, and then fades.
OPACITY = 0.65  # Pale, so that nobody takes it for a fruit.


@dataclass
class Splash(Effect):
    """Juice that spreads on the paper, and fades."""

    radius: float
    """The radius of the fruit."""
    seconds = 0.55
    is_decoration = True

    def draw(self, canvas: Canvas, share: float) -> None:
        """Draw a pool, and drops round it. Their pattern is turned differently at each place."""
        (x, y), radius = self.at, min(self.radius, LARGEST_RADIUS)
        spread, opacity = (
            ease_out(part_of(share, 0, SPREAD_SHARE)),
            OPACITY * (1 - part_of(share, SPREAD_SHARE)),
        )
        canvas.mark(self.at, DISC_SIZE, self.colour, zoom=POOL * radius / DISC_SIZE, opacity=opacity)
        for turn, reach, size in DROPS:
            angle, distance = tau * turn + x + y, radius * reach * spread
            at = (x + distance * cos(angle), y + distance * sin(angle))
            canvas.mark(at, DISC_SIZE, self.colour, zoom=radius * size / DISC_SIZE, opacity=opacity)
