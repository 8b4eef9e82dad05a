"""How fruit move. The server scores with these functions, and the client draws with them."""

from itertools import combinations, starmap
from math import isqrt
from typing import NamedTuple

from msgspec.structs import replace

from fruitflip_shared.game.fruit import HEIGHT, RADII, WIDTH, Fruit, Fruits
from fruitflip_shared.game.ticks import NEVER


class Step(NamedTuple):
    """What one tick did, or several together."""

    fruits: Fruits
    """The fruit after the step."""
    bounces: int
    """The number of bounces off the boundaries. A corner counts as two."""
    collisions: int
    """The number of collisions between fruits."""


def step(fruits: Fruits, after_ticks: int = 0) -> Step:
    """Run one tick, after some quiet ticks: movement, then collisions, then boundaries."""
    moved = list(glide(fruits, after_ticks + 1))
    collisions = bounces = 0
    for first, second in combinations(range(len(moved)), 2):
        if collide(moved[first], moved[second]):
            moved[first], moved[second] = exchange(moved[first], moved[second])
            collisions += 1
    for index, fruit in enumerate(moved):
        moved[index], walls = keep_inside(fruit)
        bounces += walls
    return Step(tuple(moved), bounces, collisions)


def glide(fruits: Fruits, ticks: int) -> Fruits:
    """Move every fruit in a straight line, whatever is in the way."""
    if not ticks:
        return fruits
    moved = []
    for fruit in fruits:
        dx, dy = fruit.dx, fruit.dy
        moved.append(Fruit(fruit.kind, fruit.x + dx * ticks, fruit.y + dy * ticks, dx, dy, fruit.appearance))
    return tuple(moved)


def collide(first: Fruit, second: Fruit) -> bool:
    """Tell whether two fruits touch while approaching. Fruits that are moving apart may overlap."""
    return first.touches(second) and _closing(first, second) > 0


def exchange(first: Fruit, second: Fruit) -> tuple[Fruit, Fruit]:
    """Give each fruit the other's velocity."""
    return replace(first, dx=second.dx, dy=second.dy), replace(second, dx=first.dx, dy=first.dy)


def keep_inside(fruit: Fruit) -> tuple[Fruit, int]:
    """Mirror a fruit back into the field, and count its bounces."""
    radius = RADII[fruit.kind]
    if radius <= fruit.x <= WIDTH - radius and radius <= fruit.y <= HEIGHT - radius:
        return fruit, 0
    x, dx = _mirror(fruit.x, fruit.dx, radius, WIDTH - radius)
    y, dy = _mirror(fruit.y, fruit.dy, radius, HEIGHT - radius)
    return Fruit(fruit.kind, x, y, dx, dy, fruit.appearance), (dx != fruit.dx) + (dy != fruit.dy)


def _mirror(position: int, speed: int, low: int, high: int) -> tuple[int, int]:
    """Reflect one axis. The speed ends up pointing inward, so that no fruit can stick in a wall."""
    if position < low:
        return 2 * low - position, abs(speed)
    if position > high:
        return 2 * high - position, -abs(speed)
    return position, speed


def run(fruits: Fruits, ticks: int) -> Step:
    """Give exactly the sum of this many steps, without visiting the ticks on which nothing happens."""
    bounces = collisions = 0
    while (quiet := quiet_ticks(fruits)) < ticks:
        stepped = step(fruits, quiet)
        fruits, ticks = stepped.fruits, ticks - quiet - 1
        bounces, collisions = bounces + stepped.bounces, collisions + stepped.collisions
    return Step(glide(fruits, ticks), bounces, collisions)


def coast(fruits: Fruits, ticks: int) -> Fruits:
    """Give the fruit as they will be after this many ticks, if nobody clicks."""
    return run(fruits, ticks).fruits


def quiet_ticks(fruits: Fruits) -> int:
    """Count the coming ticks that are sure to be plain movement."""
    return min((NEVER, *map(_ticks_inside, fruits), *starmap(_ticks_apart, combinations(fruits, 2))))


def _ticks_inside(fruit: Fruit) -> int:
    """Count the ticks for which a fruit stays clear of the boundaries."""
    radius, dx, dy = RADII[fruit.kind], fruit.dx, fruit.dy
    left, right = fruit.x - radius, WIDTH - radius - fruit.x
    below, above = fruit.y - radius, HEIGHT - radius - fruit.y
    if left < 0 or right < 0 or below < 0 or above < 0:
        return 0
    sideways = right // dx if dx > 0 else left // -dx if dx else NEVER
    upright = above // dy if dy > 0 else below // -dy if dy else NEVER
    return sideways if sideways < upright else upright


def _closing(first: Fruit, second: Fruit) -> int:
    """Give distance times closing speed: above zero while two fruits approach."""
    return (second.x - first.x) * (first.dx - second.dx) + (second.y - first.y) * (first.dy - second.dy)


def _ticks_apart(first: Fruit, second: Fruit) -> int:
    """Count the ticks for which two fruits cannot collide, from the quadratic of their distance."""
    x, y, dx, dy = second.x - first.x, second.y - first.y, first.dx - second.dx, first.dy - second.dy
    closing = x * dx + y * dy
    if closing <= 0:
        return NEVER
    speed_squared, reach = dx * dx + dy * dy, RADII[first.kind] + RADII[second.kind]
    discriminant = closing * closing - speed_squared * (x * x + y * y - reach * reach)
    if discriminant < 0:
        return NEVER
    # Both roundings go down, so the answer is always short of the moment at which they touch.
    return max(0, (closing - isqrt(discriminant) - 1) // speed_squared)
