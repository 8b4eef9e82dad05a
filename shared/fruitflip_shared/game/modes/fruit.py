"""Fruit: one field, and a fruit's points go to whoever clicks it first."""

from fruitflip_shared.game.field import Field
from fruitflip_shared.game.fruit import Fruits
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.modes.base import Mode, News, Tally
from fruitflip_shared.game.rng import RandomStream
from fruitflip_shared.game.settings import Settings

DEFAULT_SECONDS = 60


class FruitMode(Mode):
    """Hits pay the seat that made them; bounces and collisions cost everyone."""

    name = "fruit"

    def __init__(self, settings: Settings, seed: bytes, tallies: list[Tally]) -> None:
        """Scatter the fruit."""
        super().__init__(settings, seed, tallies)
        self._field = Field(RandomStream(seed, "field"))  # Shared by every seat.

    @classmethod
    def default_seconds(cls, players: int, cards: int) -> int:
        """A minute, alone or together."""
        return DEFAULT_SECONDS

    def click(self, click: Input, now: int) -> bool:
        """Score the appearance that the click hit, unless it has scored meanwhile."""
        if click.act is not Act.HIT or self._field.appearance(click.target) != click.generation:
            return False
        self.tallies[click.seat].hits[click.target] += 1
        self._field.teleport(click.target)
        return True

    def advance(self, now: int) -> News:
        """Move the fruit, and charge everyone for their knocks."""
        knocks = self._field.advance()
        if knocks is None:
            return News.NONE
        for tally in self.tallies:
            tally.bounces += knocks.bounces
            tally.collisions += knocks.collisions
        return News.KNOCK

    def quiet_ticks(self, now: int) -> int:
        """Nothing happens until the next knock."""
        return self._field.quiet_ticks

    def skip(self, ticks: int) -> None:
        """Let the fruit glide."""
        self._field.skip(ticks)

    def fruits(self) -> Fruits:
        """Give the fruit as they are now."""
        return self._field.fruits
