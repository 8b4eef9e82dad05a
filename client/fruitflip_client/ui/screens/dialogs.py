"""Messages, questions and toasts."""

from collections.abc import Mapping

from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.geometry import Rect
from fruitflip_client.ui.screens.base import Context, button_row, draw_sheet
from fruitflip_client.ui.theme import STAGE
from fruitflip_client.ui.widgets.controls import Action

MESSAGE_WIDTH = 620
MESSAGE_TEXT_WIDTH = 540
TITLE_DOWN = 50
TEXT_DOWN = 104
MESSAGE_FIXED_HEIGHT = 196  # The height of everything in a message but its text.
LOADING = Rect(theme.MARGIN, 654, 330, 36)
TOAST_WIDTH = 1072
TOAST_BUTTON = (70, 36)
TOAST_BOTTOM = STAGE.bottom - 6


def draw_message(
    canvas: Canvas, context: Context, title: str, text: str, buttons: Mapping[str, Action]
) -> None:
    """Draw a sheet with a few sentences. The last button is the one that Enter presses."""
    height = MESSAGE_FIXED_HEIGHT + canvas.height_of(text, MESSAGE_TEXT_WIDTH)
    sheet = Rect.around(STAGE.centre, MESSAGE_WIDTH, height)
    draw_sheet(canvas, sheet)
    canvas.text(title, sheet.top_middle(TITLE_DOWN), theme.FIGURE, width=MESSAGE_TEXT_WIDTH)
    canvas.paragraph(text, sheet.top_middle(TEXT_DOWN), MESSAGE_TEXT_WIDTH, colour=theme.MUTED)
    rects = button_row(sheet, len(buttons))
    for (label, action), rect in zip(buttons.items(), rects, strict=True):
        context.controls.button(canvas, rect, label, action, primary=rect == rects[-1])


def draw_question(canvas: Canvas, context: Context) -> None:
    """Cover the screen with the open question, if there is one."""
    app, question = context.app, context.app.navigation.question
    if question is not None:
        canvas.dim()
        context.controls.clear()
        buttons = {question.no: lambda: app.navigation.show_question(None), question.yes: question.action}
        draw_message(canvas, context, question.title, question.detail, buttons)


def draw_toast(canvas: Canvas, context: Context) -> None:
    """Show the toast, if there is one, along the bottom, where it covers no match."""
    toasts = context.app.toasts
    if not toasts.text:
        return
    text_width = TOAST_WIDTH - TOAST_BUTTON[0] - 4 * theme.GAP
    height = canvas.height_of(toasts.text, text_width, theme.SMALL) + 2 * theme.GAP
    strip = Rect(theme.MARGIN, TOAST_BOTTOM - height, TOAST_WIDTH, height)
    canvas.new_layer()
    canvas.panel(strip, theme.CORAL if toasts.is_problem else theme.MINT)
    context.controls.pointer_area(strip, toasts.dismiss, toasts.text)  # No click falls through to the footer.
    first_line = (strip.x + theme.GAP + text_width / 2, strip.y + 2 * theme.GAP)
    canvas.paragraph(toasts.text, first_line, text_width, theme.SMALL, theme.INK)
    button = Rect.around((strip.right - theme.GAP - TOAST_BUTTON[0] / 2, strip.centre[1]), *TOAST_BUTTON)
    context.controls.button(canvas, button, "OK", toasts.dismiss)


def draw_loading(canvas: Canvas, context: Context) -> None:
    """Show how far a deck has loaded, or that it is being made ready to share."""
    loader = context.app.decks.loader
    if loader is not None and loader.path is not None:
        done, total = loader.progress
        _draw_progress(canvas, f"Loading your deck: {done} of {total}", done / max(1, total))
    elif context.app.sharer.is_busy:
        _draw_progress(canvas, "Changing everyone's cards…", 1)


def _draw_progress(canvas: Canvas, words: str, share: float) -> None:
    """Draw a progress bar over the footer."""
    canvas.new_layer()
    canvas.panel(LOADING, theme.RAISED)
    canvas.panel(LOADING._replace(width=LOADING.width * share), theme.HOVERED)
    canvas.text(words, LOADING.centre, theme.SMALL_BOLD)
