"""The picture that stands for a mode in the menus."""

from fruitflip_client.ui.views.decorations import draw_badge, draw_cluster, draw_fan
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.how_to_play import emblem_cards, is_contested_board

EMBLEM_WIDTH = 188  # The room that an emblem needs at its full size.
CARDS_LEFT = 54  # Cards and fruit move apart by this much, when an emblem has both.
FRUIT_RIGHT = 42
BADGE_ACROSS = 60
BADGE_UP = 58


def draw_emblem(canvas: Canvas, centre: Point, name: str, width: float = EMBLEM_WIDTH) -> None:
    """Draw a mode's cards, its fruit, or both side by side. They shrink if they are wider than `width`."""
    mode, (x, y), scale = MODES[name], centre, min(1, width / EMBLEM_WIDTH)
    spread = scale if mode.has_board and mode.has_field else 0
    draw_fan(canvas, (x - CARDS_LEFT * spread, y), emblem_cards(name), scale)
    if mode.has_field:
        draw_cluster(canvas, (x + FRUIT_RIGHT * spread, y), scale)
    if is_contested_board(mode):
        for seat, side in enumerate((-1, 1)):
            draw_badge(canvas, seat, (x + side * BADGE_ACROSS * scale, y - BADGE_UP * scale))
