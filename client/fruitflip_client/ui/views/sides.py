"""The panels that stand beside a board."""

from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.geometry import Rect
from fruitflip_client.ui.theme import STAGE
from fruitflip_client.ui.views.base import MIDDLE_BOARD
from fruitflip_client.ui.views.decorations import draw_named_seat
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.wording import addressed_seat

WIDTH = 164
HEIGHT = 220
NAME_DOWN = 28
FIRST_FIGURE_DOWN = 76
FIGURE_SPACING = 80
CAPTION_DOWN = 30


def side_panel(seat: int) -> Rect:
    """Give a seat's panel: the first seat's is on the left, and the second's on the right."""
    x = STAGE.right - theme.MARGIN - WIDTH / 2 if seat else theme.MARGIN + WIDTH / 2
    return Rect.around((x, MIDDLE_BOARD.centre[1]), WIDTH, HEIGHT)


def draw_card_counts(canvas: Canvas, scene: Scene, out_of: str = "") -> None:
    """Show each seat's pairs and mismatches."""
    you = addressed_seat(scene.started.settings, scene.started.seat)
    for seat, (player, view) in enumerate(zip(scene.started.players, scene.latest.seats, strict=True)):
        panel = side_panel(seat)
        canvas.panel(panel, theme.SURFACE)
        name = "You" if seat == you else player.label
        draw_named_seat(canvas, seat, name, panel.top_middle(NAME_DOWN), WIDTH - theme.MARGIN, "center")
        figures = {"pairs": f"{view.standing.pairs}{out_of}", "mismatches": str(view.standing.mismatches)}
        for index, (caption, figure) in enumerate(figures.items()):
            down = FIRST_FIGURE_DOWN + index * FIGURE_SPACING
            canvas.text(figure, panel.top_middle(down), theme.FIGURE)
            canvas.text(caption, panel.top_middle(down + CAPTION_DOWN), theme.SMALL, theme.MUTED)
