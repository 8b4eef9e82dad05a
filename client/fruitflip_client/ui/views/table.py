"""The view of Table."""

from fruitflip_client.ui.views.base import SHARED_BOARD, ModeView
from fruitflip_client.ui.views.decorations import FISH, ROCKET, draw_badge
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.views.sides import draw_card_counts
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point

MARK_OFFSET = (60, -58)


class TableView(ModeView):
    """The view of Table: one board, with a player on each side."""

    board_area = SHARED_BOARD
    emblem_cards = (FISH, None, ROCKET)

    @classmethod
    def draw_emblem(cls, canvas: Canvas, centre: Point) -> None:
        """Draw the cards, with a player's badge on each open card."""
        super().draw_emblem(canvas, centre)
        for seat, side in enumerate((-1, 1)):
            draw_badge(canvas, seat, (centre[0] + side * MARK_OFFSET[0], centre[1] + MARK_OFFSET[1]))

    def draw_sides(self, canvas: Canvas, scene: Scene) -> None:
        """Show each player's pairs and mismatches."""
        draw_card_counts(canvas, scene)
