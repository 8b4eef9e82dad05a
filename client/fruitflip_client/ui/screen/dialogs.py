"""Dialogs: messages and questions."""

from collections.abc import Mapping
from functools import partial

from fruitflip_client.ui.screen.base import Context
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import button_row, draw_sheet
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.text.catalogue import tr

MESSAGE_WIDTH = 620
MESSAGE_TEXT_WIDTH = 540
TITLE_DOWN = 50
TEXT_DOWN = 104
MESSAGE_FIXED_HEIGHT = 196  # The height of everything in a message but its text.


def draw_message(
    canvas: Canvas, context: Context, title: str, text: str, buttons: Mapping[str, Action]
) -> None:
    """Draw a sheet with a few sentences. The last button is the one that Enter presses."""
    height = MESSAGE_FIXED_HEIGHT + canvas.height_of(text, MESSAGE_TEXT_WIDTH)
    sheet = Rect.around(STAGE.centre, MESSAGE_WIDTH, height)
    draw_sheet(canvas, sheet)
    canvas.text(title, sheet.top_middle(TITLE_DOWN), theme.FIGURE, width=MESSAGE_TEXT_WIDTH)
    canvas.paragraph(text, sheet.top_middle(TEXT_DOWN), MESSAGE_TEXT_WIDTH, colour=theme.MUTED)
    context.controls.buttons(canvas, button_row(sheet, 1)[0], buttons, theme.GAP, has_primary=True)


def draw_question(canvas: Canvas, context: Context) -> None:
    """Cover the screen with the open question, if there is one. The safe answer is highlighted."""
    navigation = context.app.navigation
    if (question := navigation.question) is not None:
        canvas.dim()
        context.controls.clear()
        yes = (question.yes, navigation.confirm)
        no = (question.no or tr("button.stay"), partial(navigation.show_question, None))
        safe_last = (no, yes) if question.is_yes_safe else (yes, no)
        draw_message(canvas, context, question.title, question.detail, dict(safe_last))
