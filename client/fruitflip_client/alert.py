"""Showing why the game has stopped to someone who has no console, in the system's own message box."""

import os
import stat
import subprocess
import sys
from contextlib import suppress

from fruitflip_client.systems import TITLE, this_system

WINDOWS_ERROR_ICON = 0x10


def has_console() -> bool:
    """Tell whether standard error leads to a terminal or a program. A double click gives it neither."""
    try:
        if not stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode):
            os.get_terminal_size(sys.stderr.fileno())  # Not isatty, which on Windows is true of NUL too.
    except (AttributeError, OSError, ValueError):
        return False
    return True


def alert(text: str) -> None:
    """Show some sentences, with the first of the system's dialog programs that is installed."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, TITLE, WINDOWS_ERROR_ICON)
    for command in this_system().message_boxes:
        with suppress(OSError):
            subprocess.run([*command, text], stdin=subprocess.DEVNULL, capture_output=True, check=False)
            return
