"""The window's special cases for Windows."""

from typing import Any

import pyglet

from fruitflip_client.window.monitors import monitor_under

LAST_SHORT_LETTER = "\uffff"  # Later code points, such as emoji, take two units of UTF-16.


def density(screen: Any) -> float:
    """Give the screen's real pixels for each pixel of a window."""
    return float(screen.get_scale())


def mend(window: Any) -> None:
    """Stop pyglet's own redrawing during a drag, and stop it from cutting copied text that has emoji."""
    copy = window.set_clipboard_text
    window.set_clipboard_text = lambda text: copy(text + "\0" * sum(one > LAST_SHORT_LETTER for one in text))
    window.draw = lambda seconds: None


def set_full_screen(window: Any, is_on: bool) -> None:
    """Fill the window's monitor, or restore its size. Pyglet would restore the size that it opened at."""
    if is_on:
        window._requested_width, window._requested_height = window.get_size()
    window.set_fullscreen(is_on, monitor_under(window))


def run_event_loop(window: Any) -> None:
    """Run until the game quits."""
    pyglet.app.run(None)
