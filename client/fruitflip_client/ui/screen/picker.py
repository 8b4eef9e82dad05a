"""Choosing a mode and its settings, in the menu and in a lobby."""

from functools import partial
from itertools import pairwise

from fruitflip_client.ui.screen.base import Context
from fruitflip_client.ui.views import VIEWS
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import BOARD_SIZES, ENDLESS, NO_HANDICAP, SOLO

EMBLEM_DOWN = 80
NAME_DOWN = 164
BLURB_DOWN = 196
CAPTION_WIDTH = 76
TICK_SIZE = 40
TICK_LINE = 5
TICK = ((-9, 1), (-3, 8), (10, -8))  # The corners of the check mark on the chosen tile.
LENGTHS: dict[int | None, str] = {None: "Usual", 30: "30 s", 60: "60 s", 120: "2 min", 300: "5 min"}
SIZES = {size: str(size) for size in BOARD_SIZES}
ROUNDS = {count: str(count) for count in (1, 2, 3, 4, 5, 7, 10)}


def draw_mode_tiles(canvas: Canvas, context: Context, area: Rect) -> None:
    """Draw a tile for each mode. The chosen one is gold, and has a check mark."""
    selection = context.app.selection
    for (mode, view), tile in zip(VIEWS.items(), area.columns(len(VIEWS), theme.GAP), strict=True):
        colour, select = (
            theme.GOLD if mode == selection.mode else theme.CREAM,
            partial(selection.select_mode, mode),
        )
        face = context.controls.tile(canvas, tile, mode.capitalize(), select, colour)
        view.draw_emblem(canvas, face.top_middle(EMBLEM_DOWN))
        canvas.text(mode.capitalize(), face.top_middle(NAME_DOWN), theme.HEADING, theme.INK)
        canvas.paragraph(
            view.blurb, face.top_middle(BLURB_DOWN), face.width - theme.MARGIN, theme.SMALL, theme.INK
        )
        if mode == selection.mode:
            _draw_tick(canvas, (face.right - theme.GAP, face.y + theme.GAP))


def _draw_tick(canvas: Canvas, centre: Point) -> None:
    """Draw a check mark on a disc."""
    canvas.mark(centre, TICK_SIZE, theme.SURFACE)
    for start, end in pairwise((centre[0] + dx, centre[1] + dy) for dx, dy in TICK):
        canvas.line(start, end, TICK_LINE, theme.CREAM)


def draw_options_button(canvas: Canvas, context: Context, rect: Rect) -> None:
    """Draw the button that unfolds the options. It names those that are chosen."""
    selection = context.app.selection
    chosen = (
        f"{selection.cards} cards" if MODES[selection.mode].has_board else "",
        LENGTHS.get(selection.seconds, "") if selection.seconds else "",
        "endless" if selection.options(SOLO).seconds == ENDLESS else "",
        "gentle" if selection.gentle else "",
        "handicap" if selection.handicap != NO_HANDICAP else "",
    )
    summary = ", ".join(filter(None, chosen))
    label = f"Options: {summary}" if summary else "Options"
    context.controls.button(canvas, rect, label, context.app.navigation.show_options)


def draw_mode_chips(canvas: Canvas, context: Context, row: Rect) -> None:
    """Offer the modes in one row, where there is no room for tiles."""
    selection, modes = context.app.selection, {mode: mode.capitalize() for mode in MODES}
    context.controls.chips(canvas, row, modes, selection.mode, selection.select_mode)


def draw_lengths(canvas: Canvas, context: Context, row: Rect) -> None:
    """Offer the lengths of a match."""
    selection, chips = context.app.selection, captioned(canvas, row, "Length")
    context.controls.chips(canvas, chips, LENGTHS, selection.seconds, selection.select_seconds)


def draw_board_sizes(canvas: Canvas, context: Context, row: Rect) -> None:
    """Offer the sizes of board, if the chosen mode has one."""
    selection = context.app.selection
    if MODES[selection.mode].has_board:
        chips = captioned(canvas, row, "Cards")
        context.controls.chips(canvas, chips, SIZES, selection.cards, selection.select_cards)


def captioned(canvas: Canvas, row: Rect, caption: str) -> Rect:
    """Write a caption at the start of a row, and give the rest of it."""
    canvas.text(
        caption, (row.x + CAPTION_WIDTH - theme.GAP, row.centre[1]), theme.SMALL, theme.MUTED, "right"
    )
    return row._replace(x=row.x + CAPTION_WIDTH, width=row.width - CAPTION_WIDTH)


def draw_levels(canvas: Canvas, context: Context, row: Rect) -> None:
    """Offer the levels of bot."""
    selection, levels = context.app.selection, {level: level.capitalize() for level in Level}
    context.controls.chips(canvas, row, levels, context.app.bot_level, selection.select_level)
