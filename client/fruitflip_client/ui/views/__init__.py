"""How a match looks, and the registry of each mode's view."""

from fruitflip_client.ui.views.base import ModeView
from fruitflip_client.ui.views.fruit import FruitView
from fruitflip_client.ui.views.medley import MedleyView
from fruitflip_client.ui.views.memory import MemoryView
from fruitflip_client.ui.views.table import TableView
from fruitflip_client.ui.views.turns import TurnsView

VIEWS: dict[str, type[ModeView]] = {
    "memory": MemoryView,
    "fruit": FruitView,
    "table": TableView,
    "medley": MedleyView,
    "turns": TurnsView,
}
