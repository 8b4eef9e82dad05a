"""Choosing a mode and its settings, in the menu and in a lobby."""

from functools import partial
from itertools import pairwise
from typing import Any

from fruitflip_client.ui.screen.base import Context
from fruitflip_client.ui.state.selection import FIXED_HANDICAPS, LENGTHS, ROUND_COUNTS
from fruitflip_client.ui.views import VIEWS
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.conclusions.figures import factor_of
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import AUTO_HANDICAP, BOARD_SIZES, ENDLESS, NO_HANDICAP, SOLO
from fruitflip_shared.text.catalogue import tr

EMBLEM_DOWN = 80
NAME_DOWN = 164
BLURB_DOWN = 196
CAPTION_WIDTH = 76
TICK_SIZE = 40
TICK_LINE = 5
TICK = ((-9, 1), (-3, 8), (10, -8))  # The corners of the check mark on the chosen tile.


def labels_of(option: str, offers_endless: bool = False) -> dict[Any, str]:
    """Give the label of each value that an option of the `Selection` can have."""
    if option == "mode":
        return {mode: tr(f"mode.{mode}") for mode in MODES}
    if option == "seconds":
        lengths = {seconds: tr(f"length.{seconds or 'usual'}") for seconds in LENGTHS}
        return lengths | {ENDLESS: tr("length.endless")} if offers_endless else lengths
    if option == "gentle":
        return {False: tr("options.usual-rules"), True: tr("settings.gentle")}
    if option == "handicap":
        fixed = {halves: f"\N{MULTIPLICATION SIGN}{factor_of(halves)}" for halves in FIXED_HANDICAPS}
        return {NO_HANDICAP: tr("options.no-handicap"), AUTO_HANDICAP: tr("options.auto-handicap"), **fixed}
    return {count: str(count) for count in {"cards": BOARD_SIZES, "rounds": ROUND_COUNTS}[option]}


def draw_choice(
    canvas: Canvas, context: Context, row: Rect, option: str, offers_endless: bool = False
) -> None:
    """Offer the values of one option of the `Selection`, in a row."""
    selection, labels = context.app.selection, labels_of(option, offers_endless)
    context.controls.chips(canvas, row, labels, selection.chosen(option), partial(selection.select, option))


def draw_mode_tiles(canvas: Canvas, context: Context, area: Rect) -> None:
    """Draw a tile for each mode. The chosen one is gold, and has a check mark."""
    selection = context.app.selection
    for (mode, view), tile in zip(VIEWS.items(), area.columns(len(VIEWS), theme.GAP), strict=True):
        name, colour = tr(f"mode.{mode}"), theme.GOLD if mode == selection.mode else theme.CREAM
        face = context.controls.tile(canvas, tile, name, partial(selection.select, "mode", mode), colour)
        view.draw_emblem(canvas, face.top_middle(EMBLEM_DOWN))
        canvas.text(name, face.top_middle(NAME_DOWN), theme.HEADING, theme.INK)
        blurb, width = tr(f"mode-blurb.{mode}"), face.width - theme.MARGIN
        canvas.paragraph(blurb, face.top_middle(BLURB_DOWN), width, theme.SMALL, theme.INK)
        if mode == selection.mode:
            _draw_tick(canvas, (face.right - theme.GAP, face.y + theme.GAP))


def _draw_tick(canvas: Canvas, centre: Point) -> None:
    """Draw a check mark on a disc."""
    canvas.mark(centre, TICK_SIZE, theme.SURFACE)
    for start, end in pairwise((centre[0] + dx, centre[1] + dy) for dx, dy in TICK):
        canvas.line(start, end, TICK_LINE, theme.CREAM)


def draw_options_button(canvas: Canvas, context: Context, rect: Rect) -> None:
    """Draw the button that opens the options. Its label lists the options that are chosen."""
    selection = context.app.selection
    seconds = selection.options(SOLO).seconds
    parts = (
        tr("options.title"),
        tr("settings.cards", count=selection.cards) if MODES[selection.mode].has_board else "",
        tr("settings.seconds", seconds=seconds) if seconds else "",
        tr("length.endless") if seconds == ENDLESS else "",
        tr("settings.gentle") if selection.gentle else "",
        tr("options.handicap") if selection.handicap != NO_HANDICAP else "",
    )
    label = " · ".join(filter(None, parts))
    context.controls.button(canvas, rect, label, context.app.navigation.show_options)


def captioned(canvas: Canvas, row: Rect, caption: str) -> Rect:
    """Write a caption at the start of a row, and give the rest of the row."""
    canvas.text(
        caption, (row.x + CAPTION_WIDTH - theme.GAP, row.centre[1]), theme.SMALL, theme.MUTED, "right"
    )
    return row._replace(x=row.x + CAPTION_WIDTH, width=row.width - CAPTION_WIDTH)


def draw_levels(canvas: Canvas, context: Context, row: Rect) -> None:
    """Offer the levels of bot."""
    selection, levels = context.app.selection, {level: tr(f"bot-level.{level}") for level in Level}
    context.controls.chips(canvas, row, levels, context.app.bot_level, partial(selection.select, "level"))
