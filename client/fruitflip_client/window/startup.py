"""Opening the window, and explaining why when that cannot be done."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import pyglet
from pyglet.lib import load_library

from fruitflip_client.errors import UserError
from fruitflip_client.files.logs import ErrorLog
from fruitflip_client.files.replays import load_replay
from fruitflip_client.launch import Launch
from fruitflip_client.systems import TITLE
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_client.window.quirks import THIS_SYSTEM

if TYPE_CHECKING:
    from pyglet.display.base import Screen
    from pyglet.window import BaseWindow

SMALLEST_WINDOW = (640, 400)
SCREEN_SHARE = 0.92  # The largest share of a small screen that the window takes.
DEBIAN_PACKAGES = {
    "GL": "libgl1",
    "X11": "libx11-6",
    "Xrender": "libxrender1",
    "fontconfig": "libfontconfig1",
    "freetype": "libfreetype6",
}
OPENGL_FAILURES = ("NoSuchConfigException", "ConfigException", "ContextException", "MissingFunctionException")
NO_DISPLAY = (
    "There is no display to open a window on. Run this on a desktop, "
    "or watch two bots here with: fruitflip bot --mode medley --show"
)
NO_OPENGL = (
    "This display does not offer OpenGL 3.3, which the game needs. "
    "Update the graphics driver; on Debian or Ubuntu, install libgl1-mesa-dri."
)


class NoDisplayError(UserError):
    """There is no screen to open a window on."""

    exit_status = 3


def run_window(launch: Launch) -> None:
    """Open the window, and run the game in it until the player quits."""
    if launch.replay is not None:
        load_replay(launch.replay)  # A bad file is explained before any window opens.
    errors = ErrorLog()
    errors.watch_process()
    with explaining_failures():
        window = open_window()
    from fruitflip_client.window.app import App

    with _interrupting_between_frames():
        App(window, launch, errors).run()


@contextmanager
def _interrupting_between_frames() -> Iterator[None]:
    """Let a frame finish before Ctrl-C or SIGTERM ends the game. A second signal ends it at once."""
    received: list[int] = []

    def end_loop(number: int, _: object) -> None:
        """Ask pyglet to stop. Raising here could leave one of its buffers half made."""
        received.append(number)
        signal.signal(number, signal.default_int_handler)
        pyglet.app.exit()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, end_loop)
    # Pyglet forgets a request to stop that comes before its loop has begun.
    pyglet.clock.schedule_once(lambda _: pyglet.app.exit() if received else None, 0)
    yield
    if received:
        raise KeyboardInterrupt


@contextmanager
def explaining_failures() -> Iterator[None]:
    """Turn a graphics failure into a UserError. Pyglet's message for a missing library is misleading."""
    try:
        yield
    except NoDisplayError:
        raise
    except Exception as error:
        raise UserError(_missing_library() or _explain(error)) from None


def describe_graphics() -> str:
    """Open a hidden window, and name its graphics driver. Raises UserError if no window can be opened."""
    with explaining_failures(), closing(open_window(visible=False)) as window:
        info = window.context.get_info()
        screens = ", ".join(f"{screen.width}x{screen.height}" for screen in window.display.get_screens())
        return f"OpenGL {info.get_version_string()} on {info.get_renderer()}; screens: {screens}"


def open_window(visible: bool = True) -> "BaseWindow":
    """Open a window at the default size, or smaller on a small screen, and load the game's font."""
    # Importing pyglet's drawing modules opens the display, so set the options before importing them.
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    pyglet.options.dpi_scaling = "stretch"
    screen = _find_screen()
    from pyglet.window import Window

    from fruitflip_client.window.fonts import load_font

    room = SCREEN_SHARE / THIS_SYSTEM.density(screen)
    scale = min(1, room * screen.width / STAGE.width, room * screen.height / STAGE.height)
    size = round(STAGE.width * scale), round(STAGE.height * scale)
    # It asks for OpenGL 3.3.
    window: BaseWindow = Window(*size, TITLE, resizable=True, visible=visible, file_drops=True)
    THIS_SYSTEM.mend(window)
    window.set_minimum_size(*SMALLEST_WINDOW)
    load_font()
    return window


def _find_screen() -> "Screen":
    """Connect to the display."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise NoDisplayError(NO_DISPLAY)
    try:
        return pyglet.display.get_display().get_default_screen()
    except Exception as error:
        if type(error).__name__ == "NoSuchDisplayException":
            raise NoDisplayError(NO_DISPLAY) from None
        raise


def _missing_library() -> str | None:
    """Name a system library that cannot be loaded, and its package."""
    for library, package in DEBIAN_PACKAGES.items() if sys.platform == "linux" else ():
        try:
            load_library(library)
        except ImportError:
            return f"The system library {library} is missing. On Debian or Ubuntu, install {package}."
    return None


def _explain(error: Exception) -> str:
    """Explain any other failure. Pyglet's errors are matched by name, since importing them may fail too."""
    if type(error).__name__ in OPENGL_FAILURES:
        return NO_OPENGL
    return f"The window could not be opened ({error}). Check the graphics driver, or install the game again."
