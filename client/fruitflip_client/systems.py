"""What differs between Windows, macOS and Linux outside the window: advice, and the system's dialogs.

The window's own cases are in `window/quirks.py`. Those for macOS have not been run there.
"""

import sys
from typing import NamedTuple

TITLE = "Fruitflip"


class System(NamedTuple):
    """One operating system's special cases."""

    firewall: str
    """How to let friends through its firewall, with places for `program` and `port`."""
    message_boxes: tuple[tuple[str, ...], ...] = ()
    """Commands that show an error, best first. The text is added as an argument, so it is never markup."""
    local_network: str | None = None
    """How to get leave to dial a neighbour, where a program has no route without it."""
    picker_cancelled: str | None = None
    """What the file picker's error holds, where cancelling it is an error."""


WINDOWS = System(
    firewall=(
        "In Windows Security, open Firewall & network protection, then Allow an app through firewall, and "
        "tick both Private and Public for {program}. An antivirus program may have a firewall of its own."
    )
)
MACOS = System(
    firewall=(
        "In System Settings, open Network, Firewall, Options, and allow incoming connections for {program}. "
        "Under Privacy & Security, Local Network, switch on {program}, or the terminal that started it."
    ),
    message_boxes=(
        (
            "osascript",
            "-e",
            f'on run argv\ndisplay alert "{TITLE}" message (item 1 of argv) as critical\nend run',
        ),
    ),
    local_network=(
        "macOS may be keeping the game off this network: in System Settings, open Privacy & Security, "
        "Local Network, and switch on the game, or the terminal that started it."
    ),
    picker_cancelled="(-128)",
)
LINUX = System(
    firewall=(
        "Open TCP port {port}. On Ubuntu or Debian, run “sudo ufw allow {port}/tcp”. "
        "On Fedora or openSUSE, run “sudo firewall-cmd --add-port={port}/tcp”."
    ),
    message_boxes=(
        ("zenity", "--error", "--no-markup", "--title", TITLE, "--text"),
        ("kdialog", "--title", TITLE, "--error"),
        ("xmessage", "-center"),
    ),
)


def this_system() -> System:
    """Give the system that the game runs on. Any other is most like Linux."""
    return {"win32": WINDOWS, "darwin": MACOS}.get(sys.platform, LINUX)


def is_bundle() -> bool:
    """Tell whether the game runs from a bundle, and so with no Python beside it."""
    return bool(getattr(sys, "frozen", False))
