"""The options of a match. They are folded away behind one button, in the menu and in a lobby."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count
from typing import TypeVar

from fruitflip_client.files.last_game import Company
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.picker import LENGTHS, ROUNDS, SIZES
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import button_row, draw_titled
from fruitflip_client.wording import factor_of
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import AUTO_HANDICAP, ENDLESS, NO_HANDICAP

SHEET = Rect(170, 104, 780, 516)
CAPTION_WIDTH = 130
ROW_STEP = 90
NOTE_DOWN = 58
FIXED_HANDICAPS = (3, 4, 6, 10, 20)
HANDICAPS = {
    NO_HANDICAP: "None",
    AUTO_HANDICAP: "Auto",
    **{halves: f"\N{MULTIPLICATION SIGN}{factor_of(halves)}" for halves in FIXED_HANDICAPS},
}
GENTLE_NOTE = "Gentle: bounces are free, fruit is easier to hit, and no score falls below zero."
HANDICAP_NOTE = "A number helps you against an opponent. Auto evens out each rematch."

Value = TypeVar("Value")


class OptionsScreen(Screen):
    """The screen with a row for each option that the chosen mode has."""

    def draw(self, canvas: Canvas) -> None:
        """Draw the rows."""
        selection = self.app.selection
        self.draw_frame(canvas)
        first = draw_titled(canvas, SHEET, f"Options for {selection.mode.capitalize()}")
        rows = (
            first._replace(height=theme.CHIP_HEIGHT).moved(0, down) for down in count(theme.GAP, ROW_STEP)
        )
        row = partial(self._draw_row, canvas, rows)
        if MODES[selection.mode].has_board:
            row("Cards", SIZES, selection.cards, selection.select_cards)
        lengths = LENGTHS | ({ENDLESS: "Endless"} if selection.can_be_endless else {})
        chosen = selection.seconds if selection.seconds in lengths else None
        note = "Endless is for playing alone." if chosen == ENDLESS else ""
        row("Length", lengths, chosen, selection.select_seconds, note)
        rules = {False: "Usual rules", True: "Gentle"}
        row("Rules", rules, selection.gentle, selection.select_gentle, GENTLE_NOTE)
        if selection.company is Company.GROUP and self.app.connection.session is None:
            row("Rounds", ROUNDS, selection.rounds, selection.select_rounds)
        else:
            row("Handicap", HANDICAPS, selection.handicap, selection.select_handicap, HANDICAP_NOTE)
        self.controls.button(canvas, button_row(SHEET, 1)[0], "Done", self.back, primary=True)

    def _draw_row(
        self,
        canvas: Canvas,
        rows: Iterator[Rect],
        caption: str,
        options: Mapping[Value, str],
        chosen: Value,
        choose: Callable[[Value], object],
        note: str = "",
    ) -> None:
        """Draw an option's name, its choices and any note, in the next of the rows."""
        row = next(rows)
        canvas.text(caption, (row.x, row.centre[1]), theme.LABEL, anchor="left")
        chips = row._replace(x=row.x + CAPTION_WIDTH, width=row.width - CAPTION_WIDTH)
        self.controls.chips(canvas, chips, options, chosen, choose)
        canvas.text(note, (chips.x, row.y + NOTE_DOWN), theme.SMALL, theme.MUTED, "left", chips.width)

    def back(self) -> None:
        """Fold the options away."""
        self.app.navigation.show_options(False)
