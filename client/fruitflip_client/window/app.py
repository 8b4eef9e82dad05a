"""The window's life: one frame after another, with one current screen that gets the pointer and the keys."""

from io import BytesIO
from pathlib import Path
from time import perf_counter

import pyglet
from pyglet.event import EVENT_HANDLED
from pyglet.window import BaseWindow, key, mouse

from fruitflip_assets import picture
from fruitflip_client.launch import Launch
from fruitflip_client.window.kit.canvas import Canvas
from fruitflip_client.window.kit.controls import NOWHERE, Controls
from fruitflip_client.window.kit.keyboard import as_latin
from fruitflip_client.window.pacing import Pacer
from fruitflip_client.window.quirks import run_event_loop
from fruitflip_client.window.screens.base import Context, Screen
from fruitflip_client.window.screens.dialogs import draw_loading, draw_note, draw_question
from fruitflip_client.window.screens.router import route
from fruitflip_client.window.shell import Shell

LONGEST_FRAME_SECONDS = 0.1  # After a longer gap, animations go on from where they were.


class App:
    """Pyglet calls the `on_` methods."""

    def __init__(self, window: BaseWindow, launch: Launch) -> None:
        """Set up, with nothing drawn or started yet."""
        self._window = window  # The one window.
        self._canvas = Canvas(window)  # Draws in it.
        self.shell = Shell(launch)  # Says which screen is wanted.
        self.controls = Controls()  # Of the frame that is showing.
        self._context = Context(self.shell, self.controls, window)  # What screens are given.
        self._route = route(self.shell)  # What the present screen was made for.
        self.screen: Screen = self._route.screen(self._context)  # The present screen.
        self._is_stale = True  # Whether something has happened since the last frame was drawn.
        self._redraw_at = 0.0  # When to draw even so.
        self._is_hidden = False  # Whether the window is minimised.
        self._pacer = Pacer(window, self.frame)  # Makes the frames.
        window.set_icon(pyglet.image.load("icon.png", file=BytesIO(picture("icon"))))
        window.push_handlers(self)

    def run(self) -> None:
        """Show frames until the player quits. The first is up before the sound device is opened."""
        try:
            self.shell.follow_command()
            self.frame(0)
            pyglet.clock.schedule_once(lambda _: self.shell.look.speaker.open(), 0)
            run_event_loop(self._window)
        finally:
            self._window.set_visible(False)
            self.shell.close()

    def frame(self, seconds: float) -> None:
        """Hear from the network, move things on, and draw if anything can have changed."""
        shell = self.shell
        self._is_stale |= shell.pump() | shell.look.pump() | shell.notes.pump()
        if shell.is_quitting:
            pyglet.app.exit()
            return
        if shell.look.preferences.full_screen != self._window.fullscreen:
            self._window.set_fullscreen(shell.look.preferences.full_screen)
        self._follow_route()
        now = perf_counter()
        self.screen.update(min(seconds, LONGEST_FRAME_SECONDS), now)
        is_busy = (self._is_stale or self.screen.is_animated) and not self._is_hidden
        (self._pacer.wake if is_busy else self._pacer.rest_if_idle)(now)
        if is_busy or (now >= self._redraw_at and not self._is_hidden):
            self._is_stale, self._redraw_at = False, now + self.screen.redraw_seconds
            self._window.switch_to()
            self._canvas.show(self._draw)
            self._window.flip()

    def _follow_route(self) -> None:
        """Swap the screen if the shell has moved on."""
        wanted = route(self.shell)
        if wanted != self._route:
            self.screen.close()
            self._route, self.screen, self._is_stale = wanted, wanted.screen(self._context), True
            self.controls.clear()
            self.controls.focus = self.shell.question = None

    def _draw(self, canvas: Canvas) -> None:
        """Draw the screen, and whatever lies over it."""
        self.controls.clear()
        self.screen.draw(canvas)
        draw_loading(canvas, self._context)
        draw_note(canvas, self._context)
        draw_question(canvas, self._context)

    def _stir(self) -> None:
        """Have the next frame drawn, and soon."""
        self._is_stale = True
        self._pacer.wake(perf_counter())

    def _after_input(self) -> None:
        """Send what the input caused at once, and show it in the next frame."""
        self._stir()
        if self.shell.client is not None:
            self.shell.client.flush()
        self._follow_route()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        """Follow the pointer."""
        self.controls.pointer = self._canvas.to_stage(x, y)
        self._stir()

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        """Follow the pointer, with its button down."""
        self.on_mouse_motion(x, y, dx, dy)
        self.screen.drag(self.controls.pointer)

    def on_mouse_leave(self, x: int, y: int) -> None:
        """Let nothing be hovered."""
        self.controls.pointer = NOWHERE
        self._stir()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        """Press a control, or else click on the screen itself."""
        point = self.controls.pointer = self._canvas.to_stage(x, y)
        if button == mouse.LEFT and not self.controls.click(point) and self.shell.question is None:
            self.screen.click(point)
        self._after_input()

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        """Give a key to the question, if one is showing, or to the screen. Escape never closes the window."""
        symbol = as_latin(symbol)
        if symbol == key.F11 or (symbol == key.M and self.screen.active_field is None):
            self.shell.look.toggle("full_screen" if symbol == key.F11 else "muted")
        if self.shell.question is None:
            self.screen.key_pressed(symbol, modifiers)
        elif symbol == key.ESCAPE:
            self.shell.question = None
        elif symbol == key.Q:
            self.shell.request_quit()
        else:
            self.controls.key(symbol, modifiers)
        self._after_input()
        return bool(EVENT_HANDLED)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        """Tell the screen."""
        self.screen.key_released(as_latin(symbol))
        self._after_input()

    def on_text(self, text: str) -> None:
        """Type into a text field."""
        if (field := self.screen.active_field) and text.isprintable():
            field.type(text)
            self._stir()

    def on_text_motion(self, motion: int, select: bool = False) -> None:
        """Move in a text field."""
        if field := self.screen.active_field:
            field.move(motion, select)
            self._stir()

    def on_text_motion_select(self, motion: int) -> None:
        """Select in a text field."""
        self.on_text_motion(motion, select=True)

    def on_deactivate(self) -> None:
        """No release will come for keys held now, and X11 would swallow their next press."""
        getattr(self._window, "pressed_keys", set()).clear()
        self.screen.focus_lost()
        self._after_input()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        """Open what was dropped on the window: a replay, or a deck."""
        for path in paths[:1]:
            self.shell.open_dropped(Path(path))
        self._after_input()

    def on_hide(self) -> None:
        """Draw nothing while minimised."""
        self._is_hidden = True

    def on_show(self) -> None:
        """Draw again."""
        self._is_hidden = False
        self._stir()

    def on_expose(self) -> None:
        """Draw again what was covered."""
        self._stir()

    def on_resize(self, width: int, height: int) -> None:
        """Draw again at the new size."""
        self._stir()

    def on_close(self) -> bool:
        """Treat the close button as Q."""
        self.shell.request_quit()
        self._stir()
        return bool(EVENT_HANDLED)
