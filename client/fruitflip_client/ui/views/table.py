"""The view of Table."""

from fruitflip_client.ui.views.base import SHARED_BOARD, ModeView
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.views.sides import draw_card_counts
from fruitflip_client.ui.widgets.canvas import Canvas


class TableView(ModeView):
    """The view of Table: one board, with a player on each side."""

    board_area = SHARED_BOARD

    def draw_sides(self, canvas: Canvas, scene: Scene) -> None:
        """Show each player's pairs and mismatches."""
        draw_card_counts(canvas, scene)
