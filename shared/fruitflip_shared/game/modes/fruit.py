"""Fruit: one field, and a fruit's points go to whoever clicks it first."""

from fruitflip_shared.game.field import Field
from fruitflip_shared.game.fruit import Fruits
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.modes.base import Mode, News, Tally
from fruitflip_shared.game.rng import RandomStream
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.game.snapshot import Rest
from fruitflip_shared.game.ticks import NEVER
from fruitflip_shared.game.trajectory import Trajectory

DEFAULT_SECONDS = 60


class FruitMode(Mode):
    """A hit scores for the seat that made it. Bounces and collisions cost every seat points."""

    name = "fruit"
    has_field = True

    def __init__(self, settings: Settings, seed: bytes, tallies: list[Tally]) -> None:
        """Scatter the fruit."""
        super().__init__(settings, seed, tallies)
        self._field = Field(RandomStream(seed, "field"))  # Shared by every seat.
        self._rest: Rest | None = None  # The most recent rest after a fruit. It may have ended already.

    @classmethod
    def default_seconds(cls, players: int, cards: int) -> int:
        """Give a minute, for one player or two."""
        return DEFAULT_SECONDS

    def click(self, click: Input, now: int) -> bool:
        """Score the fruit that a click hit, unless it has been taken since, or the seat is resting."""
        if click.act is not Act.HIT or self._field.appearance(click.target) != click.generation:
            return False
        if self._rest is not None and self._rest.seat == click.seat and now < self._rest.until:
            return False
        self.tallies[click.seat].hits[click.target] += 1
        self._field.teleport(click.target)
        if self.settings.handicaps[click.seat] < max(self.settings.handicaps):
            self._rest = Rest(click.seat, now + self.settings.rest_ticks)
        return True

    def rest(self) -> Rest | None:
        """Give the stronger player's latest rest."""
        return self._rest

    def advance(self, now: int) -> News:
        """Move the fruit by one tick."""
        return News.PENALTY if self._move(1) else News.NONE

    def quiet_ticks(self, now: int) -> int:
        """Give NEVER, since without a click everything that the fruit do can be predicted."""
        return NEVER

    def skip(self, ticks: int) -> None:
        """Move the fruit by a number of ticks, from one bounce or collision to the next."""
        self._move(ticks)

    def _move(self, ticks: int) -> bool:
        """Move the fruit, charge every seat for bounces and collisions, and tell whether there were any."""
        steps = self._field.skip(ticks)
        for step in steps:
            for tally in self.tallies:
                tally.bounces += step.bounces
                tally.collisions += step.collisions
        return bool(steps)

    def fruits(self) -> Fruits:
        """Give the fruit as they are now."""
        return self._field.fruits

    def trajectory(self) -> Trajectory:
        """Give the field's trajectory."""
        return self._field.trajectory
