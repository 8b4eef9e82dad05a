"""Menus: the "More" button, and the list that holds whatever a screen does not show at first."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil

from fruitflip_client.ui.screen.base import Context
from fruitflip_client.ui.state.navigation import Menu, Navigation
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.lines import Line, draw_lines
from fruitflip_client.ui.widgets.sheets import BODY_DOWN, draw_titled
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.text.catalogue import tr

COLUMN_WIDTH = 320
MOST_ROWS = 6  # A longer menu has more columns.
ROW_GAP = 8
NOTE_HEIGHT = 60
CLOSE_SIZE = (140, theme.CHIP_HEIGHT)


def more_button(context: Context, items: Callable[[], Mapping[str, Action]]) -> dict[str, Action]:
    """Give the label and the action of the button that opens a screen's menu."""
    menu = Menu(tr("room.more"), items)
    return {menu.title: partial(context.app.navigation.show_menu, menu)}


def draw_more_button(
    canvas: Canvas, context: Context, rect: Rect, items: Callable[[], Mapping[str, Action]]
) -> None:
    """Draw the button that opens a screen's menu."""
    context.controls.buttons(canvas, rect, more_button(context, items), 0)


def pick_bot(context: Context, play: Callable[[Level], object]) -> None:
    """Open the menu of bots. The next bot on the ladder is highlighted."""
    items = {tr(f"bot-level.{level}"): partial(play, level) for level in Level}
    usual = tr(f"bot-level.{context.app.bot_level}")
    context.app.navigation.show_menu(Menu(tr("games.pick-bot"), lambda: items, usual))


def draw_menu(canvas: Canvas, context: Context) -> None:
    """Cover the screen with the open menu, if there is one. A click beside the menu closes it."""
    navigation, controls = context.app.navigation, context.controls
    if (menu := navigation.menu) is None or navigation.question is not None:
        return
    items = menu.items()
    sheet, places = _lay_out(len(items), NOTE_HEIGHT if menu.note else 0)
    canvas.dim()
    controls.clear()
    controls.pointer_area(canvas.visible, navigation.close_dialog, "")
    controls.pointer_area(sheet, lambda: None, "")
    body = draw_titled(canvas, sheet, menu.title)
    for (label, action), place in zip(items.items(), places, strict=True):
        controls.button(canvas, place, label, partial(_choose, navigation, action), label == menu.main)
    if menu.note:
        under = body._replace(y=max(place.bottom for place in places) + theme.GAP, height=NOTE_HEIGHT)
        draw_lines(canvas, under, [Line(menu.note)])
    close = Rect.around(body.top_middle(body.height - theme.CHIP_HEIGHT / 2), *CLOSE_SIZE)
    controls.chips(canvas, close, {True: tr("button.close")}, False, lambda _: navigation.close_dialog())


def _lay_out(count: int, note_height: float) -> tuple[Rect, list[Rect]]:
    """Give the sheet of a menu with a number of items, and each item's place, column by column."""
    columns = max(1, ceil(count / MOST_ROWS))
    rows = ceil(count / columns)
    width = columns * (COLUMN_WIDTH + theme.GAP) - theme.GAP
    height = BODY_DOWN + rows * (theme.BUTTON_HEIGHT + ROW_GAP) + theme.GAP + theme.CHIP_HEIGHT + theme.MARGIN
    sheet = Rect.around(STAGE.centre, width + 2 * theme.MARGIN, height + note_height)
    tops = Rect(sheet.x + theme.MARGIN, sheet.y + BODY_DOWN, width, theme.BUTTON_HEIGHT).columns(
        columns, theme.GAP
    )
    return sheet, [tops[index // rows].below(index % rows, ROW_GAP) for index in range(count)]


def _choose(navigation: Navigation, action: Action) -> None:
    """Close the menu, and do what was chosen."""
    navigation.show_menu(None)
    action()
