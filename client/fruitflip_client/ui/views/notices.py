"""The notice under a match: one line on whatever is most urgent for its viewer."""

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.theme import STAGE

NOTICE_CENTRE = STAGE.top_middle(640)
NOTICE_HEIGHT = 28


def draw_notice(canvas: Canvas, notice: str) -> None:
    """Draw a notice under the playing area."""
    if notice:
        width = canvas.width_of(notice, theme.SMALL_BOLD) + 2 * theme.MARGIN
        canvas.panel(Rect.around(NOTICE_CENTRE, width, NOTICE_HEIGHT), theme.CREAM, NOTICE_HEIGHT)
        canvas.text(notice, NOTICE_CENTRE, theme.SMALL_BOLD, theme.INK)
