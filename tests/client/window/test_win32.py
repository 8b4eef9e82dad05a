"""The special cases for Windows, with a stand-in for the window."""

from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from fruitflip_client.window import win32

LAPTOP = SimpleNamespace(x=0, y=0, width=1920, height=1080)
PROJECTOR = SimpleNamespace(x=-1280, y=0, width=1280, height=720)


@pytest.mark.parametrize(("left", "monitor"), [(-500, PROJECTOR), (-300, LAPTOP), (5000, LAPTOP)])
def test_full_screen_fills_the_monitor_with_most_of_the_window_and_keeps_its_size(left, monitor):
    window = MagicMock(get_location=lambda: (left, 50), get_framebuffer_size=lambda: (800, 500))
    window.display.get_screens.return_value, window.get_size.return_value = [LAPTOP, PROJECTOR], (640, 400)
    win32.set_full_screen(window, True)
    window.set_fullscreen.assert_called_once_with(True, monitor)
    window.get_size.return_value = (1280, 720)
    win32.set_full_screen(window, False)
    assert (window._requested_width, window._requested_height) == (640, 400)


def test_an_emoji_is_copied_whole():
    def copy(text):  # As pyglet does it.
        copied.append(f"{text}\0".encode("utf-16-le")[: 2 * (len(text) + 1)].decode("utf-16-le"))

    copied, window = [], SimpleNamespace(set_clipboard_text=copy)
    win32.mend(window)
    window.set_clipboard_text("🍉🍊é")
    assert copied == ["🍉🍊é\0"]
