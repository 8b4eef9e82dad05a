"""A sheet of options, which is as tall as its rows need."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from fruitflip_client.ui.screen.picker import draw_choice
from fruitflip_client.ui.state.selection import Selection
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action, Controls
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import BODY_DOWN, button_row, draw_label, draw_titled
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import NO_HANDICAP
from fruitflip_shared.text.catalogue import tr

LARGEST_SHEET = Rect(150, 88, 820, 550)  # Its top stays in place, so that no row moves when one is added.
FIXED_HEIGHT = BODY_DOWN + theme.BUTTON_HEIGHT + theme.MARGIN  # The height of everything but the rows.
CAPTION_WIDTH = 140
ROW_GAP = 8
NOTE_HEIGHT = 20


class Row(NamedTuple):
    """One option on the sheet."""

    caption: str
    """The option's name."""
    draw: Callable[[Rect], object]
    """Draws its buttons in a rectangle."""
    note: str = ""
    """A sentence under the buttons."""

    @property
    def height(self) -> float:
        """The distance to the next row."""
        return theme.CHIP_HEIGHT + ROW_GAP + (NOTE_HEIGHT if self.note else 0)


class OptionRows:
    """The rows of one drawing of a sheet. Add them in order, and then draw them."""

    def __init__(self, canvas: Canvas, controls: Controls, selection: Selection) -> None:
        """Begin with no rows."""
        self._canvas = canvas  # What is drawn on.
        self._controls = controls  # Takes each choice's buttons.
        self._selection = selection  # The options that the rows show and change.
        self._rows: list[Row] = []  # The rows, from the top.

    def add(self, row: Row) -> None:
        """Add a row under the others."""
        self._rows.append(row)

    def add_option(self, option: str, caption: str, note: str = "") -> None:
        """Offer the values of one option of the `Selection`."""
        self.add(
            Row(
                caption,
                lambda row: draw_choice(self._canvas, self._controls, row, self._selection, option),
                note,
            )
        )

    def _add_named(self, option: str, caption: str, labels: Mapping[object, str]) -> None:
        """Offer some values of an option, under their own labels."""
        chosen, choose = getattr(self._selection, option), partial(self._selection.select, option)
        self.add(Row(caption, lambda row: self._controls.chips(self._canvas, row, labels, chosen, choose)))

    def add_modes(self, players: int) -> None:
        """Offer each mode that has a number of seats."""
        modes = (name for name, mode in MODES.items() if players in mode.players)
        self._add_named("mode", tr("options.game"), {mode: tr(f"mode.{mode}") for mode in modes})

    def add_settings(self, has_clock: bool) -> None:
        """Offer the size of the board. Where there is a clock, offer the length and gentle play too."""
        if MODES[self._selection.mode].has_board:
            self.add_option("cards", tr("options.cards"))
        if has_clock:
            self.add_option("seconds", tr("options.length"))
            self.add_option("gentle", tr("options.rules"), tr("options.gentle-note"))

    def add_terms(self, names: Sequence[str] = ()) -> None:
        """Offer a series and a handicap. If both players are named, either can get the handicap."""
        self.add_option("best_of", tr("room.series"))
        self.add_option("handicap", tr("options.handicap"), "" if names else tr("options.handicap-note"))
        if names and self._selection.handicap > NO_HANDICAP:
            self._add_named("helped", tr("room.help-for"), dict(enumerate(names)))

    def draw(self, title: str, buttons: Mapping[str, Action]) -> None:
        """Draw the sheet, with some buttons under its rows. The last button is the main one."""
        canvas, height = self._canvas, FIXED_HEIGHT + sum(row.height for row in self._rows) + theme.GAP
        sheet = LARGEST_SHEET._replace(height=min(height, LARGEST_SHEET.height))
        place = draw_titled(canvas, sheet, title)._replace(height=theme.CHIP_HEIGHT)
        for row in self._rows:
            chips = draw_label(canvas, place, row.caption, CAPTION_WIDTH)
            row.draw(chips)
            at = (chips.x, chips.bottom + (NOTE_HEIGHT + ROW_GAP) / 2)
            canvas.text(row.note, at, theme.SMALL, theme.MUTED, "left", chips.width)
            place = place.moved(0, row.height)
        self._controls.buttons(canvas, button_row(sheet, 1)[0], buttons, theme.GAP, has_primary=True)
