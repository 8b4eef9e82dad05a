"""The end of a visit to a practice link: how the check went, and the way to another visit."""

from functools import partial
from math import inf

from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.views.decorations import draw_logo_decorations
from fruitflip_client.ui.views.effects import Confetti
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import button_row, draw_sheet
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import worded

SHEET = Rect.around(STAGE.top_middle(350), 820, 400)
TEXT_WIDTH = SHEET.width - 2 * theme.MARGIN
PICTURES_DOWN = 96
PICTURES_APART = 80
SUMMARY_DOWN = 216
NOTE_DOWN = 268
ANIMATED_SECONDS = 6  # By then the last piece of confetti has fallen.


class VisitEndScreen(Screen):
    """The screen after a practice link's check."""

    def __init__(self, context: Context) -> None:
        """Celebrate the finished check."""
        super().__init__(context)
        self._confetti = Confetti()  # Falls on the screen.
        self._age = inf if self.app.preferences.reduced_motion else 0  # Seconds since it began to fall.
        self.app.preferences.play_sound(Sound.WIN)

    def update(self, seconds: float, now: float) -> None:
        """Let the confetti fall."""
        self._age += seconds
        self.is_animated = self._age < ANIMATED_SECONDS

    def draw(self, canvas: Canvas) -> None:
        """Draw the summary, the reason to come back, and the buttons."""
        state = self.session.state
        assert state.check is not None
        self.draw_frame(canvas)
        draw_sheet(canvas, SHEET)
        draw_logo_decorations(canvas, SHEET.top_middle(PICTURES_DOWN), PICTURES_APART)
        summary = worded(state.check.heading)
        canvas.text(summary, SHEET.top_middle(SUMMARY_DOWN), theme.TITLE, theme.GOLD, width=TEXT_WIDTH)
        note = tr("check.come-back" if state.online else "result.reconnecting")
        canvas.paragraph(note, SHEET.top_middle(NOTE_DOWN), TEXT_WIDTH)
        left, right = button_row(SHEET, 2)
        self.controls.button(canvas, left, tr("button.menu"), self.back)
        if state.online:
            again = partial(self.ask, Join(code=state.practice_link))
            self.controls.button(canvas, right, tr("check.practise-more"), again, primary=True)
        self._confetti.draw(canvas, self._age)
