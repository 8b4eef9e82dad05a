"""The pyglet application: it makes frames, and passes the window's events to the interface."""

from io import BytesIO
from pathlib import Path
from time import perf_counter

import pyglet
from pyglet.event import EVENT_HANDLED
from pyglet.window import BaseWindow, mouse

from fruitflip_assets import picture
from fruitflip_client.errors import UserError
from fruitflip_client.files.logs import ErrorLog
from fruitflip_client.launch import Launch
from fruitflip_client.ui.screen_manager import ScreenManager
from fruitflip_client.ui.state.app_state import AppState
from fruitflip_client.ui.widgets.controls import NOWHERE
from fruitflip_client.ui.widgets.devices import Devices
from fruitflip_client.window.audio import Audio
from fruitflip_client.window.canvas import WindowCanvas
from fruitflip_client.window.keyboard import MOTIONS, read_key, read_press
from fruitflip_client.window.pacing import FramePacer
from fruitflip_client.window.quirks import THIS_SYSTEM

LONGEST_FRAME_SECONDS = 0.1  # After a longer gap, animations go on from where they were.
MAX_EVENT_ERRORS = 1000  # After this many, the window is taken to be unable to handle any input.
# After each of these events, the window is drawn again.
REDRAW_EVENTS = (
    *("on_mouse_motion", "on_mouse_drag", "on_mouse_leave", "on_mouse_press", "on_file_drop"),
    *("on_key_press", "on_key_release", "on_text", "on_text_motion", "on_text_motion_select"),
    *("on_deactivate", "on_show", "on_expose", "on_resize", "on_close"),
)


class App:
    """The game in its window. Pyglet calls the `on_` methods."""

    def __init__(self, window: BaseWindow, launch: Launch, errors: ErrorLog) -> None:
        """Create the game's state and screens for a window, and listen to the window's events."""
        self._window = window  # The game's only window.
        self._errors = errors  # Logs unexpected errors.
        self._last_words: str | None = None  # An error to end the game with, if no screen can show it.
        self._canvas = WindowCanvas(window)  # Draws in the window.
        self._audio = Audio()  # Plays the sounds.
        devices = Devices(
            self._audio.play, window.set_clipboard_text, window.get_clipboard_text, perf_counter
        )
        self.state = AppState(launch, devices)  # Everything that outlives a screen.
        self.screens = ScreenManager(self.state, self._canvas)  # Holds the current screen.
        self._is_stale = True  # Whether a window event has come since the last frame was drawn.
        self._redraw_at = 0.0  # When to draw even if nothing happens.
        self._is_hidden = False  # Whether the window is minimised.
        self._is_full_screen = False  # What we last asked the system for.
        self._pacer = FramePacer(window, self.frame)  # Schedules the frames.
        window.set_icon(pyglet.image.load("icon.png", file=BytesIO(picture("icon"))))
        window.push_handlers(self)
        window.push_handlers(**dict.fromkeys(REDRAW_EVENTS, self._request_redraw))

    def run(self) -> None:
        """Show frames until the player quits. The sound device is opened after the first frame."""
        try:
            self.state.run_command()
            self.frame(0)
            pyglet.clock.schedule_once(lambda _: self._audio.open(), 0)
            self._take_events()
        finally:
            self._window.set_visible(False)
            self._audio.close()
            self.state.close()
        if self._last_words is not None:
            raise UserError(self._last_words)

    def _take_events(self) -> None:
        """Run the event loop, and restart it if an error stops it, as happens on Linux."""
        for _ in range(MAX_EVENT_ERRORS):
            try:
                return THIS_SYSTEM.run_event_loop(self._window)
            except Exception as error:
                self._errors.note(error)
        return self._give_up(self._errors.take_unshown())

    def _give_up(self, sentence: str | None) -> None:
        """End the game with an error, and keep the seat in any live match."""
        self._last_words = sentence
        self.state.quit_and_keep_seat()

    def frame(self, seconds: float) -> None:
        """Make a frame. If that fails, the next frame shows the error."""
        if self.state.is_quitting:
            pyglet.app.exit()
            return
        try:
            self._make_frame(seconds)
        except Exception as error:
            (self._give_up if self.screens.has_failed else self.screens.fail)(self._errors.record(error))
            self._request_redraw()

    def _make_frame(self, seconds: float) -> None:
        """Update the interface, and draw it if anything can have changed."""
        if sentence := self._errors.take_unshown():
            self.state.toasts.warn(sentence)
            self._is_stale = True
        if (full_screen := self.state.preferences.values.full_screen) != self._is_full_screen:
            self._is_full_screen = full_screen
            THIS_SYSTEM.set_full_screen(self._window, full_screen)
        self._is_stale |= self.screens.update(min(seconds, LONGEST_FRAME_SECONDS))
        now, is_busy = perf_counter(), self._is_stale and not self._is_hidden
        (self._pacer.wake if is_busy else self._pacer.rest_if_idle)(now)
        if is_busy or (now >= self._redraw_at and not self._is_hidden):
            self._is_stale, self._redraw_at = False, now + self.screens.screen.redraw_seconds
            self.screens.draw()
            self._canvas.present()

    def _request_redraw(self, *event_details: object) -> None:
        """Make sure that the next frame is drawn, at the full frame rate."""
        self._is_stale = True
        self._pacer.wake(perf_counter())

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        """Follow the pointer."""
        self.screens.controls.move_pointer(self._canvas.to_stage(x, y))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        """Follow the pointer, with its button down."""
        self.on_mouse_motion(x, y, dx, dy)
        self.screens.screen.drag(self.screens.controls.pointer)

    def on_mouse_leave(self, x: int, y: int) -> None:
        """Note that the pointer has left the window."""
        self.screens.controls.move_pointer(NOWHERE)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        """Pass on a left click."""
        if button == mouse.LEFT:
            self.screens.click(self._canvas.to_stage(x, y))

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        """Pass on a key. It counts as handled, so that Escape never closes the window."""
        self.screens.key_pressed(*read_press(symbol, modifiers))
        return bool(EVENT_HANDLED)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        """Pass on a key's release."""
        self.screens.key_released(read_key(symbol))

    def on_text(self, text: str) -> None:
        """Type into a text field."""
        if (field := self.screens.screen.active_field) and text.isprintable():
            field.type(text)

    def on_text_motion(self, motion: int, select: bool = False) -> None:
        """Move the cursor in a text field."""
        if (field := self.screens.screen.active_field) and motion in MOTIONS:
            field.move(MOTIONS[motion], select)

    def on_text_motion_select(self, motion: int) -> None:
        """Extend the selection in a text field."""
        self.on_text_motion(motion, select=True)

    def on_deactivate(self) -> None:
        """Let go of the held keys: no release will come for them, and X11 would ignore their next press."""
        getattr(self._window, "pressed_keys", set()).clear()
        self.screens.focus_lost()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        """Open what was dropped on the window: a replay, or a deck."""
        for path in paths[:1]:
            with self.screens.handling_input():
                self.state.open_dropped(Path(path))

    def on_hide(self) -> None:
        """Draw nothing while minimised."""
        self._is_hidden = True

    def on_show(self) -> None:
        """Start drawing again when the window is restored."""
        self._is_hidden = False

    def on_close(self) -> bool:
        """Quit, and keep the seat in any live match."""
        with self.screens.handling_input():
            self.state.request_close()
        return bool(EVENT_HANDLED)
