"""The current screen: choosing it, drawing it, and giving it the pointer and the keys."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from fruitflip_client.ui.lobby.challenge_bar import draw_challenge
from fruitflip_client.ui.router import OVERLAYS, Route, route
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.dialogs import draw_question
from fruitflip_client.ui.screen.failure import FailureScreen
from fruitflip_client.ui.screen.menus import draw_menu
from fruitflip_client.ui.screen.toast import draw_loading, draw_toast
from fruitflip_client.ui.state.app_state import AppState
from fruitflip_client.ui.state.navigation import Menu, Question
from fruitflip_client.ui.views.backdrop import Backdrop
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Controls
from fruitflip_client.ui.widgets.double_click import DoubleClick
from fruitflip_client.ui.widgets.geometry import Point
from fruitflip_client.ui.widgets.keys import Key, Modifier


class ScreenManager:
    """The owner of the current screen. The window and the tests both drive the interface through it."""

    def __init__(self, app: AppState, canvas: Canvas) -> None:
        """Make the first screen."""
        self.app = app  # The game's state, from which the screen is chosen.
        self.controls = Controls()  # The buttons that were last drawn.
        self._canvas = canvas  # What is drawn on.
        self._context = Context(app, self.controls)  # What screens are given.
        self._route = route(app)  # What the current screen was made for.
        self.screen: Screen = self._route.screen(self._context)  # The current screen.
        self._covered: tuple[Route, Screen] | None = None  # The screen under an overlay.
        self._backdrop = Backdrop()  # Drawn behind every screen.
        self._controls_are_stale = True  # Whether the controls must be drawn again before they are used.
        self._dialog: Question | Menu | None = None  # The dialog that was last drawn.
        self._double_click = DoubleClick()  # The last click.
        self.has_failed = False  # Whether the game is stopped, and a FailureScreen is showing.

    def fail(self, text: str) -> None:
        """Stop the game after an unexpected error in a frame, and show the error's message."""
        with suppress(Exception):  # Closing may raise the same error again.
            self.screen.close()
        self.has_failed, self._controls_are_stale, self._covered = True, True, None
        self._route, self.screen = Route(FailureScreen), FailureScreen(self._context, text, self._resume)
        self.controls.set_focus(None)
        self.app.navigation.show_question(None)
        self.app.navigation.show_menu(None)

    def _resume(self) -> None:
        """Go on after a failure, with a new screen."""
        self.has_failed = False

    def update(self, seconds: float) -> bool:
        """Advance by one frame, and tell whether the picture may have changed."""
        if self.has_failed:
            return self._controls_are_stale
        has_changed = self.app.poll() | self._follow_route()
        self.screen.update(seconds, self.app.devices.now())
        if self.screen.is_paused:
            self.app.toasts.keep_longer(seconds)
        return has_changed or self.screen.is_animated or self.app.navigation.dialog is not self._dialog

    def draw(self) -> None:
        """Draw everything on the canvas. Drawing also declares the controls."""
        if (dialog := self.app.navigation.dialog) is not self._dialog:
            self._dialog = dialog
            self.controls.set_focus(None)  # So that Enter takes the safe answer.
        self._canvas.compose(self._draw)
        self._controls_are_stale = False

    def _draw(self, canvas: Canvas) -> None:
        """Draw the screen, and whatever lies over it."""
        self.controls.clear()
        is_still = self.screen.is_paused or self.app.preferences.reduced_motion
        self._backdrop.draw(canvas, self.app.devices.now(), is_still)
        self.screen.draw(canvas)
        if not self.has_failed:
            is_top_taken = draw_challenge(canvas, self.screen)
            draw_loading(canvas, self._context)
            draw_toast(canvas, self._context, theme.BOTTOM_TOAST if is_top_taken else self.screen.toast_area)
        draw_menu(canvas, self._context)
        draw_question(canvas, self._context)

    def _follow_route(self) -> bool:
        """Change the screen if the state calls for another, and tell whether it was changed."""
        wanted = self._route if self.has_failed else route(self.app)
        if wanted == self._route:
            return False
        if wanted.screen in OVERLAYS and self._route.screen not in OVERLAYS:
            self.screen.cover()
            self._covered = (self._route, self.screen)
        else:
            self.screen.close()
        self._route, self.screen = wanted, self._uncover(wanted) or wanted.screen(self._context)
        self._controls_are_stale = True
        self.controls.set_focus(None)
        self.app.navigation.show_menu(None)
        if (question := self.app.navigation.question) and not question.outlives_screen:
            self.app.navigation.show_question(None)
        return True

    def _uncover(self, wanted: Route) -> Screen | None:
        """When an overlay closes, give the screen under it. If another screen is wanted now, close it."""
        if wanted.screen in OVERLAYS or self._covered is None:
            return None
        (covered, screen), self._covered = self._covered, None
        if covered == wanted:
            return screen
        screen.close()
        return None

    @contextmanager
    def handling_input(self) -> Iterator[None]:
        """Bring the controls up to date before an input, and send the input's messages straight after it.

        A button holds the action that it was drawn with. Without the redraw, the second of two clicks
        within one slow frame would act as if the first had never happened.
        """
        if self._controls_are_stale:
            self.draw()
        yield
        self._controls_are_stale = True
        self.app.connection.flush()
        self._follow_route()

    def click(self, point: Point) -> None:
        """Press a control, or else click on the screen itself."""
        self.controls.move_pointer(point)
        with self.handling_input():
            control = self.controls.at(point)
            target = control and (self.screen, self.app.navigation.dialog, control.label)
            if self._double_click.is_stray(point, self.app.devices.now(), target):
                return
            if not self.controls.click(point) and self.app.navigation.dialog is None:
                self.screen.click(point)

    def key_pressed(self, key: Key, modifiers: Modifier) -> None:
        """Give a key to the dialog, if one is showing, or to the screen."""
        with self.handling_input():
            if key is Key.F11 or (key is Key.M and self.screen.active_field is None):
                self.app.preferences.toggle("full_screen" if key is Key.F11 else "muted")
            if self.app.navigation.dialog is None:
                self.screen.key_pressed(key, modifiers)
            elif key is Key.ESCAPE:
                self.app.navigation.close_dialog()
            elif key is Key.Q:
                self.app.request_quit()
            else:
                self.controls.key_pressed(key, modifiers)

    def key_released(self, key: Key) -> None:
        """Tell the screen that a key came up."""
        self.screen.key_released(key)
        self.app.connection.flush()

    def focus_lost(self) -> None:
        """Let go of every key, since another window has the keyboard and no release would come."""
        for key in Key:
            self.key_released(key)
