"""Curves, flattened to points closely enough to look smooth."""

import math
import re
from dataclasses import dataclass

Point = tuple[float, float]
"""A place in a picture."""

CURVE_STEPS = 32
"""Straight pieces in one Bezier curve."""
OVAL_STEPS = 144
"""Straight pieces in one oval."""
FULL_TURN_DEGREES = 360
"""The degrees in a full circle."""


@dataclass(frozen=True)
class Shape:
    """A run of points: open when it is drawn as a line, closed when it is filled."""

    points: tuple[Point, ...]
    """The points, in drawing order."""

    def moved(self, right: float, down: float) -> "Shape":
        """The same shape, moved."""
        return Shape(tuple((x + right, y + down) for x, y in self.points))

    def scaled(self, factor: float) -> "Shape":
        """The same shape, scaled about the origin."""
        return Shape(tuple((x * factor, y * factor) for x, y in self.points))

    def turned(self, degrees: float) -> "Shape":
        """The same shape, rotated clockwise about the origin."""
        sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        return Shape(tuple((x * cosine - y * sine, x * sine + y * cosine) for x, y in self.points))

    def mirrored(self) -> "Shape":
        """The same shape, reflected from left to right."""
        return Shape(tuple((-x, y) for x, y in self.points))

    def pair(self) -> tuple["Shape", "Shape"]:
        """The shape and its reflection, as for ears or wings."""
        return self, self.mirrored()

    def symmetric(self) -> "Shape":
        """The whole of a shape of which this is one half."""
        return Shape(self.points + self.mirrored().points[::-1])

    def ring(self, count: int) -> list["Shape"]:
        """Copies spread evenly around the origin, as for petals."""
        return [self.turned(FULL_TURN_DEGREES * index / count) for index in range(count)]

    def rounded(self, reach: float) -> "Shape":
        """A polygon whose corners are each replaced by a curve that starts `reach` before them."""
        points: list[Point] = []
        for index, corner in enumerate(self.points):
            before, after = self.points[index - 1], self.points[(index + 1) % len(self.points)]
            points += _bezier([_towards(corner, before, reach), corner, _towards(corner, after, reach)])
        return Shape(tuple(points))


def path(text: str) -> Shape:
    """One stroke in SVG notation: absolute M, L, Q and C, with a letter before every segment."""
    points: list[Point] = []
    for command, arguments in re.findall(r"([MLQC])([^MLQC]+)", text):
        numbers = [float(word) for word in arguments.replace(",", " ").split()]
        controls = list(zip(numbers[::2], numbers[1::2], strict=True))
        points += controls if command in "ML" else _bezier([points[-1], *controls])
    return Shape(tuple(points))


def oval(x: float, y: float, half_width: float, half_height: float) -> Shape:
    """An upright ellipse centred on (x, y)."""
    angles = [math.tau * step / OVAL_STEPS for step in range(OVAL_STEPS + 1)]
    return Shape(tuple((x + half_width * math.cos(a), y + half_height * math.sin(a)) for a in angles))


def circle(x: float, y: float, radius: float) -> Shape:
    """A circle centred on (x, y)."""
    return oval(x, y, radius, radius)


def box(left: float, top: float, right: float, bottom: float, radius: float) -> Shape:
    """A rectangle whose corners are quarter circles."""
    quarter = OVAL_STEPS // 4
    inner_left, inner_right, inner_top, inner_bottom = (
        left + radius,
        right - radius,
        top + radius,
        bottom - radius,
    )
    centres = [
        (inner_right, inner_bottom),
        (inner_left, inner_bottom),
        (inner_left, inner_top),
        (inner_right, inner_top),
    ]
    points: list[Point] = []
    for index, (x, y) in enumerate(centres):
        points += circle(x, y, radius).points[index * quarter : (index + 1) * quarter + 1]
    return Shape((*points, points[0]))


def star(x: float, y: float, radius: float) -> Shape:
    """A plump five-pointed star with soft tips."""
    spikes = Shape(((0, -radius),)).ring(5)
    corners = [corner.points[0] for spike in spikes for corner in (spike, spike.scaled(0.52).turned(36))]
    return Shape(tuple(corners)).rounded(radius / 6).moved(x, y)


def _bezier(controls: list[Point]) -> list[Point]:
    """Points along a Bezier curve of any degree, both ends included."""
    points = []
    for step in range(CURVE_STEPS + 1):
        row = controls
        while len(row) > 1:
            row = [_between(row[index], row[index + 1], step / CURVE_STEPS) for index in range(len(row) - 1)]
        points.append(row[0])
    return points


def _between(start: Point, end: Point, share: float) -> Point:
    """The point `share` of the way from start to end."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _towards(start: Point, end: Point, distance: float) -> Point:
    """The point `distance` from start in the direction of end."""
    return _between(start, end, distance / math.dist(start, end))
