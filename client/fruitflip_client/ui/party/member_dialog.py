"""The dialog in which a party's host renames or removes a member."""

from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import button_row, draw_titled
from fruitflip_client.ui.widgets.text_field import TextField
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.names import MAX_NAME_LETTERS, check_new_name
from fruitflip_shared.protocol.party_commands import RemoveMember, RenameMember

SHEET = Rect.around(STAGE.centre, 620, 300)
FIELD = SHEET.grown(-theme.MARGIN)._replace(y=SHEET.y + 76, height=theme.BUTTON_HEIGHT)
AFTER_REMOVAL = "Lock the party, or they can come back under another name."
NOTE = (
    "Someone who is removed loses their match, and their name leaves the standings and the report. "
    + AFTER_REMOVAL
)


class MemberDialog:
    """A sheet over the party's screen, with the member's name in a text field."""

    def __init__(self, screen: Screen, name: str, close: Action) -> None:
        """Offer the present name, selected."""
        self.field = TextField(FIELD, MAX_NAME_LETTERS, name)  # The new name.
        self._screen = screen  # The screen that it covers.
        self._name = name  # As the standings show it.
        self._close = close  # Takes the dialog away.
        self._error = ""  # What is wrong with the typed name.

    def draw(self, canvas: Canvas) -> None:
        """Cover the screen."""
        controls = self._screen.controls
        canvas.dim()
        controls.clear()
        draw_titled(canvas, SHEET, "Rename or remove this player")
        self._screen.draw_field(canvas)
        at, colour = (
            FIELD.top_middle(FIELD.height + theme.MARGIN),
            theme.CORAL if self._error else theme.MUTED,
        )
        canvas.paragraph(self._error or NOTE, at, FIELD.width, theme.SMALL, colour)
        cancel, remove, rename = button_row(SHEET, 3)
        controls.button(canvas, cancel, "Cancel", self._close)
        controls.button(canvas, remove, "Remove", self._remove)
        controls.button(canvas, rename, "Rename", self.rename, primary=True)

    def rename(self) -> None:
        """Send the new name, or say what is wrong with it."""
        try:
            self._screen.say(RenameMember(self._name, check_new_name(self.field.text.strip())))
        except ValueError as error:
            self._error = str(error)
        else:
            self._close()

    def _remove(self) -> None:
        """Have the member removed."""
        self._screen.say(RemoveMember(self._name))
        self._close()
