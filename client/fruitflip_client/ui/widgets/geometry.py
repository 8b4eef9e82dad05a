"""Rectangles on the stage, whose origin is at its top left."""

from typing import NamedTuple

Point = tuple[float, float]


class Rect(NamedTuple):
    """A rectangle, in pixels of the default window."""

    x: float
    """The left edge."""
    y: float
    """The top edge."""
    width: float
    """The width."""
    height: float
    """The height."""

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Rect":
        """Make a rectangle from its centre and its size."""
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        """The right edge."""
        return self.x + self.width

    @property
    def bottom(self) -> float:
        """The bottom edge."""
        return self.y + self.height

    @property
    def centre(self) -> Point:
        """The middle."""
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, point: Point) -> bool:
        """Tell whether a point is inside."""
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def clamp(self, point: Point) -> Point:
        """Give the nearest point that is inside, or on the edge."""
        return min(max(point[0], self.x), self.right), min(max(point[1], self.y), self.bottom)

    def grown(self, margin: float) -> "Rect":
        """Give the rectangle with a margin added on every side. A negative margin shrinks it."""
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def narrowed(self, margin: float) -> "Rect":
        """Give the rectangle with a margin taken from its left and its right."""
        return Rect(self.x + margin, self.y, self.width - 2 * margin, self.height)

    def moved(self, dx: float, dy: float) -> "Rect":
        """Give the same rectangle, moved right by `dx` and down by `dy`."""
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def top_middle(self, down: float) -> Point:
        """Give the point that is `down` pixels below the middle of the top edge."""
        return self.x + self.width / 2, self.y + down

    def columns(self, count: int, gap: float) -> list["Rect"]:
        """Cut the rectangle into equal columns, with gaps between them."""
        width = (self.width - gap * (count - 1)) / count
        return [Rect(self.x + index * (width + gap), self.y, width, self.height) for index in range(count)]

    def below(self, steps: int, gap: float = 0) -> "Rect":
        """Give the same rectangle, a number of rows further down."""
        return self.moved(0, steps * (self.height + gap))
