"""The clipboard on X11. Pyglet's clipboard can wait for ever, and cuts off text that is not ASCII."""

import ctypes
from importlib import import_module
from time import perf_counter, sleep
from typing import Any

PASTE_SECONDS = 0.7
POLL_SECONDS = 0.005


class Clipboard:
    """Copying and pasting through one window."""

    def __init__(self, window: Any) -> None:
        """Create a clipboard for a window."""
        self._window = window  # Owns what is copied, and is sent what is pasted.
        self._offer = window.set_clipboard_text  # Pyglet's own function for copying.
        self._copied = ""  # The text that was last copied.
        self._xlib: Any = import_module("pyglet.libs.x11.xlib")  # Importing it loads the library.

    def copy(self, text: str) -> None:
        """Copy text. Pyglet sends only as many bytes as there are letters, so the text is padded."""
        self._copied = text
        self._offer(text.ljust(len(text.encode()), "\0"))

    def paste(self) -> str:
        """Give the clipboard's text; or nothing, if its owner has none or does not answer in time."""
        window, xlib = self._window, self._xlib
        display, clipboard, utf8 = window._x_display, window._clipboard_atom, window._utf8_atom
        if xlib.XGetSelectionOwner(display, clipboard) == window._window:
            return self._copied
        xlib.XConvertSelection(display, clipboard, utf8, clipboard, window._window, xlib.CurrentTime)
        if not self._is_answered():
            return ""
        data, size, kind = window.get_single_property(window._window, clipboard, utf8)
        text = ctypes.string_at(data, size).decode(errors="ignore") if kind == utf8 and data else ""
        xlib.XFree(data)
        return text

    def _is_answered(self) -> bool:
        """Wait for the owner's answer, and tell whether it has given text."""
        window, xlib = self._window, self._xlib
        answer, deadline = xlib.XEvent(), perf_counter() + PASTE_SECONDS
        while not xlib.XCheckTypedWindowEvent(
            window._x_display, window._window, xlib.SelectionNotify, answer
        ):
            if perf_counter() > deadline:
                return False
            sleep(POLL_SECONDS)
        return bool(answer.xselection.property)
