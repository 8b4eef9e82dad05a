"""Where pyglet's event loop differs on Windows and macOS. Written from its source, and not run there."""

import signal
import sys
from contextlib import suppress

import pyglet
from pyglet.window import BaseWindow

MAC_TIMER_SECONDS = 1 / 120
QUIT_ITEM = 2  # In pyglet's application menu.


def run_event_loop(window: BaseWindow) -> None:
    """Run until the game quits. Frames are the pacer's to make, so pyglet's own redrawing is switched off."""
    vars(window)["draw"] = lambda seconds: None  # Windows calls it while the window is dragged.
    if sys.platform == "darwin":
        _quit_in_order()
        pyglet.app.run(MAC_TIMER_SECONDS)  # With no interval, the loop for M1 chips would spin.
    else:
        pyglet.app.run(None)


def _quit_in_order() -> None:
    """Make Cmd-Q and signals quit in order. On macOS pyglet would exit without leaving the server."""
    from pyglet.libs.darwin.cocoapy.runtime import ObjCClass, get_selector

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: pyglet.app.exit())
    with suppress(AttributeError):
        menu = ObjCClass("NSApplication").sharedApplication().mainMenu().itemAtIndex_(0).submenu()
        menu.itemAtIndex_(QUIT_ITEM).setAction_(get_selector("performClose:"))
