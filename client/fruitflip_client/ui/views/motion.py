"""The curves that animations follow. Each takes a share of an animation's time, from 0 to 1."""

from math import pi, sin

from fruitflip_client.ui.widgets.geometry import Point


def ease_out(share: float) -> float:
    """Give a share of a distance that is covered quickly at first, and then slowly."""
    return 1 - (1 - share) ** 3


def there_and_back(share: float) -> float:
    """Give a number that rises from 0 to 1 at halfway, and falls to exactly 0 again."""
    return round(sin(pi * share), 3)


def part_of(share: float, start: float, end: float = 1) -> float:
    """Give the progress of a part of an animation, which runs between two shares of the whole."""
    return min(max((share - start) / (end - start), 0), 1)


def along_curve(start: Point, end: Point, share: float) -> Point:
    """Give a point of a flight. It starts gently, and covers its height sooner than its width."""
    across, down = share * share, sin(pi * share / 2) ** 2
    return start[0] + (end[0] - start[0]) * across, start[1] + (end[1] - start[1]) * down
