"""The view of Medley."""

from fruitflip_client.ui.views.base import ModeView
from fruitflip_client.ui.views.field import field_rect
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.theme import STAGE


class MedleyView(ModeView):
    """The view of Medley: the board and the field, close together so that the pointer has not far to go."""

    board_area = Rect(40, 100, 690, 516)
    field_area = field_rect((904, STAGE.centre[1]))
    banner_area = board_area
