"""The field: where the fruit start, how they advance, and where they teleport to."""

from math import ceil, floor

from msgspec.structs import replace

from fruitflip_shared.game.fruit import HEIGHT, REACH, SPECIES, SUBPIXELS, WIDTH, Fruit, Fruits
from fruitflip_shared.game.physics import Step, glide, quiet_ticks, step
from fruitflip_shared.game.rng import RandomStream
from fruitflip_shared.game.ticks import TICKS_PER_SECOND


class Field:
    """Three fruits in motion. Between bounces it only counts ticks, and works out positions when asked."""

    def __init__(self, draws: RandomStream) -> None:
        """Start the fruit at random positions, wholly inside and apart."""
        self._draws = draws  # For positions and starting speeds.
        self._anchor: Fruits = ()  # The fruit at the last bounce, collision or teleport.
        self._glided = 0  # Ticks since then.
        self._quiet = 0  # Ticks after the anchor that are plain movement.
        for kind, species in enumerate(SPECIES):
            dx, dy = self._speed(*species.dx_px_per_second), self._speed(*species.dy_px_per_second)
            self._set_anchor((*self._anchor, self._free_position(Fruit(kind, 0, 0, dx, dy), self._anchor)))

    @property
    def fruits(self) -> Fruits:
        """The orange, the apple and the melon, as they are now."""
        return glide(self._anchor, self._glided)

    @property
    def quiet_ticks(self) -> int:
        """How many of the coming ticks are sure to be plain movement."""
        return self._quiet - self._glided

    def skip(self, ticks: int) -> None:
        """Run so many quiet ticks at once."""
        self._glided += ticks

    def advance(self) -> Step | None:
        """Run one tick. Gives the step if it had a bounce or a collision."""
        if self._glided < self._quiet:
            self._glided += 1
            return None
        stepped = step(self._anchor, self._glided)
        self._set_anchor(stepped.fruits)
        return stepped if stepped.bounces or stepped.collisions else None

    def appearance(self, kind: int) -> int | None:
        """Say how often a fruit has teleported, if there is such a fruit."""
        return self._anchor[kind].appearance if kind < len(self._anchor) else None

    def teleport(self, kind: int) -> None:
        """Move a fruit, with its velocity, clear of the others and of where it was."""
        fruits = self.fruits
        old = fruits[kind]
        new = self._free_position(replace(old, appearance=old.appearance + 1), fruits)
        self._set_anchor((*fruits[:kind], new, *fruits[kind + 1 :]))

    def _set_anchor(self, fruits: Fruits) -> None:
        """Make these the fruit as they are now."""
        self._anchor, self._glided, self._quiet = fruits, 0, quiet_ticks(fruits)

    def _speed(self, least_px: int, greatest_px: int) -> int:
        """Draw subpixels a tick, of either sign, from a range of pixels a second."""
        least, greatest = (speed * SUBPIXELS / TICKS_PER_SECOND for speed in (least_px, greatest_px))
        return self._draws.between(ceil(least), floor(greatest)) * self._draws.sign()

    def _free_position(self, fruit: Fruit, avoided: Fruits) -> Fruit:
        """Draw positions until one is free, with room enough that no click could hit both."""
        radius = fruit.radius
        while True:
            x, y = self._draws.between(radius, WIDTH - radius), self._draws.between(radius, HEIGHT - radius)
            placed = Fruit(fruit.kind, x, y, fruit.dx, fruit.dy, fruit.appearance)
            if not any(placed.touches(other, 2 * REACH) for other in avoided):
                return placed
