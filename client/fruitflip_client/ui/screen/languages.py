"""Choosing a language: a globe, which needs no reading, and the menu that it opens."""

from functools import partial

from fruitflip_assets import picture
from fruitflip_client.languages.drawable import window_languages
from fruitflip_client.ui.screen.base import Context
from fruitflip_client.ui.state.app_state import AppState
from fruitflip_client.ui.state.navigation import Menu
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import LIP
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.wording import language_in_use, language_names
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.languages import offered_languages, own_name

GLOBE_INSET = 3


def draw_language_button(canvas: Canvas, context: Context, rect: Rect) -> None:
    """Draw the button that has a globe and the name of the language in use."""
    face = context.controls.button(
        canvas, rect, language_in_use(), partial(_open_menu, context.app), indent=rect.height - LIP
    )
    globe = face._replace(x=face.x + theme.EDGE, width=face.height).grown(-GLOBE_INSET)
    canvas.picture(picture("symbols/globe"), globe)


def _open_menu(app: AppState) -> None:
    """List the window's languages, each by its own name, and say which others the browser page has."""
    offered = window_languages()
    items = {own_name(code): partial(app.choose_language, code) for code in offered}
    others = [code for code in offered_languages() if code not in offered]
    note = tr("window-language.in-browser", languages=language_names(others)) if others else ""
    app.navigation.show_menu(Menu(tr("window-language.title"), lambda: items, language_in_use(), note))
