"""The three fruits, and the field's measures. Lengths are whole subpixels, so every machine agrees."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from fruitflip_shared.record import Count, Record

SUBPIXELS = 256
FIELD_WIDTH_PX = 300
FIELD_HEIGHT_PX = 500
WIDTH = FIELD_WIDTH_PX * SUBPIXELS
HEIGHT = FIELD_HEIGHT_PX * SUBPIXELS
REACH = 2 * SUBPIXELS  # How far outside a fruit a click still hits: more than it moves in half a tick.
GENTLE_REACH = 8 * SUBPIXELS
MAX_SPEED = 8 * SUBPIXELS


class Species(NamedTuple):
    """What all appearances of one fruit have in common."""

    name: str
    """The fruit's name, as results spell it."""
    colour: tuple[int, int, int]
    """Red, green and blue."""
    diameter_px: int
    """The fruit's diameter, at the default window size."""
    dx_px_per_second: tuple[int, int]
    """The least and greatest starting speed sideways."""
    dy_px_per_second: tuple[int, int]
    """The least and greatest starting speed up or down."""


SPECIES = (
    Species("orange", (255, 149, 28), 36, (80, 130), (90, 140)),
    Species("apple", (226, 48, 58), 48, (150, 190), (40, 90)),
    Species("melon", (58, 160, 72), 72, (30, 70), (160, 200)),
)
RADII = tuple(species.diameter_px * SUBPIXELS // 2 for species in SPECIES)

Kind = Annotated[int, Meta(ge=0, lt=len(SPECIES))]
Coordinate = Annotated[int, Meta(ge=0, le=HEIGHT)]
Speed = Annotated[int, Meta(ge=-MAX_SPEED, le=MAX_SPEED)]


class Fruit(Record, frozen=True):
    """One fruit at one tick."""

    kind: Kind
    """The kind of fruit: 0 is the orange, 1 the apple, and 2 the melon. It is an index in SPECIES."""
    x: Coordinate
    """The distance of the fruit's centre from the left of the field, in subpixels."""
    y: Coordinate
    """The distance of the fruit's centre from the bottom of the field, in subpixels."""
    dx: Speed
    """The fruit's speed to the right, in subpixels for each tick."""
    dy: Speed
    """The fruit's speed upwards, in subpixels for each tick."""
    appearance: Count = 0
    """How often the fruit has been hit and has jumped to a new place. Each appearance can score once."""

    @property
    def colour(self) -> tuple[int, int, int]:
        """Red, green and blue."""
        return SPECIES[self.kind].colour

    @property
    def diameter(self) -> int:
        """The diameter, in pixels."""
        return SPECIES[self.kind].diameter_px

    @property
    def radius(self) -> int:
        """The radius, in subpixels."""
        return RADII[self.kind]

    def squared_distance(self, x: int, y: int) -> int:
        """Give the square of the distance from the fruit's centre to a point."""
        across, up = self.x - x, self.y - y
        return across * across + up * up

    def touches(self, other: "Fruit", gap: int = 0) -> bool:
        """Tell whether the two circles are no further apart than the gap."""
        across, up, reach = self.x - other.x, self.y - other.y, RADII[self.kind] + RADII[other.kind] + gap
        return across * across + up * up <= reach * reach


Fruits = tuple[Fruit, ...]


def fruit_at(fruits: Fruits, x: int, y: int, reach: int = REACH) -> Fruit | None:
    """Find the fruit that a click hits: the nearest fruit whose edge is within reach of the point."""
    nearest, least = None, 0
    for fruit in fruits:
        squared, widened = fruit.squared_distance(x, y), RADII[fruit.kind] + reach
        if squared <= widened * widened and (nearest is None or squared < least):
            nearest, least = fruit, squared
    return nearest
