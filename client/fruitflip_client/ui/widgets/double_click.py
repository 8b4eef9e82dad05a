"""Telling the second click of a double click from a new click."""

from math import dist, inf

from fruitflip_client.ui.widgets.geometry import Point

DOUBLE_CLICK_SECONDS = 0.4
DOUBLE_CLICK_DISTANCE = 4


class DoubleClick:
    """The last click. A double click must not press what its first click brings under the pointer."""

    def __init__(self) -> None:
        """Begin with no click."""
        self._point: Point = (0, 0)  # Where the last click was.
        self._at = -inf  # When the last click came.
        self._target: object = None  # What was pressed by the last click that counted.

    def is_stray(self, point: Point, now: float, target: object) -> bool:
        """Note a click. Tell whether it repeats the last click, although something else is there now."""
        is_repeat = (
            now - self._at < DOUBLE_CLICK_SECONDS and dist(point, self._point) <= DOUBLE_CLICK_DISTANCE
        )
        self._point, self._at = point, now
        if not is_repeat:
            self._target = target
        return target != self._target
