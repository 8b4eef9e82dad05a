"""Medley on screen."""

from fruitflip_client.window.kit.canvas import Canvas
from fruitflip_client.window.kit.geometry import Point, Rect
from fruitflip_client.window.theme import STAGE
from fruitflip_client.window.views import lessons
from fruitflip_client.window.views.base import ModeView
from fruitflip_client.window.views.field import field_rect
from fruitflip_client.window.views.ornaments import OWL, draw_cluster, draw_fan

EMBLEM_SPREAD = 44


class MedleyView(ModeView):
    """The board and the field, close together so that the pointer has not far to go."""

    blurb = "Cards and fruit at once. Choose where to look."
    goal = "One board and one field, both live at once. The most points wins."
    steps = (lessons.MISMATCH, lessons.PRICED_PAIR, lessons.FRUIT)
    board_area = Rect(60, 96, 640, 508)
    field_place = field_rect((870, STAGE.centre[1]))

    @staticmethod
    def draw_emblem(canvas: Canvas, centre: Point) -> None:
        """Cards beside fruit."""
        draw_fan(canvas, (centre[0] - EMBLEM_SPREAD, centre[1]), (None, OWL))
        draw_cluster(canvas, (centre[0] + EMBLEM_SPREAD, centre[1]))
