"""The view of Medley."""

from fruitflip_client.ui.views.base import ModeView
from fruitflip_client.ui.views.decorations import OWL, draw_cluster, draw_fan
from fruitflip_client.ui.views.field import field_rect
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.theme import STAGE

EMBLEM_SPREAD = 42


class MedleyView(ModeView):
    """The view of Medley: the board and the field, close together so that the pointer has not far to go."""

    board_area = Rect(40, 100, 690, 516)
    field_area = field_rect((904, STAGE.centre[1]))

    @staticmethod
    def draw_emblem(canvas: Canvas, centre: Point) -> None:
        """Draw cards beside fruit."""
        draw_fan(canvas, (centre[0] - EMBLEM_SPREAD - theme.GAP, centre[1]), (OWL,))
        draw_cluster(canvas, (centre[0] + EMBLEM_SPREAD, centre[1]))
