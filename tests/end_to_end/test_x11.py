"""The real window among other programs on X11: dead keys, the clipboard and full screen."""

import subprocess
import sys
from contextlib import closing

import pytest

from tests.end_to_end.desktop import HEIGHT, WIDTH
from tests.end_to_end.processes import wait_for

# Run in place of the game's Python. Xvfb has one monitor, so this tells pyglet that it is two.
WITH_TWO_MONITORS = f"""
import runpy, sys
from pyglet.display.xlib import XlibDisplay, XlibScreen
XlibDisplay.get_screens = lambda d: [XlibScreen(d, x, 0, {WIDTH}, {2 * HEIGHT}) for x in (0, {WIDTH})]
XlibDisplay.get_default_screen = lambda d: XlibScreen(d, 0, 0, {2 * WIDTH}, {2 * HEIGHT})
sys.argv = sys.argv[2:]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


class OtherProgram:
    """A program that uses the clipboard. It answers a request only when it is told to."""

    def __init__(self, desktop):
        from Xlib.display import Display

        self.display = Display(desktop.display)
        self.window = self.display.screen().root.create_window(0, 0, 1, 1, 0, 0)
        self.clipboard, self.utf8 = map(self.display.intern_atom, ("CLIPBOARD", "UTF8_STRING"))
        self.close = self.display.close

    def next_event(self):
        wait_for(self.display.pending_events, "an event")
        event = self.display.next_event()
        return event if type(event).__name__.startswith("Selection") else self.next_event()

    def paste(self):
        self.window.convert_selection(self.clipboard, self.utf8, self.clipboard, 0)
        if not self.next_event().property:
            return None
        return self.window.get_full_property(self.clipboard, self.utf8).value.decode()

    def copy(self):
        self.window.set_selection_owner(self.clipboard, 0)
        self.display.sync()

    def answer(self, text):
        from Xlib.protocol.event import SelectionNotify

        asked = self.next_event()
        asked.requestor.change_property(asked.property, self.utf8, 8, text.encode())
        same = {
            name: getattr(asked, name) for name in ("time", "requestor", "selection", "target", "property")
        }
        asked.requestor.send_event(SelectionNotify(**same))
        self.display.sync()

    def place_of(self, window):
        found = self.display.create_resource_object("window", window.state["window"]).get_geometry()
        return found.x, found.y, found.width, found.height


@pytest.mark.long
def test_accents_the_clipboard_and_a_second_monitor_work_on_both_sides_of_f11(desktop):
    def toggle_full_screen(place):
        window.key("F11")
        window.wait(lambda: window.state["size"] == list(place[2:]), "the new size")
        assert other.place_of(window) == place

    def shows(text):
        window.wait(lambda: text in window.state["words"], repr(text))

    subprocess.run(["setxkbmap", "us", "-variant", "intl"], env=desktop.environment, check=True)
    window = desktop.open(prefix=(sys.executable, "-c", WITH_TWO_MONITORS), environment={"LC_ALL": "C.UTF-8"})
    desktop.xdotool(
        "windowsize", "--sync", window.id, 800, 500, "windowmove", "--sync", window.id, WIDTH - 50, 90
    )
    desktop.xdotool("mousemove", WIDTH + 100, 200)  # The pointer over the window is what lost the accent.
    with closing(OtherProgram(desktop)) as other:
        window.key("ctrl+a", "j", "o", "s", "dead_acute", "e")
        shows("josé")
        window.key("ctrl+a", "ctrl+c")
        toggle_full_screen((WIDTH, 0, WIDTH, 2 * HEIGHT))
        assert other.paste() == "josé"
        other.copy()
        window.key("shift+Insert")
        other.answer("Zoë")
        shows("Zoë")
        toggle_full_screen((WIDTH - 50, 90, 800, 500))
        window.key("ctrl+v", "dead_acute", "a")  # Nobody answers, as if the clipboard's owner were stopped.
        shows("Zoëá")
