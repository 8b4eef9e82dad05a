"""Who is playing: a name for this profile, and the other people who share the computer."""

from functools import partial

from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.lists import Entry, Pager
from fruitflip_client.ui.state.navigation import Page
from fruitflip_client.ui.views.decorations import draw_avatar, draw_logo_decorations, own_avatar
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import button_row, draw_titled
from fruitflip_client.ui.widgets.text_field import TextField
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.names import MAX_NAME_LETTERS

ALONE = Rect(300, 270, 520, 290)
AVATAR_UP = 56
AVATAR_DOWN = 244
AVATAR_SIZE = 140
NAME_SHEET, OTHERS_SHEET = Rect(60, 150, 1000, 400).columns(2, theme.MARGIN)
DECORATIONS_APART = 380
NOTE_DOWN = 88
NOTE = "Other players will see it. You can change it from the menu."


class NameScreen(Screen):
    """The screen for choosing a name or a profile. The first run starts here."""

    def __init__(self, context: Context) -> None:
        """Offer the present name, selected."""
        super().__init__(context)
        profiles = self.app.profiles
        # The other profiles' names, by number.
        self._others = {
            number: name for number, name in profiles.names().items() if number != profiles.number
        }
        self._is_first_run = not (profiles.is_named or self._others)  # If so, only the name is asked.
        self._sheet = ALONE if self._is_first_run else NAME_SHEET  # The sheet that asks the name.
        row = self._sheet.grown(-theme.MARGIN)._replace(
            y=self._sheet.y + NOTE_DOWN - theme.GAP, height=theme.BUTTON_HEIGHT
        )
        self.field = self._name = TextField(
            row, MAX_NAME_LETTERS, self.app.profiles.identity.name
        )  # The field for the name.
        self._error = ""  # What is wrong with the typed name.
        self._pager = Pager(self.controls)  # Lists the other profiles.

    def draw(self, canvas: Canvas) -> None:
        """Draw the question, and beside it the other profiles."""
        self.draw_frame(canvas)
        body = draw_titled(canvas, self._sheet, "What is your name?")
        self.draw_field(canvas)
        colour = theme.CORAL if self._error else theme.MUTED
        canvas.paragraph(self._error or NOTE, body.top_middle(NOTE_DOWN), body.width, theme.SMALL, colour)
        self.controls.button(canvas, button_row(self._sheet, 1)[0], "That's me", self.submit, primary=True)
        at = self._sheet.top_middle(-AVATAR_UP if self._is_first_run else AVATAR_DOWN)
        draw_avatar(canvas, own_avatar(self._name.text.strip()), at, AVATAR_SIZE)
        if self._is_first_run:
            draw_logo_decorations(canvas, STAGE.centre, DECORATIONS_APART)
        else:
            self._draw_others(canvas)

    def _draw_others(self, canvas: Canvas) -> None:
        """Offer the other profiles, and a new one."""
        body = draw_titled(canvas, OTHERS_SHEET, "Someone else?")
        entries = [
            Entry(name, f"Profile {number}", "Choose", partial(self._choose, number))
            for number, name in self._others.items()
        ]
        rows = body._replace(height=body.height - theme.BUTTON_HEIGHT - theme.GAP)
        self._pager.draw(canvas, rows, entries, "Each person can have their own name, ratings and history.")
        self.controls.button(canvas, button_row(OTHERS_SHEET, 1)[0], "New player", self._add)

    def submit(self) -> None:
        """Keep the name, or say what is wrong with it."""
        try:
            with self.app.toasts.catching():
                self.app.profiles.rename(self._name.text.strip())
        except ValueError as error:
            self._error = str(error)
        else:
            self.app.open(Page.MENU)

    def _choose(self, number: int) -> None:
        """Become another player."""
        with self.app.toasts.catching():
            self.app.profiles.choose(number)
            self.app.open(Page.MENU)

    def _add(self) -> None:
        """Become a new player, who is then asked their name."""
        with self.app.toasts.catching():
            self.app.profiles.add()
            self.app.profiles.choose(self.app.profiles.number)
