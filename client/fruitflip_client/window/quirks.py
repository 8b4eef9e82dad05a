"""Choosing the module that works around pyglet 2.1's faults on this operating system."""

import sys
from typing import Any, Protocol

from fruitflip_client.window import macos, win32, x11


class Quirks(Protocol):
    """The functions of each system's module. They use pyglet's private attributes, which have no types."""

    def density(self, screen: Any) -> float:
        """Give how many units of the screen make one unit of a window."""

    def mend(self, window: Any) -> None:
        """Work around pyglet's faults, before anything is drawn."""

    def set_full_screen(self, window: Any, is_on: bool) -> None:
        """Make the window fill its monitor, or restore its position and size."""

    def run_event_loop(self, window: Any) -> None:
        """Run until the game quits. The FramePacer schedules the frames, so pyglet draws none itself."""


BY_SYSTEM: dict[str, Quirks] = {"darwin": macos, "win32": win32}
THIS_SYSTEM: Quirks = BY_SYSTEM.get(sys.platform, x11)
