"""What differs between Windows, macOS and Linux outside the window: advice, and the system's dialogs.

The window's own cases are in `window/quirks.py`. Those for macOS have not been run there.
"""

import sys
from typing import NamedTuple

TITLE = "Fruitflip"


class System(NamedTuple):
    """One operating system's special cases."""

    firewall: str
    """The key of the sentence that says how to let friends through the firewall."""
    message_boxes: tuple[tuple[str, ...], ...] = ()
    """Commands that show an error, best first. The text is added as an argument, so it is never markup."""
    local_network: str | None = None
    """The key of the advice for a system on which a program needs permission to use the local network."""
    picker_cancelled: str | None = None
    """Text in the file picker's error that means the player cancelled, if the system reports that."""


WINDOWS = System(firewall="remedy.firewall-windows")
MACOS = System(
    firewall="remedy.firewall-macos",
    message_boxes=(
        (
            "osascript",
            "-e",
            f'on run argv\ndisplay alert "{TITLE}" message (item 1 of argv) as critical\nend run',
        ),
    ),
    local_network="dial.macos-permission",
    picker_cancelled="(-128)",
)
LINUX = System(
    firewall="remedy.firewall-linux",
    message_boxes=(
        ("zenity", "--error", "--no-markup", "--title", TITLE, "--text"),
        ("kdialog", "--title", TITLE, "--error"),
        ("xmessage", "-center"),
    ),
)


def this_system() -> System:
    """Give the system that the game runs on. An unknown system is treated as Linux."""
    return {"win32": WINDOWS, "darwin": MACOS}.get(sys.platform, LINUX)
