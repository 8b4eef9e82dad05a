"""Asking for a server's password."""

from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import button_row, draw_titled
from fruitflip_client.ui.widgets.text_field import TextField
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.text.catalogue import tr

SHEET = Rect.around(STAGE.centre, 520, 280)
FIELD = SHEET.grown(-theme.MARGIN)._replace(y=SHEET.y + 76, height=theme.BUTTON_HEIGHT)
MAX_LETTERS = 200


class PasswordScreen(Screen):
    """The screen that asks for a server's password, which is never saved on disk."""

    def __init__(self, context: Context) -> None:
        """Make the screen, with an empty field."""
        super().__init__(context)
        self.field = self._typed = TextField(FIELD, MAX_LETTERS, is_secret=True)  # The password.

    def draw(self, canvas: Canvas) -> None:
        """Draw the field, and say if the last try was wrong."""
        self.draw_frame(canvas)
        draw_titled(canvas, SHEET, tr("password.title"))
        self.draw_field(canvas)
        was_wrong = bool(self.app.connection.password)
        note = tr("password.wrong" if was_wrong else "password.ask")
        colour = theme.CORAL if was_wrong else theme.MUTED
        canvas.text(
            note,
            FIELD.top_middle(FIELD.height + theme.MARGIN),
            theme.SMALL,
            colour,
            width=SHEET.width - theme.MARGIN,
        )
        back, join = button_row(SHEET, 2)
        self.controls.button(canvas, back, tr("button.back"), self.back)
        self.controls.button(canvas, join, tr("button.join"), self.submit, primary=True)

    def submit(self) -> None:
        """Connect again with the typed password."""
        self.app.connection.retry_with(self._typed.text)
