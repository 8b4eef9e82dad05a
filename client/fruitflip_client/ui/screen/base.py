"""The base class of screens, and the title and footer that most of them draw."""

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
from fruitflip_client.ui.widgets.text_field import TextField
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.protocol.client_messages import ClientMessage, Request

TITLE_Y = 44
SIGN_HEIGHT = 1.36  # As a multiple of the title's size.


class Context(NamedTuple):
    """What a screen is given."""

    app: AppState
    """The state of the game."""
    controls: Controls
    """For declaring buttons."""


class Screen:
    """One screen of the game. It draws itself whole, every time."""

    is_animated = False
    """Whether it changes with time alone. Other screens are drawn only when something happens."""

    is_paused = False
    """Whether it shows a pause, in which nothing may move: not even the backdrop."""

    redraw_seconds: float = inf
    """The longest time between two drawings, for a screen that can change with no event."""
    field_starts_active = True
    """Whether its text field has the keyboard before it is clicked."""
    toast_area = theme.TOP_TOAST
    """Where a toast goes, clear of the controls. On most screens it hides only the title."""

    def __init__(self, context: Context) -> None:
        """Keep the context."""
        self.context = context  # For the functions that draw parts of screens.
        self.app = context.app  # The state of the game.
        self.controls = context.controls  # For declaring buttons.
        self.field: TextField | None = None  # The screen's text field, if it has one.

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
        """The text field, unless the keyboard has moved on to a button."""
        if self.field is None or self.app.navigation.question is not None:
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
        """Send the server any other message."""
        self.session.say(message, self.now)

    def cover(self) -> None:
        """Hear that a replay, a lesson or the options lie over this screen, which will come back as it is."""

    def close(self) -> None:
        """Hear that another screen has taken over."""

    def update(self, seconds: float, now: float) -> None:
        """Move on by one frame."""

    def draw(self, canvas: Canvas) -> None:
        """Draw everything."""
        raise NotImplementedError

    def click(self, point: Point) -> None:
        """Take a click that was on no control."""

    def drag(self, point: Point) -> None:
        """Take a move with the button down. In a text field, that selects."""
        if field := self.active_field:
            field.point(point, select=True)

    def key_pressed(self, key: Key, modifiers: Modifier) -> None:
        """Esc goes back and Q quits, except that letters type in a text field."""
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
        """Take a key's release."""

    def focus_lost(self) -> None:
        """Hear that another window has the keyboard."""

    def submit(self) -> None:
        """Take Enter in the text field."""

    def back(self) -> None:
        """Take Esc."""
        self.app.go_back()

    def draw_frame(self, canvas: Canvas, *shortcuts: Shortcut, hint: str = "") -> None:
        """Draw the title at the top, and a footer with any buttons of this screen's before the usual ones."""
        canvas.cached(None, draw_logo, STAGE.top_middle(TITLE_Y), theme.TITLE)
        back = Shortcut("Back", "Esc", self.back)
        draw_footer(canvas, self.controls, (*shortcuts, back, *self.usual_shortcuts()), hint)

    def usual_shortcuts(self) -> tuple[Shortcut, Shortcut]:
        """Give the buttons that every footer ends with."""
        preferences = self.app.preferences
        quit_key, mute_key = ("", "") if self.active_field else ("Q", "M")
        is_muted, mute = preferences.values.muted, partial(preferences.toggle, "muted")
        return (
            Shortcut("Quit", quit_key, self.app.request_quit),
            Shortcut("Muted" if is_muted else "Sound", mute_key, mute, is_muted),
        )

    def draw_field(self, canvas: Canvas) -> None:
        """Draw the text field, as a control that a click puts the caret in."""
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
