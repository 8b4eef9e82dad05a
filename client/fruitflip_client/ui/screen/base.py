"""The base class of screens, and the title and footer that most of them draw."""

from collections import defaultdict
from functools import partial
from math import inf
from typing import NamedTuple

from fruitflip_client.session.session import Session
from fruitflip_client.ui.screen.footer import Shortcut, draw_footer
from fruitflip_client.ui.state.app_state import AppState
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Controls
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.keys import Key, Modifier
from fruitflip_client.ui.widgets.paging import Paging
from fruitflip_client.ui.widgets.text_field import TextField
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.protocol.client_messages import ClientMessage, Request
from fruitflip_shared.text.catalogue import tr

TITLE_Y = 44
SIGN_HEIGHT = 1.36  # As a multiple of the title's size.


class Context(NamedTuple):
    """What a screen is given."""

    app: AppState
    """The state of the game."""
    controls: Controls
    """The buttons, which a screen declares as it draws them."""


class Screen:
    """One screen of the game. Each call of `draw` draws all of it."""

    is_animated = False
    """Whether the screen changes with time alone. Other screens are drawn only when something happens."""

    is_paused = False
    """Whether the screen shows a pause, in which nothing moves, not even the backdrop."""

    redraw_seconds: float = inf
    """The longest time between two drawings, for a screen that can change with no event."""
    field_starts_active = True
    """Whether its text field has the keyboard before it is clicked."""
    toast_area = theme.TOP_TOAST
    """Where a toast is drawn, away from the buttons. On most screens it hides only the title."""

    def __init__(self, context: Context) -> None:
        """Make a screen that has no text field."""
        self.context = context  # For the functions that draw parts of screens.
        self.app = context.app  # The state of the game.
        self.controls = context.controls  # The buttons, which are declared as they are drawn.
        self.field: TextField | None = None  # The screen's text field, if it has one.
        self.opened_at = self.now  # When the screen was made.
        self.pagings: defaultdict[Rect, Paging] = defaultdict(Paging)  # Each list's page, by the list's area.

    @property
    def session(self) -> Session:
        """The session, on a screen that is shown only while there is a connection."""
        assert self.app.connection.session is not None
        return self.app.connection.session

    @property
    def now(self) -> float:
        """The time, in seconds on a steady clock."""
        return self.app.devices.now()

    @property
    def active_field(self) -> TextField | None:
        """The text field, if it has the keyboard now."""
        if self.field is None or self.app.navigation.dialog is not None:
            return None
        focus = self.controls.focus
        return (
            self.field if focus == self.field.rect or (focus is None and self.field_starts_active) else None
        )

    def ask(self, request: Request) -> None:
        """Ask the server for a room, a party or the lobby."""
        self.app.toasts.dismiss()
        self.session.ask(request, self.now)

    def say(self, message: ClientMessage) -> None:
        """Send the server a message that does not ask for a room, a party or the lobby."""
        self.session.say(message, self.now)

    def cover(self) -> None:
        """Handle being covered by a replay, a lesson or the options. This screen will be shown again."""

    def close(self) -> None:
        """Handle being replaced by another screen."""

    def update(self, seconds: float, now: float) -> None:
        """Advance by one frame."""

    def draw(self, canvas: Canvas) -> None:
        """Draw everything."""
        raise NotImplementedError

    def click(self, point: Point) -> None:
        """Handle a click that was not on a control."""

    def drag(self, point: Point) -> None:
        """Handle the mouse moving with its button down. In a text field, that selects text."""
        if field := self.active_field:
            field.point(point, select=True)

    def key_pressed(self, key: Key, modifiers: Modifier) -> None:
        """Handle a key. Esc goes back. Q quits, unless the text field has the keyboard."""
        field = self.active_field
        if key is Key.ESCAPE:
            self.back()
        elif field is not None and key is Key.ENTER:
            self.submit()
        elif field is not None and key not in (Key.TAB, Key.UP, Key.DOWN):
            field.shortcut(key, modifiers, self.app.devices)
        elif key is Key.Q:
            self.app.request_quit()
        else:
            self.controls.key_pressed(key, modifiers)

    def key_released(self, key: Key) -> None:
        """Handle the release of a key."""

    def submit(self) -> None:
        """Handle Enter in the text field."""

    def back(self) -> None:
        """Handle Esc, by going back."""
        self.app.go_back()

    def draw_frame(self, canvas: Canvas, *shortcuts: Shortcut, hint: str = "") -> None:
        """Draw the logo and the footer. The given shortcuts come before Back, Quit and Sound."""
        canvas.cached(None, draw_logo, STAGE.top_middle(TITLE_Y), theme.TITLE)
        back = Shortcut(tr("button.back"), tr("key.escape"), self.back)
        draw_footer(canvas, self.controls, (*shortcuts, back, *self.usual_shortcuts()), hint)

    def usual_shortcuts(self) -> tuple[Shortcut, Shortcut]:
        """Give the buttons that every footer ends with."""
        preferences = self.app.preferences
        quit_key, mute_key = ("", "") if self.active_field else ("Q", "M")
        is_muted, mute = preferences.values.muted, partial(preferences.toggle, "muted")
        return (
            Shortcut(tr("button.quit"), quit_key, self.app.request_quit),
            Shortcut(tr("footer.muted" if is_muted else "footer.sound"), mute_key, mute, is_muted),
        )

    def draw_field(self, canvas: Canvas) -> None:
        """Draw the text field. A click on it moves the caret."""
        field = self.field
        assert field is not None
        self.controls.area(canvas, field.rect, self._enter_field, "field")
        field.draw(canvas, self.active_field is field)

    def _enter_field(self) -> None:
        """Give the text field the keyboard, with its caret at the pointer."""
        assert self.field is not None
        self.controls.set_focus(self.field.rect)
        self.field.point(self.controls.pointer, select=False)


def draw_logo(canvas: Canvas, centre: Point, style: theme.TextStyle) -> None:
    """Draw the game's name in its two colours, on a sign."""
    first, second = canvas.width_of("Fruit", style), canvas.width_of("flip", style)
    sign = Rect.around(centre, first + second + style.size, style.size * SIGN_HEIGHT)
    canvas.panel(sign, theme.SURFACE, sign.height)
    joint = (centre[0] + (first - second) / 2, centre[1])
    canvas.text("Fruit", joint, style, theme.GOLD, "right")
    canvas.text("flip", joint, style, theme.CORAL, "left")
