"""How a match looks, and which view draws each mode."""

from fruitflip_client.ui.views.base import ModeView
from fruitflip_client.ui.views.fruit import FruitView
from fruitflip_client.ui.views.medley import MedleyView
from fruitflip_client.ui.views.memory import MemoryView
from fruitflip_client.ui.views.table import TableView
from fruitflip_client.ui.views.turns import TurnsView
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.modes.base import Mode


def _view_for(mode: type[Mode]) -> type[ModeView]:
    """Choose a view by what a mode is made of. A new mode looks like the first mode of its kind."""
    if mode.has_field:
        return MedleyView if mode.has_board else FruitView
    if mode.has_turns:
        return TurnsView
    return MemoryView if mode.has_private_boards else TableView


VIEWS = {name: _view_for(mode) for name, mode in MODES.items()}
