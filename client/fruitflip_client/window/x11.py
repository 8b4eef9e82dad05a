"""Workarounds for faults of pyglet 2.1 on X11, each of which would otherwise end the game."""

import re
from typing import Any

USUAL_DPI = 96
HAS_TYPE_LIST = 1  # In a drag's first message: its kinds of data are too many for the message itself.
VERSION_SHIFT = 24
FIRST_KIND = 2


def accept_fractional_dpi(screen: Any) -> None:
    """Pyglet reads the screen's density as a whole number, and fails on one such as 144.5."""
    try:
        screen.get_dpi()
    except ValueError as error:
        found = re.search(r"'(\d+)\.\d*'", str(error))
        dpi = int(found[1]) if found else USUAL_DPI
        type(screen).get_dpi = lambda _: dpi


def accept_short_drags(window: Any) -> None:
    """Pyglet fails as soon as a drag that offers three kinds of data or fewer comes over the window."""
    usual_way = getattr(window, "_event_drag_enter", None)
    if usual_way is None:
        return

    def drag_enter(event: Any) -> None:
        """Note the drag's source, and whether it offers files."""
        words, files = event.xclient.data.l, window._xdnd_atoms["text/uri-list"]
        if words[1] & HAS_TYPE_LIST:
            usual_way(event)
        else:
            window._xdnd_source, window._xdnd_version = words[0], words[1] >> VERSION_SHIFT
            window._xdnd_format = files if files in words[FIRST_KIND:] else None

    window._event_drag_enter = drag_enter
