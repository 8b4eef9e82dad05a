"""Typing or pasting an invite."""

from fruitflip_client.network.address import MAX_URL_LETTERS, Address, read_address
from fruitflip_client.window import theme
from fruitflip_client.window.kit.canvas import Canvas
from fruitflip_client.window.kit.geometry import Rect
from fruitflip_client.window.kit.text_field import TextField
from fruitflip_client.window.screens.base import Context, Screen, button_row, draw_frame, draw_sheet
from fruitflip_client.window.theme import STAGE

SHEET = Rect.around(STAGE.centre, 680, 340)
FIELD = Rect(SHEET.x + theme.MARGIN, SHEET.y + 130, SHEET.width - 2 * theme.MARGIN, theme.BUTTON_HEIGHT)
TITLE_DOWN = 50
PROMPT_DOWN = 98
NOTE_DOWN = 210
NOTE = "Leave it empty to join a game on this computer."


class JoinScreen(Screen):
    """One field, and a button."""

    def __init__(self, context: Context) -> None:
        """Start from whatever was typed last."""
        super().__init__(context)
        self._address = TextField(
            FIELD, MAX_URL_LETTERS, self.shell.typed_address, "192.168.1.20#K7XQ2"
        )  # Typed.
        self._error = ""  # Why the last address was not one.
        self.field = self._address

    def draw(self, canvas: Canvas) -> None:
        """Draw the sheet."""
        draw_frame(canvas, {"Enter": "join", "Esc": "menu"})
        draw_sheet(canvas, SHEET)
        canvas.text("Join a game", SHEET.top_middle(TITLE_DOWN), theme.FIGURE)
        canvas.text("Type or paste the invite from the host's screen.", SHEET.top_middle(PROMPT_DOWN))
        self.draw_field(canvas)
        colour = theme.CORAL if self._error else theme.MUTED
        canvas.paragraph(self._error or NOTE, SHEET.top_middle(NOTE_DOWN), FIELD.width, theme.SMALL, colour)
        back, join = button_row(SHEET, 2)
        self.controls.button(canvas, back, "Back", self.back)
        self.controls.button(canvas, join, "Join", self.submit, primary=True)

    def submit(self) -> None:
        """Join, or say what is wrong with the address."""
        text = self.shell.typed_address = self._address.text
        try:
            self.shell.join(read_address(text) if text.strip() else Address())
        except ValueError as error:
            self._error = str(error)
