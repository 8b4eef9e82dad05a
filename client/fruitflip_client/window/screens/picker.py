"""Choosing a mode and its settings, in the menu and in a lobby."""

from functools import partial

from fruitflip_client.window import theme
from fruitflip_client.window.kit.canvas import Canvas
from fruitflip_client.window.kit.geometry import Rect
from fruitflip_client.window.screens.base import Context
from fruitflip_client.window.views import VIEWS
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
    choice = context.shell.choice
    for (mode, view), tile in zip(VIEWS.items(), area.columns(len(VIEWS), theme.GAP), strict=True):
        hovered = context.controls.area(
            canvas, tile, partial(setattr, choice, "mode", mode), mode.capitalize()
        )
        canvas.panel(tile, theme.RAISED if hovered or mode == choice.mode else theme.SURFACE)
        if mode == choice.mode:
            canvas.panel(tile, theme.GOLD, line=CHOSEN_LINE)
        view.draw_emblem(canvas, tile.top_middle(EMBLEM_DOWN))
        canvas.text(mode.capitalize(), tile.top_middle(NAME_DOWN), theme.HEADING)
        canvas.paragraph(
            view.blurb, tile.top_middle(BLURB_DOWN), tile.width - theme.MARGIN, theme.SMALL, theme.MUTED
        )


def draw_mode_chips(canvas: Canvas, context: Context, row: Rect) -> None:
    """Offer the modes in one row, where there is no room for tiles."""
    choice, modes = context.shell.choice, {mode: mode.capitalize() for mode in MODES}
    context.controls.chips(
        canvas, captioned(canvas, row, "Mode"), modes, choice.mode, partial(setattr, choice, "mode")
    )


def draw_lengths(canvas: Canvas, context: Context, row: Rect) -> None:
    """Offer the lengths of a match."""
    choice, chips = context.shell.choice, captioned(canvas, row, "Length")
    context.controls.chips(canvas, chips, LENGTHS, choice.seconds, partial(setattr, choice, "seconds"))


def draw_board_sizes(canvas: Canvas, context: Context, row: Rect) -> None:
    """Offer the sizes of board, if the chosen mode has one."""
    choice, sizes = context.shell.choice, {size: str(size) for size in BOARD_SIZES}
    if MODES[choice.mode].has_board:
        chips = captioned(canvas, row, "Cards")
        context.controls.chips(canvas, chips, sizes, choice.cards, partial(setattr, choice, "cards"))


def captioned(canvas: Canvas, row: Rect, caption: str) -> Rect:
    """Write a caption at the start of a row, and give the rest of it."""
    canvas.text(
        caption, (row.x + CAPTION_WIDTH - theme.GAP, row.centre[1]), theme.SMALL, theme.MUTED, "right"
    )
    return row._replace(x=row.x + CAPTION_WIDTH, width=row.width - CAPTION_WIDTH)


def draw_levels(canvas: Canvas, context: Context, row: Rect) -> None:
    """Offer the levels of bot."""
    choice, levels = context.shell.choice, {level: level.capitalize() for level in Level}
    context.controls.chips(canvas, row, levels, choice.level, partial(setattr, choice, "level"))
