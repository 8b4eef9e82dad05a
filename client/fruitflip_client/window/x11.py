"""The window's special cases for X11, which is also how it runs under Wayland."""

import re
import unicodedata
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import pyglet

from fruitflip_client.window.monitors import monitor_under
from fruitflip_client.window.x11_clipboard import Clipboard

USUAL_DPI = 96
HAS_TYPE_LIST = 1  # A flag in a drag's first message: the data's types are listed elsewhere.
VERSION_SHIFT = 24
FIRST_KIND = 2
WORD_BITS = 32


def density(screen: Any) -> float:
    """Give the screen's real pixels for each pixel of a window."""
    accept_fractional_dpi(screen)
    return float(screen.get_scale())


def mend(window: Any) -> None:
    """Work around pyglet's faults on X11."""
    accept_short_drags(window)
    accept_composed_letters(window)
    clipboard = Clipboard(window)
    window.set_clipboard_text, window.get_clipboard_text = clipboard.copy, clipboard.paste


def run_event_loop(window: Any) -> None:
    """Run until the game quits."""
    pyglet.app.run(None)


def set_full_screen(window: Any, is_on: bool) -> None:
    """Ask the window manager to start or end full screen. If there is no manager, move the window.

    Pyglet would make a new window, which loses the monitor, the size, the icon and what was copied.
    """
    xlib = import_module("pyglet.libs.x11.xlib")
    display, root = window._x_display, window._get_root()
    manager, state, full_screen = (
        xlib.XInternAtom(display, name, False)
        for name in (b"_NET_SUPPORTING_WM_CHECK", b"_NET_WM_STATE", b"_NET_WM_STATE_FULLSCREEN")
    )
    data, has_manager, _ = window.get_single_property(root, manager, xlib.AnyPropertyType)
    xlib.XFree(data)
    if has_manager:
        event = xlib.XEvent()
        asking = event.xclient
        asking.type, asking.window, asking.message_type = xlib.ClientMessage, window._window, state
        asking.format, asking.data.l[:2] = WORD_BITS, (is_on, full_screen)
        xlib.XSendEvent(
            display, root, False, xlib.SubstructureRedirectMask | xlib.SubstructureNotifyMask, event
        )
    else:
        xlib.XMoveResizeWindow(display, window._window, *_place_for(window, is_on))
    xlib.XFlush(display)


def _place_for(window: Any, is_full_screen: bool) -> tuple[int, ...]:
    """Give the window's next position and size: its monitor's for full screen, or else its earlier ones."""
    if not is_full_screen:
        return (*window._windowed_location, *window._windowed_size)
    window._windowed_location, window._windowed_size = window.get_location(), window.get_framebuffer_size()
    monitor = monitor_under(window)
    return monitor.x, monitor.y, monitor.width, monitor.height


def accept_composed_letters(window: Any) -> None:
    """Let dead keys work under the pointer, and let one key give several letters.

    With the pointer over it, keys go to pyglet's inner window, which the input method does not know.
    """
    read = window._event_text_symbol

    def read_as_outer(event: Any) -> Any:
        """Give a key's text and its symbol."""
        event.xkey.window = window._window
        return read(event)

    window._event_text_symbol = read_as_outer
    by_first_letter = SimpleNamespace(category=lambda text: unicodedata.category(text[0]))
    vars(import_module("pyglet.window.xlib"))["unicodedata"] = by_first_letter  # It passes the whole text.


def accept_fractional_dpi(screen: Any) -> None:
    """Accept a screen density such as 144.5. Pyglet reads it as a whole number, and fails."""
    try:
        screen.get_dpi()
    except ValueError as error:
        found = re.search(r"'(\d+)\.\d*'", str(error))
        dpi = int(found[1]) if found else USUAL_DPI
        type(screen).get_dpi = lambda _: dpi


def accept_short_drags(window: Any) -> None:
    """Accept a drag that offers three types of data or fewer. Pyglet fails on such a drag."""
    usual_way = window._event_drag_enter

    def drag_enter(event: Any) -> None:
        """Note the drag's source, and whether it offers files."""
        words, files = event.xclient.data.l, window._xdnd_atoms["text/uri-list"]
        if words[1] & HAS_TYPE_LIST:
            usual_way(event)
        else:
            window._xdnd_source, window._xdnd_version = words[0], words[1] >> VERSION_SHIFT
            window._xdnd_format = files if files in words[FIRST_KIND:] else None

    window._event_drag_enter = drag_enter
