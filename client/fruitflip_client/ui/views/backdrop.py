"""The backdrop: an orchard under drifting clouds, out to the window's edges."""

from math import ceil, floor

from fruitflip_assets import picture
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect

RIDGE = Rect(0, theme.GRASS_TOP - 66, 560, 68)
OVERLAP = 1  # Hides the seam between two pictures, wherever rounding puts them.
CLOUDS = ((40, 150, 132, 5), (560, 330, 104, 3), (900, 210, 150, 4))  # Each cloud's x, y, width and speed.
CLOUD_ASPECT = 0.47
CLOUD_TINT = (*theme.WHITE, 170)
LONGEST_STEP_SECONDS = 0.05


class Backdrop:
    """The scenery behind every screen. It never causes a frame, and moves only in frames that are drawn."""

    def __init__(self) -> None:
        """Create the backdrop, with the clouds in their starting places."""
        self._drifted = 0.0  # How many seconds the clouds have moved for.
        self._drawn_at = 0.0  # When the clouds were last drawn.

    def draw(self, canvas: Canvas, now: float, is_still: bool) -> None:
        """Draw the clouds and the hills. The sky and the grass are the canvas's own colours."""
        if not is_still:
            self._drifted += min(now - self._drawn_at, LONGEST_STEP_SECONDS)
        self._drawn_at, window = now, canvas.visible
        for start, y, width, speed in CLOUDS:
            x = window.x + (start + width + speed * self._drifted) % (window.width + width) - width / 2
            cloud = Rect.around((x, y), width, width * CLOUD_ASPECT)
            canvas.picture(picture("backdrop/cloud"), cloud, tint=CLOUD_TINT, glides=True)
        canvas.cached(window, _draw_ridge, window)


def _draw_ridge(canvas: Canvas, window: Rect) -> None:
    """Repeat the ridge across the window."""
    for index in range(floor(window.x / RIDGE.width), ceil(window.right / RIDGE.width)):
        canvas.picture(picture("backdrop/ridge"), RIDGE.moved(index * RIDGE.width, 0).grown(OVERLAP))
