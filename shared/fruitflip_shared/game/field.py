"""The field: where the fruit start, how they advance, and where they teleport to."""

from math import ceil, floor

from msgspec.structs import replace

from fruitflip_shared.game.fruit import HEIGHT, REACH, SPECIES, SUBPIXELS, WIDTH, Fruit, Fruits
from fruitflip_shared.game.physics import Step
from fruitflip_shared.game.rng import RandomStream
from fruitflip_shared.game.ticks import TICKS_PER_SECOND
from fruitflip_shared.game.trajectory import Trajectory


class Field:
    """Three fruits in motion. Between bounces, their positions are computed only when they are needed."""

    def __init__(self, draws: RandomStream) -> None:
        """Start the fruit at random positions, wholly inside and apart."""
        self._draws = draws  # For positions and starting speeds.
        fruits: Fruits = ()
        for kind, species in enumerate(SPECIES):
            dx, dy = self._speed(*species.dx_px_per_second), self._speed(*species.dy_px_per_second)
            fruits = (*fruits, self._free_position(Fruit(kind, 0, 0, dx, dy), fruits))
        self._now = 0  # Ticks since the start.
        self.trajectory = Trajectory(0, fruits)  # The paths since the last bounce, collision or teleport.

    @property
    def fruits(self) -> Fruits:
        """The orange, the apple and the melon, as they are now."""
        return self.trajectory.fruits_at(self._now)

    def skip(self, ticks: int) -> list[Step]:
        """Run a number of ticks at once, and give the steps that had a bounce or a collision."""
        self._now += ticks
        steps = []
        while self._now > self.trajectory.quiet_until:
            stepped, self.trajectory = self.trajectory.following()
            if stepped.bounces or stepped.collisions:
                steps.append(stepped)
        return steps

    def appearance(self, kind: int) -> int | None:
        """Say how often a fruit has teleported, if there is such a fruit."""
        return self.trajectory.first[kind].appearance if kind < len(SPECIES) else None

    def teleport(self, kind: int) -> None:
        """Move a fruit away from the other fruits and from its old position. It keeps its velocity."""
        fruits = self.fruits
        old = fruits[kind]
        new = self._free_position(replace(old, appearance=old.appearance + 1), fruits)
        self.trajectory = Trajectory(self._now, (*fruits[:kind], new, *fruits[kind + 1 :]))

    def _speed(self, least_px: int, greatest_px: int) -> int:
        """Draw a speed in subpixels a tick, in either direction, from a range in pixels a second."""
        least, greatest = (speed * SUBPIXELS / TICKS_PER_SECOND for speed in (least_px, greatest_px))
        return self._draws.between(ceil(least), floor(greatest)) * self._draws.sign()

    def _free_position(self, fruit: Fruit, avoided: Fruits) -> Fruit:
        """Draw positions until one is so far from the avoided fruits that no click could hit two fruits."""
        radius = fruit.radius
        while True:
            x, y = self._draws.between(radius, WIDTH - radius), self._draws.between(radius, HEIGHT - radius)
            placed = Fruit(fruit.kind, x, y, fruit.dx, fruit.dy, fruit.appearance)
            for other in avoided:
                if placed.touches(other, 2 * REACH):
                    break
            else:
                return placed
