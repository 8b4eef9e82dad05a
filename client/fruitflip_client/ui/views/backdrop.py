"""The backdrop: an orchard under drifting clouds, out to the window's edges."""

from math import ceil, floor

from fruitflip_assets import picture
from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.geometry import Rect
from fruitflip_client.ui.theme import STAGE

HILLS = Rect(0, STAGE.bottom - 120, 560, 120)
OVERLAP = 2  # Hides the seam between two pictures, wherever rounding puts them.
CLOUDS = ((40, 150, 132, 5), (560, 330, 104, 3), (900, 210, 150, 4))  # Each one's x, y, width and speed.
CLOUD_ASPECT = 0.47
CLOUD_TINT = (*theme.WHITE, 170)
LONGEST_STEP_SECONDS = 0.05


class Backdrop:
    """The scenery behind every screen. It moves only in frames that are drawn anyway, and asks for none."""

    def __init__(self) -> None:
        """Start with the clouds in their first places."""
        self._drifted = 0.0  # For how many seconds they have moved.
        self._drawn_at = 0.0  # When they were last drawn.

    def draw(self, canvas: Canvas, now: float, reduced_motion: bool) -> None:
        """Draw the clouds and the ground. The sky is the canvas's own colour."""
        if not reduced_motion:
            self._drifted += min(now - self._drawn_at, LONGEST_STEP_SECONDS)
        self._drawn_at, window = now, canvas.visible
        for start, y, width, speed in CLOUDS:
            x = window.x + (start + width + speed * self._drifted) % (window.width + width) - width / 2
            cloud = Rect.around((x, y), width, width * CLOUD_ASPECT)
            canvas.picture(picture("backdrop/cloud"), cloud, tint=CLOUD_TINT, glides=True)
        canvas.cached(window, _draw_ground, window)


def _draw_ground(canvas: Canvas, window: Rect) -> None:
    """Repeat the hills across the window, over grass that reaches its bottom."""
    for index in range(floor(window.x / HILLS.width), ceil(window.right / HILLS.width)):
        canvas.picture(picture("backdrop/hills"), HILLS.moved(index * HILLS.width, 0).grown(OVERLAP))
    grass = window._replace(y=STAGE.bottom, height=window.bottom - STAGE.bottom)
    canvas.panel(grass.grown(OVERLAP), theme.GRASS, radius=0)
