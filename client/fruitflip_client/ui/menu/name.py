"""Who is playing: a name for this profile, and the other people who share the computer."""

from functools import partial

from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.languages import draw_language_button
from fruitflip_client.ui.screen.lists import Entry, draw_list
from fruitflip_client.ui.state.navigation import Page
from fruitflip_client.ui.views.decorations import draw_avatar, draw_logo_decorations, own_avatar
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import button_row, draw_titled
from fruitflip_client.ui.widgets.text_field import TextField
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.names import MAX_NAME_LETTERS
from fruitflip_shared.text.catalogue import tr, window_language

ALONE = Rect(300, 270, 520, 290)
AVATAR_UP = 56
AVATAR_DOWN = 244
AVATAR_SIZE = 140
NAME_SHEET, OTHERS_SHEET = Rect(60, 150, 1000, 400).columns(2, theme.MARGIN)
DECORATIONS_APART = 380
NOTE_DOWN = 88
LANGUAGE = Rect(946, 90, 150, 42)  # Below any toast.


class NameScreen(Screen):
    """The screen for choosing a name or a profile. The first run starts here."""

    def __init__(self, context: Context) -> None:
        """Make the screen. The field holds the player's name, selected so that typing replaces it."""
        super().__init__(context)
        profiles = self.app.profiles
        self._others = self._other_names()  # The other profiles' names, by number.
        self._is_first_run = not (profiles.is_named or self._others)  # Whether to ask only the name.
        self._sheet = ALONE if self._is_first_run else NAME_SHEET  # The sheet that asks the name.
        row = self._sheet.grown(-theme.MARGIN)._replace(
            y=self._sheet.y + NOTE_DOWN - theme.GAP, height=theme.BUTTON_HEIGHT
        )
        self.field = self._name = TextField(row, MAX_NAME_LETTERS, profiles.identity.name)  # The typed name.
        self._error = ""  # What is wrong with the typed name.
        self._suggested = profiles.identity.name  # What the field held at first, in this language.
        self._language = window_language().code  # The language of the names and the error above.

    def _other_names(self) -> dict[int, str]:
        """Give the other profiles' names, by number."""
        profiles = self.app.profiles
        return {number: name for number, name in profiles.names().items() if number != profiles.number}

    def _follow_language(self) -> None:
        """If the language has changed, word the made-up names again. A typed name stays."""
        if self._language == window_language().code:
            return
        self._language, self._others, self._error = window_language().code, self._other_names(), ""
        is_untouched, self._suggested = self._name.text == self._suggested, self.app.profiles.identity.name
        if is_untouched:
            self.field = self._name = TextField(self._name.rect, MAX_NAME_LETTERS, self._suggested)

    def draw(self, canvas: Canvas) -> None:
        """Draw the question, and beside it the other profiles."""
        self._follow_language()
        self.draw_frame(canvas)
        body = draw_titled(canvas, self._sheet, tr("profile.question"))
        self.draw_field(canvas)
        colour = theme.CORAL if self._error else theme.MUTED
        note = self._error or tr("profile.note")
        canvas.paragraph(note, body.top_middle(NOTE_DOWN), body.width, theme.SMALL, colour)
        self.controls.button(
            canvas, button_row(self._sheet, 1)[0], tr("profile.confirm"), self.submit, primary=True
        )
        at = self._sheet.top_middle(-AVATAR_UP if self._is_first_run else AVATAR_DOWN)
        draw_avatar(canvas, own_avatar(self._name.text.strip()), at, AVATAR_SIZE)
        if self._is_first_run:
            draw_logo_decorations(canvas, STAGE.centre, DECORATIONS_APART)
        else:
            self._draw_others(canvas)
        draw_language_button(canvas, self.context, LANGUAGE)

    def _draw_others(self, canvas: Canvas) -> None:
        """Offer the other profiles, and a new one."""
        body = draw_titled(canvas, OTHERS_SHEET, tr("profile.others"))
        entries = [
            Entry(
                name, tr("profile.number", number=number), tr("profile.choose"), partial(self._choose, number)
            )
            for number, name in self._others.items()
        ]
        rows = body._replace(height=body.height - theme.BUTTON_HEIGHT - theme.GAP)
        draw_list(canvas, self, rows, entries, tr("profile.about"))
        self.controls.button(canvas, button_row(OTHERS_SHEET, 1)[0], tr("profile.new"), self._add)

    def submit(self) -> None:
        """Save the typed name, or say what is wrong with it."""
        try:
            with self.app.toasts.catching():
                self.app.profiles.rename(self._name.text.strip())
        except ValueError as error:
            self._error = str(error)
        else:
            self.app.open(Page.MENU)

    def _choose(self, number: int) -> None:
        """Switch to another player's profile."""
        with self.app.toasts.catching():
            self.app.profiles.choose(number)
            self.app.open(Page.MENU)

    def _add(self) -> None:
        """Switch to a new profile, whose name is then asked."""
        with self.app.toasts.catching():
            self.app.profiles.add()
            self.app.profiles.choose(self.app.profiles.number)
