"""The footer: the author on the left, and on the right a button for each key."""

from collections.abc import Sequence
from typing import NamedTuple

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action, Controls
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.system.about import author

ROW = Rect(theme.MARGIN, STAGE.bottom - 42, STAGE.width - 2 * theme.MARGIN, 36)
BUTTON_WIDTH = 112
BUTTON_GAP = 8
LABEL_PADDING = 22
KEY_CAP_HEIGHT = 24
KEY_CAP_PADDING = 6


class Shortcut(NamedTuple):
    """A button of the footer, and the key that does the same."""

    label: str
    """What the button does, in one word."""
    key: str
    """The key's name. It is blank while a text field has the keyboard."""
    action: Action
    """What the button does."""
    is_on: bool = False
    """Whether the button is a switch that is on. It is then highlighted."""


def draw_footer(canvas: Canvas, controls: Controls, shortcuts: Sequence[Shortcut], hint: str) -> None:
    """Draw the footer. The hint names the keys that have no button."""
    widths = [_width_of(canvas, shortcut) for shortcut in shortcuts]
    looks, x = [], ROW.right - sum(widths) - BUTTON_GAP * (len(widths) - 1)
    for width, shortcut in zip(widths, shortcuts, strict=True):
        rect, x = ROW._replace(x=x, width=width), x + width + BUTTON_GAP
        hovered = controls.pointer_area(rect, shortcut.action, shortcut.label)
        fill = theme.CORAL if shortcut.is_on else theme.BRIGHT_GOLD if hovered else theme.CREAM
        looks.append((rect, shortcut.label, shortcut.key, fill))
    canvas.cached((hint, *looks), _draw_footer, hint, looks)


def _width_of(canvas: Canvas, shortcut: Shortcut) -> float:
    """Give the width of a button. A long label makes it wider than usual."""
    needed = canvas.width_of(shortcut.label, theme.SMALL_BOLD) + _cap_width(canvas, shortcut.key)
    return max(BUTTON_WIDTH, needed + LABEL_PADDING)


def _cap_width(canvas: Canvas, key: str) -> float:
    """Give the width of the picture of a key."""
    return canvas.width_of(key, theme.SMALL) + 2 * KEY_CAP_PADDING if key else 0


def _draw_footer(canvas: Canvas, hint: str, looks: list[tuple[Rect, str, str, theme.Colour]]) -> None:
    """Draw the footer's text and buttons. `looks` has each button's rectangle, label, key and colour."""
    y, room = ROW.centre[1], ROW._replace(width=looks[0][0].x - theme.GAP - ROW.x)
    if canvas.width_of(author(), theme.SMALL) + theme.GAP + canvas.width_of(hint, theme.SMALL) <= room.width:
        canvas.text(author(), (ROW.x, y), theme.SMALL, theme.INK, "left")  # It gives way to a long hint.
    canvas.label(hint, room, theme.SMALL, theme.INK, "right")
    for rect, label, key, fill in looks:
        canvas.panel(rect, fill)
        cap_width = _cap_width(canvas, key)
        cap = Rect(
            rect.right - KEY_CAP_PADDING - cap_width, y - KEY_CAP_HEIGHT / 2, cap_width, KEY_CAP_HEIGHT
        )
        canvas.text(label, ((rect.x + cap.x + KEY_CAP_PADDING / 2) / 2, y), theme.SMALL_BOLD, theme.INK)
        if key:
            canvas.panel(cap, theme.SAND, theme.RADIUS - KEY_CAP_PADDING)
            canvas.text(key, cap.centre, theme.SMALL, theme.INK)
