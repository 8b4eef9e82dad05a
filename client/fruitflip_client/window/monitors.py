"""Finding the monitor that a window is on."""

from typing import Any


def monitor_under(window: Any) -> Any:
    """Give the monitor that shows the most of a window. Pyglet remembers only the first monitor."""
    (left, top), (width, height) = window.get_location(), window.get_framebuffer_size()

    def overlap(screen: Any) -> int:
        """Count the window's pixels on one monitor."""
        across: int = min(left + width, screen.x + screen.width) - max(left, screen.x)
        down: int = min(top + height, screen.y + screen.height) - max(top, screen.y)
        return max(0, across) * max(0, down)

    return max(window.display.get_screens(), key=overlap)
