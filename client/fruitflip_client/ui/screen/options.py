"""The screen for a match's options, which a button in the menu or the lobby opens."""

from collections.abc import Iterator

from fruitflip_client.files.last_game import Company
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.picker import draw_choice
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import button_row, draw_label, draw_titled
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import ENDLESS
from fruitflip_shared.text.catalogue import tr

SHEET = Rect(170, 104, 780, 516)
CAPTION_WIDTH = 130
ROW_STEP = 90
NOTE_DOWN = 58


class OptionsScreen(Screen):
    """The screen with a row for each option that the chosen mode has."""

    def draw(self, canvas: Canvas) -> None:
        """Draw a row for each option, and the Done button."""
        selection = self.app.selection
        self.draw_frame(canvas)
        first = draw_titled(canvas, SHEET, tr("options.for-mode", mode=tr(f"mode.{selection.mode}")))
        row = first._replace(height=theme.CHIP_HEIGHT)
        for index, (option, caption, note) in enumerate(self._rows()):
            chips = draw_label(canvas, row.moved(0, theme.GAP + index * ROW_STEP), caption, CAPTION_WIDTH)
            draw_choice(canvas, self.context, chips, option, selection.can_be_endless)
            canvas.text(note, (chips.x, chips.y + NOTE_DOWN), theme.SMALL, theme.MUTED, "left", chips.width)
        self.controls.button(canvas, button_row(SHEET, 1)[0], tr("button.done"), self.back, primary=True)

    def _rows(self) -> Iterator[tuple[str, str, str]]:
        """List the options to offer: each one's name in the `Selection`, its caption, and any note."""
        selection = self.app.selection
        if MODES[selection.mode].has_board:
            yield "cards", tr("options.cards"), ""
        is_endless = selection.chosen("seconds") == ENDLESS
        yield "seconds", tr("options.length"), tr("options.endless-note") if is_endless else ""
        yield "gentle", tr("options.rules"), tr("options.gentle-note")
        if selection.company is Company.GROUP and self.app.connection.session is None:
            yield "rounds", tr("options.rounds"), ""
        else:
            yield "handicap", tr("options.handicap"), tr("options.handicap-note")

    def back(self) -> None:
        """Close the options."""
        self.app.navigation.show_options(False)
