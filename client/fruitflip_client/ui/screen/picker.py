"""Choosing a mode and its settings, in the menu and in a lobby."""

from functools import partial
from itertools import pairwise
from typing import Any

from fruitflip_client.ui.screen.base import Context
from fruitflip_client.ui.state.app_state import AppState
from fruitflip_client.ui.state.selection import FIXED_HANDICAPS, LENGTHS, ROUND_COUNTS, Selection
from fruitflip_client.ui.views.emblems import EMBLEM_WIDTH, draw_emblem
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Controls
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.wording import figure
from fruitflip_decks.deck import usual_deck
from fruitflip_shared.conclusions.figures import factor_of
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import AUTO_HANDICAP, BOARD_SIZES, ENDLESS, NO_HANDICAP
from fruitflip_shared.protocol.client_messages import SERIES_LENGTHS, SINGLE_MATCHES
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable

EMBLEM_DOWN = 80
NAME_DOWN = 164
BLURB_DOWN = 196
BLURB_HEIGHT = 44  # The room under narrow tiles, for the chosen mode's blurb.
CAPTION_WIDTH = 76
TICK_SIZE = 40
TICK_LINE = 5
TICK = ((-9, 1), (-3, 8), (10, -8))  # The corners of the check mark on the chosen tile.
VALUES: dict[str, tuple[Any, ...]] = {  # What each option of the `Selection` can be.
    "mode": tuple(MODES),
    "cards": tuple(BOARD_SIZES),
    "seconds": LENGTHS,
    "gentle": (False, True),
    "best_of": (SINGLE_MATCHES, *SERIES_LENGTHS),
    "handicap": (NO_HANDICAP, AUTO_HANDICAP, *FIXED_HANDICAPS),
    "rounds": ROUND_COUNTS,
}
NAMED_VALUES = {  # The catalogue's keys for the values that are not shown as figures.
    ("seconds", None): "length.usual",
    ("seconds", ENDLESS): "length.endless",
    ("gentle", False): "options.usual-rules",
    ("gentle", True): "settings.gentle",
    ("best_of", SINGLE_MATCHES): "room.single-matches",
    ("handicap", NO_HANDICAP): "options.no-handicap",
    ("handicap", AUTO_HANDICAP): "options.auto-handicap",
}


def label_of(option: str, value: Any) -> str:
    """Name one value of an option of the `Selection`."""
    if (key := NAMED_VALUES.get((option, value))) is not None:
        return tr(key)
    if option == "mode":
        return tr(f"mode.{value}")
    if option == "seconds":
        return tr(f"length.{value}") if value in LENGTHS else tr("settings.seconds", seconds=value)
    if option == "handicap":
        return f"\N{MULTIPLICATION SIGN}{figure(factor_of(value))}"
    return tr("room.best-of", count=value) if option == "best_of" else str(value)


def draw_choice(canvas: Canvas, controls: Controls, row: Rect, selection: Selection, option: str) -> None:
    """Offer the values of one option in a row. An unusual value from a command line is offered too."""
    chosen = getattr(selection, option)
    labels = {value: label_of(option, value) for value in (*VALUES[option], chosen)}
    controls.chips(canvas, row, labels, chosen, partial(selection.select, option))


def draw_game(canvas: Canvas, centre: Point, mode: str) -> None:
    """Draw a mode's picture around a point, and its name under the picture."""
    draw_emblem(canvas, centre, mode)
    canvas.text(
        tr(f"mode.{mode}"),
        (centre[0], centre[1] + NAME_DOWN - EMBLEM_DOWN),
        theme.FIGURE,
        width=EMBLEM_WIDTH + theme.MARGIN,
    )


def draw_mode_tiles(canvas: Canvas, context: Context, area: Rect) -> None:
    """Draw a tile for each mode. Narrow tiles have no room for blurbs, so one blurb goes under them."""
    has_blurbs = area.columns(len(MODES), theme.GAP)[0].width >= EMBLEM_WIDTH
    row = area if has_blurbs else area._replace(height=area.height - BLURB_HEIGHT)
    for mode, tile in zip(MODES, row.columns(len(MODES), theme.GAP), strict=True):
        face = _draw_tile(canvas, context, tile, mode)
        if has_blurbs:
            blurb, width = tr(f"mode-blurb.{mode}"), face.width - theme.MARGIN
            canvas.paragraph(blurb, face.top_middle(BLURB_DOWN), width, theme.SMALL, theme.INK)
    if not has_blurbs:
        blurb, at = tr(f"mode-blurb.{context.app.selection.mode}"), (row.centre[0], area.bottom - theme.GAP)
        canvas.text(blurb, at, theme.LABEL, theme.INK, width=row.width)


def _draw_tile(canvas: Canvas, context: Context, tile: Rect, mode: str) -> Rect:
    """Draw a mode's emblem and name on a button, and give its face. The chosen one is gold, with a mark."""
    selection = context.app.selection
    name, colour = tr(f"mode.{mode}"), theme.GOLD if mode == selection.mode else theme.CREAM
    face = context.controls.tile(canvas, tile, name, partial(selection.select, "mode", mode), colour)
    draw_emblem(canvas, face.top_middle(EMBLEM_DOWN), mode, face.width - 2 * theme.EDGE)
    canvas.text(name, face.top_middle(NAME_DOWN), theme.HEADING, theme.INK, width=face.width - theme.MARGIN)
    if mode == selection.mode:
        _draw_tick(canvas, (face.right - theme.GAP, face.y + theme.GAP))
    return face


def _draw_tick(canvas: Canvas, centre: Point) -> None:
    """Draw a check mark on a disc."""
    canvas.mark(centre, TICK_SIZE, theme.SURFACE)
    for start, end in pairwise((centre[0] + dx, centre[1] + dy) for dx, dy in TICK):
        canvas.line(start, end, TICK_LINE, theme.CREAM)


def chosen_options(selection: Selection, is_party: bool = False) -> list[str]:
    """Name the size of the board, and each other option that is not the usual one. A party has fewer."""
    is_series = selection.best_of != SINGLE_MATCHES and not is_party
    parts = (
        tr("settings.cards", count=selection.cards) if MODES[selection.mode].has_board else "",
        tr("settings.seconds", seconds=selection.seconds) if selection.seconds else "",
        tr("settings.gentle") if selection.gentle else "",
        label_of("best_of", selection.best_of) if is_series else "",
        tr("options.handicap") if selection.handicap != NO_HANDICAP and not is_party else "",
    )
    return list(filter(None, parts))


def deck_name(app: AppState) -> str:
    """Name the deck in use."""
    return printable((app.decks.deck or usual_deck()).name)


def captioned(canvas: Canvas, row: Rect, caption: str) -> Rect:
    """Write a caption at the start of a row, and give the rest of the row."""
    canvas.text(
        caption,
        (row.x + CAPTION_WIDTH - theme.GAP, row.centre[1]),
        theme.SMALL,
        theme.MUTED,
        "right",
        width=CAPTION_WIDTH - theme.GAP,
    )
    return row._replace(x=row.x + CAPTION_WIDTH, width=row.width - CAPTION_WIDTH)
