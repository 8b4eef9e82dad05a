"""Messages, questions and notes."""

from collections.abc import Mapping

from fruitflip_client.window import theme
from fruitflip_client.window.kit.canvas import Canvas
from fruitflip_client.window.kit.controls import Action
from fruitflip_client.window.kit.geometry import Rect
from fruitflip_client.window.screens.base import Context, button_row, draw_sheet
from fruitflip_client.window.theme import STAGE

MESSAGE_WIDTH = 620
MESSAGE_TEXT_WIDTH = 540
TITLE_DOWN = 50
TEXT_DOWN = 104
MESSAGE_FURNITURE = 196  # The height of everything in a message but its text.
LOADING = Rect(theme.MARGIN, 654, 330, 36)
NOTE_WIDTH = 1072
NOTE_BUTTON = (70, 36)
NOTE_BOTTOM = STAGE.bottom - 6


def draw_message(
    canvas: Canvas, context: Context, title: str, text: str, buttons: Mapping[str, Action]
) -> None:
    """Draw a sheet with a few sentences. The last button is the one that Enter presses."""
    height = MESSAGE_FURNITURE + canvas.height_of(text, MESSAGE_TEXT_WIDTH)
    sheet = Rect.around(STAGE.centre, MESSAGE_WIDTH, height)
    draw_sheet(canvas, sheet)
    canvas.text(title, sheet.top_middle(TITLE_DOWN), theme.FIGURE, width=MESSAGE_TEXT_WIDTH)
    canvas.paragraph(text, sheet.top_middle(TEXT_DOWN), MESSAGE_TEXT_WIDTH, colour=theme.MUTED)
    places = button_row(sheet, len(buttons))
    for (label, action), rect in zip(buttons.items(), places, strict=True):
        context.controls.button(canvas, rect, label, action, primary=rect == places[-1])


def draw_question(canvas: Canvas, context: Context) -> None:
    """Cover the screen with the shell's question, if it has one."""
    shell, question = context.shell, context.shell.question
    if question is not None:
        canvas.veil()
        context.controls.clear()
        buttons = {"Stay": lambda: setattr(shell, "question", None), question.yes: question.action}
        draw_message(canvas, context, question.title, question.detail, buttons)


def draw_note(canvas: Canvas, context: Context) -> None:
    """Show the shell's note, if it has one, along the bottom, where it is in the way of no match."""
    notes = context.shell.notes
    if not notes.text:
        return
    text_width = NOTE_WIDTH - NOTE_BUTTON[0] - 4 * theme.GAP
    height = canvas.height_of(notes.text, text_width, theme.SMALL) + 2 * theme.GAP
    strip = Rect(theme.MARGIN, NOTE_BOTTOM - height, NOTE_WIDTH, height)
    canvas.cover()
    canvas.panel(strip, theme.CORAL if notes.is_problem else theme.MINT)
    first_line = (strip.x + theme.GAP + text_width / 2, strip.y + 2 * theme.GAP)
    canvas.paragraph(notes.text, first_line, text_width, theme.SMALL, theme.INK)
    button = Rect.around((strip.right - theme.GAP - NOTE_BUTTON[0] / 2, strip.centre[1]), *NOTE_BUTTON)
    context.controls.button(canvas, button, "OK", notes.dismiss)


def draw_loading(canvas: Canvas, context: Context) -> None:
    """Show how far a deck has loaded, if one is loading."""
    loader = context.shell.look.loader
    if loader is not None:
        done, total = loader.progress
        canvas.cover()
        canvas.panel(LOADING, theme.RAISED)
        canvas.panel(LOADING._replace(width=LOADING.width * done / max(1, total)), theme.HOVERED)
        canvas.text(f"Loading your pictures: {done} of {total}", LOADING.centre, theme.SMALL_BOLD)
