"""Choosing a mode and its settings, in the menu and in a lobby."""

from functools import partial

from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.geometry import Rect
from fruitflip_client.ui.screens.base import Context
from fruitflip_client.ui.views import VIEWS
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import BOARD_SIZES

CHOSEN_LINE = 4
EMBLEM_DOWN = 72
NAME_DOWN = 152
BLURB_DOWN = 184
CAPTION_WIDTH = 76
LENGTHS = {None: "Usual", 30: "30 s", 60: "60 s", 120: "2 min", 300: "5 min"}


def draw_mode_tiles(canvas: Canvas, context: Context, area: Rect) -> None:
    """Draw a tile for each mode. The chosen one is lighter, and framed."""
    selection = context.app.selection
    for (mode, view), tile in zip(VIEWS.items(), area.columns(len(VIEWS), theme.GAP), strict=True):
        hovered = context.controls.area(canvas, tile, partial(selection.select_mode, mode), mode.capitalize())
        canvas.panel(tile, theme.RAISED if hovered or mode == selection.mode else theme.SURFACE)
        if mode == selection.mode:
            canvas.panel(tile, theme.GOLD, line=CHOSEN_LINE)
        view.draw_emblem(canvas, tile.top_middle(EMBLEM_DOWN))
        canvas.text(mode.capitalize(), tile.top_middle(NAME_DOWN), theme.HEADING)
        canvas.paragraph(
            view.blurb, tile.top_middle(BLURB_DOWN), tile.width - theme.MARGIN, theme.SMALL, theme.MUTED
        )


def draw_mode_chips(canvas: Canvas, context: Context, row: Rect) -> None:
    """Offer the modes in one row, where there is no room for tiles."""
    selection, modes = context.app.selection, {mode: mode.capitalize() for mode in MODES}
    context.controls.chips(
        canvas, captioned(canvas, row, "Mode"), modes, selection.mode, selection.select_mode
    )


def draw_lengths(canvas: Canvas, context: Context, row: Rect) -> None:
    """Offer the lengths of a match."""
    selection, chips = context.app.selection, captioned(canvas, row, "Length")
    context.controls.chips(canvas, chips, LENGTHS, selection.seconds, selection.select_seconds)


def draw_board_sizes(canvas: Canvas, context: Context, row: Rect) -> None:
    """Offer the sizes of board, if the chosen mode has one."""
    selection, sizes = context.app.selection, {size: str(size) for size in BOARD_SIZES}
    if MODES[selection.mode].has_board:
        chips = captioned(canvas, row, "Cards")
        context.controls.chips(canvas, chips, sizes, selection.cards, selection.select_cards)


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
