"""The screen for a match's options, which a button in the menu or the lobby opens."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count
from typing import TypeVar

from fruitflip_client.files.last_game import Company
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.picker import ROUNDS, SIZES, length_labels
from fruitflip_client.ui.state.selection import FIXED_HANDICAPS, LENGTHS
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import button_row, draw_titled
from fruitflip_shared.conclusions.figures import factor_of
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import AUTO_HANDICAP, ENDLESS, NO_HANDICAP
from fruitflip_shared.text.catalogue import tr

SHEET = Rect(170, 104, 780, 516)
CAPTION_WIDTH = 130
ROW_STEP = 90
NOTE_DOWN = 58

Value = TypeVar("Value")


class OptionsScreen(Screen):
    """The screen with a row for each option that the chosen mode has."""

    def draw(self, canvas: Canvas) -> None:
        """Draw a row for each option, and the Done button."""
        selection = self.app.selection
        self.draw_frame(canvas)
        first = draw_titled(canvas, SHEET, tr("options.for-mode", mode=tr(f"mode.{selection.mode}")))
        rows = (
            first._replace(height=theme.CHIP_HEIGHT).moved(0, down) for down in count(theme.GAP, ROW_STEP)
        )
        row = partial(self._draw_row, canvas, rows)
        if MODES[selection.mode].has_board:
            row(tr("options.cards"), SIZES, selection.cards, selection.select_cards)
        lengths = length_labels((*LENGTHS, ENDLESS) if selection.can_be_endless else LENGTHS)
        chosen = selection.seconds if selection.seconds in lengths else None
        note = tr("options.endless-note") if chosen == ENDLESS else ""
        row(tr("options.length"), lengths, chosen, selection.select_seconds, note)
        rules = {False: tr("options.usual-rules"), True: tr("settings.gentle")}
        row(tr("options.rules"), rules, selection.gentle, selection.select_gentle, tr("options.gentle-note"))
        if selection.company is Company.GROUP and self.app.connection.session is None:
            row(tr("options.rounds"), ROUNDS, selection.rounds, selection.select_rounds)
        else:
            note = tr("options.handicap-note")
            row(
                tr("options.handicap"),
                _handicap_labels(),
                selection.handicap,
                selection.select_handicap,
                note,
            )
        self.controls.button(canvas, button_row(SHEET, 1)[0], tr("button.done"), self.back, primary=True)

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
        """Close the options."""
        self.app.navigation.show_options(False)


def _handicap_labels() -> dict[int, str]:
    """Give the label of each handicap that can be chosen."""
    fixed = {halves: f"\N{MULTIPLICATION SIGN}{factor_of(halves)}" for halves in FIXED_HANDICAPS}
    return {NO_HANDICAP: tr("options.no-handicap"), AUTO_HANDICAP: tr("options.auto-handicap"), **fixed}
