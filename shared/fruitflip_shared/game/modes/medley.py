"""Medley: a table and a field, both live at once."""

from fruitflip_shared.game.fruit import Fruits
from fruitflip_shared.game.inputs import Input
from fruitflip_shared.game.modes.base import Mode, News, Tally
from fruitflip_shared.game.modes.fruit import FruitMode
from fruitflip_shared.game.modes.table import Table
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.game.snapshot import BoardView, Rest
from fruitflip_shared.game.trajectory import Trajectory


class Medley(Mode):
    """Two modes that write to the same tallies, so that their points add up."""

    name = "medley"
    has_board = True
    has_field = True

    def __init__(self, settings: Settings, seed: bytes, tallies: list[Tally]) -> None:
        """Set up the cards and the field."""
        super().__init__(settings, seed, tallies)
        self._table = Table(settings, seed, tallies)  # The cards.
        self._fruit = FruitMode(settings, seed, tallies)  # The field.

    @classmethod
    def default_seconds(cls, players: int, cards: int) -> int:
        """Give the same length as Table has."""
        return Table.default_seconds(players, cards)

    def click(self, click: Input, now: int) -> bool:
        """Pass a click to the cards or to the field."""
        return self._table.click(click, now) or self._fruit.click(click, now)

    def advance(self, now: int) -> News:
        """Advance the cards and the field."""
        return max(self._table.advance(now), self._fruit.advance(now))

    def quiet_ticks(self, now: int) -> int:
        """Count the ticks on which both the cards and the field are quiet."""
        return min(self._table.quiet_ticks(now), self._fruit.quiet_ticks(now))

    def skip(self, ticks: int) -> None:
        """Move the fruit. The cards do nothing on a quiet tick."""
        self._fruit.skip(ticks)

    def boards(self, viewer: int | None) -> tuple[BoardView, ...]:
        """Give the table's board."""
        return self._table.boards(viewer)

    def fruits(self) -> Fruits:
        """Give the field's fruit."""
        return self._fruit.fruits()

    def trajectory(self) -> Trajectory:
        """Give the field's trajectory."""
        return self._fruit.trajectory()

    def rest(self) -> Rest | None:
        """Give the latest rest after a fruit. The cards can be played during a rest."""
        return self._fruit.rest()
