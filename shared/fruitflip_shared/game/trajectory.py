"""The paths of the fruit if nobody clicks. Each stretch is computed once, and then shared."""

from fruitflip_shared.game.fruit import Fruits
from fruitflip_shared.game.physics import Step, glide, quiet_ticks, step


class Trajectory:
    """The fruit from one tick on: plain movement until `quiet_until`, and then the trajectory that follows.

    A teleport starts a new trajectory. The old trajectory is still right for a screen that has not seen it.
    """

    __slots__ = ("_following", "first", "quiet_until", "start")

    def __init__(self, start: int, fruits: Fruits) -> None:
        """Create the trajectory of some fruit, as they are at a play time."""
        self.start = start  # The play time at which the trajectory starts.
        self.first = fruits  # The fruit at that time.
        self.quiet_until = start + quiet_ticks(fruits)  # The last tick that is sure to be plain movement.
        self._following: tuple[Step, Trajectory] | None = None  # The cached result of `following`.

    def following(self) -> tuple[Step, "Trajectory"]:
        """Give the step after the plain movement, and the trajectory from there."""
        if self._following is None:
            stepped = step(self.first, self.quiet_until - self.start)
            self._following = stepped, Trajectory(self.quiet_until + 1, stepped.fruits)
        return self._following

    def fruits_at(self, played: int) -> Fruits:
        """Give the fruit at a play time, which is not before the start."""
        part = self
        while played > part.quiet_until:
            _, part = part.following()
        return glide(part.first, played - part.start)


NO_FRUIT = Trajectory(0, ())
