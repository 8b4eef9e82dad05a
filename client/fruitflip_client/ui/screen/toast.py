"""The toast and a deck's progress bar, which are drawn over any screen and do not stop play."""

from fruitflip_client.ui.screen.base import Context
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.text.catalogue import tr

LOADING = Rect(8, 654, 242, 36)
OK_BUTTON = (70, 36)


def draw_toast(canvas: Canvas, context: Context, area: Rect) -> None:
    """Draw the toast, if there is one. A long toast grows towards the middle of the window."""
    toasts = context.app.toasts
    if not toasts.text:
        return
    text_width = area.width - OK_BUTTON[0] - 3 * theme.GAP
    text_height = canvas.height_of(toasts.text, text_width, theme.SMALL)
    height = max(area.height, text_height + 2 * theme.GAP)
    strip = area._replace(y=area.y if area.y < STAGE.centre[1] else area.bottom - height, height=height)
    canvas.new_layer()
    canvas.panel(strip, theme.CORAL if toasts.is_problem else theme.MINT)
    context.controls.pointer_area(strip, toasts.dismiss, toasts.text)  # Hidden buttons get no clicks.
    first_line = (strip.x + theme.GAP + text_width / 2, strip.centre[1] - text_height / 2 + theme.GAP)
    canvas.paragraph(toasts.text, first_line, text_width, theme.SMALL, theme.INK)
    button = Rect.around((strip.right - theme.GAP - OK_BUTTON[0] / 2, strip.centre[1]), *OK_BUTTON)
    context.controls.button(canvas, button, tr("button.ok"), toasts.dismiss)


def draw_loading(canvas: Canvas, context: Context) -> None:
    """Show how far a deck has loaded, or that it is being made ready to share."""
    loader = context.app.decks.loader
    if loader is not None and loader.path is not None:
        done, total = loader.progress
        _draw_progress(canvas, tr("progress.loading-deck", done=done, total=total), done / max(1, total))
    elif context.app.sharer.sharing is not None and context.app.sharer.sharing.upload is not None:
        _draw_progress(canvas, tr("progress.sharing-deck"), 1)


def _draw_progress(canvas: Canvas, words: str, share: float) -> None:
    """Draw a progress bar over the footer."""
    canvas.new_layer()
    canvas.panel(LOADING, theme.RAISED)
    canvas.panel(LOADING._replace(width=LOADING.width * share), theme.HOVERED)
    canvas.label(words, LOADING.narrowed(theme.EDGE), theme.SMALL_BOLD)
