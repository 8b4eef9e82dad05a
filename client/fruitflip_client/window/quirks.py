"""The choice among the modules that mend pyglet 2.1 for one system each."""

import sys
from typing import Any, Protocol

from fruitflip_client.window import macos, win32, x11


class Quirks(Protocol):
    """What each of those modules has. They reach into pyglet's private parts, which have no types."""

    def density(self, screen: Any) -> float:
        """Give the screen's units for each of a window's."""

    def mend(self, window: Any) -> None:
        """Work around pyglet's faults, before anything is drawn."""

    def set_full_screen(self, window: Any, is_on: bool) -> None:
        """Fill the monitor that the window is on; or give it back its place and size."""

    def run_event_loop(self, window: Any) -> None:
        """Run until the game quits. Frames are the pacer's to make, so pyglet draws none itself."""


BY_SYSTEM: dict[str, Quirks] = {"darwin": macos, "win32": win32}
THIS_SYSTEM: Quirks = BY_SYSTEM.get(sys.platform, x11)
