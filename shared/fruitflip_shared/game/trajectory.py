"""The fruit's way through time if nobody clicks. Each part of it is worked out once, whoever asks."""

from fruitflip_shared.game.fruit import Fruits
from fruitflip_shared.game.physics import Step, glide, quiet_ticks, step


class Trajectory:
    """The fruit from one tick on: plain movement until `quiet_until`, and then the trajectory that follows.

    A teleport starts a new one. The old one stays true of a screen that has not heard of the teleport.
    """

    __slots__ = ("_following", "first", "quiet_until", "start")

    def __init__(self, start: int, fruits: Fruits) -> None:
        """Begin with the fruit as they are at a play time."""
        self.start = start  # That time.
        self.first = fruits  # Those fruit.
        self.quiet_until = start + quiet_ticks(fruits)  # The last tick that is sure to be plain movement.
        self._following: tuple[Step, Trajectory] | None = None  # Once it has been asked for.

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
