"""Buttons, for the pointer and the keyboard alike. A screen declares them as it draws them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.keys import ARROWS, PRESS_KEYS, Key, Modifier

SIDEWAYS_COST = 3  # An arrow key prefers a control straight ahead to a nearer control at the side.
FOCUS_MARGIN = 5
FOCUS_LINE = 3
LIP = 5  # The darker edge under a button.
CHIP_GAP = 6
NOWHERE = (-1.0, -1.0)

Action = Callable[[], object]
Value = TypeVar("Value")


class Control(NamedTuple):
    """Something that can be pressed."""

    rect: Rect
    """Where the control is. This also identifies it from one frame to the next."""
    action: Action
    """What pressing the control does."""
    label: str
    """The control's label."""
    takes_focus: bool = True
    """Whether Tab and the arrow keys stop at the control. They skip a control that has its own key."""


class Controls:
    """The controls that were drawn in the last frame, and which of them has the keyboard."""

    def __init__(self) -> None:
        """Make an empty set of controls."""
        self.pointer: Point = NOWHERE  # The pointer's position on the stage.
        self.all: list[Control] = []  # Every control, in the order drawn, which Tab follows.
        self.focus: Rect | None = None  # Where the arrows and Tab have moved to.
        self._default: Control | None = None  # What Enter presses while no control has the keyboard.

    def clear(self) -> None:
        """Forget every control. This is done before each frame, and before a dialog covers the screen."""
        self.all, self._default = [], None

    def move_pointer(self, point: Point) -> None:
        """Note where the pointer is."""
        self.pointer = point

    def set_focus(self, rect: Rect | None) -> None:
        """Give the keyboard to the control in a rectangle, or to none."""
        self.focus = rect

    def area(self, canvas: Canvas, rect: Rect, action: Action, label: str, default: bool = False) -> bool:
        """Declare a control that the caller draws, and tell whether the pointer is over it."""
        self.all.append(Control(rect, action, label))
        if default:
            self._default = self.all[-1]
        if rect == self.focus:
            draw_focus(canvas, rect.grown(FOCUS_MARGIN))
        return rect.holds(self.pointer)

    def pointer_area(self, rect: Rect, action: Action, label: str) -> bool:
        """Declare a control for the pointer alone, and tell whether the pointer is over it."""
        self.all.append(Control(rect, action, label, takes_focus=False))
        return rect.holds(self.pointer)

    def tile(
        self,
        canvas: Canvas,
        rect: Rect,
        label: str,
        action: Action,
        colour: theme.Colour,
        default: bool = False,
    ) -> Rect:
        """Draw a large coloured button, and give the face on which the caller draws its contents."""
        hovered = self.area(canvas, rect, action, label, default)
        face = rect._replace(height=rect.height - LIP)
        canvas.panel(face.moved(0, LIP), theme.SURFACE, theme.MARGIN)
        canvas.panel(face, theme.SURFACE if hovered else theme.CREAM, theme.MARGIN)
        canvas.panel(face.grown(-theme.EDGE), colour, theme.MARGIN - theme.EDGE)
        return face

    def button(
        self, canvas: Canvas, rect: Rect, label: str, action: Action, primary: bool = False, indent: float = 0
    ) -> Rect:
        """Draw a button, and give its face. Enter presses a primary button. `indent` is for a picture."""
        face = rect._replace(height=rect.height - LIP)
        style = theme.LABEL if rect.height >= theme.BUTTON_HEIGHT else theme.SMALL_BOLD
        style = theme.HEADING if rect.height > theme.BUTTON_HEIGHT else style
        hovered = self.area(canvas, rect, action, label, default=primary)
        canvas.panel(face.moved(0, LIP), theme.AMBER if primary else theme.SAND)
        canvas.panel(face, theme.BRIGHT_GOLD if hovered else theme.GOLD if primary else theme.CREAM)
        room = face._replace(x=face.x + indent, width=face.width - indent)
        canvas.label(label, room.narrowed(theme.GAP / 2), style, theme.INK)
        return face

    def buttons(
        self, canvas: Canvas, row: Rect, actions: Mapping[str, Action], gap: float, has_primary: bool = False
    ) -> None:
        """Draw a row of buttons, from their labels and actions. `has_primary` makes the last one primary."""
        cells = row.columns(len(actions), gap) if actions else []
        for (label, action), cell in zip(actions.items(), cells, strict=True):
            self.button(canvas, cell, label, action, primary=has_primary and cell == cells[-1])

    def chips(
        self,
        canvas: Canvas,
        rect: Rect,
        options: Mapping[Value, str],
        chosen: Value,
        choose: Callable[[Value], object],
    ) -> None:
        """Draw a row of options, and highlight the chosen option."""
        for (value, label), cell in zip(options.items(), rect.columns(len(options), CHIP_GAP), strict=True):
            hovered = self.area(canvas, cell, partial(choose, value), label)
            if value == chosen:
                canvas.panel(cell, theme.MINT)
                canvas.label(label, cell.narrowed(theme.EDGE), theme.SMALL_BOLD, theme.INK)
            else:
                canvas.panel(cell, theme.HOVERED if hovered else theme.RAISED)
                canvas.label(label, cell.narrowed(theme.EDGE), theme.SMALL)

    def at(self, point: Point) -> Control | None:
        """Give the uppermost control at a point."""
        return next((control for control in reversed(self.all) if control.rect.holds(point)), None)

    def click(self, point: Point) -> bool:
        """Press the control at a point, and tell whether there was one."""
        control, self.focus = self.at(point), None
        if control is not None:
            control.action()
        return control is not None

    def key_pressed(self, key: Key, modifiers: Modifier) -> None:
        """Move the focus on Tab or an arrow key. Press the focused control on Enter or Space."""
        stops = [control for control in self.all if control.takes_focus]
        focused = next((control for control in stops if control.rect == self.focus), None)
        current = focused or self._default
        if not stops or key not in (Key.TAB, *ARROWS, *PRESS_KEYS):
            return
        if key in PRESS_KEYS:
            if current is not None:
                current.action()
        elif focused is None:
            self.focus = (current or stops[0]).rect
        elif key is Key.TAB:
            step = -1 if modifiers & Modifier.SHIFT else 1
            self.focus = stops[(stops.index(focused) + step) % len(stops)].rect
        else:
            self.focus = nearest([control.rect for control in stops], focused.rect, ARROWS[key])


def draw_focus(canvas: Canvas, rect: Rect) -> None:
    """Outline the focused control, in both light and dark so that it shows on any background."""
    radius = theme.RADIUS + FOCUS_MARGIN
    canvas.panel(rect.grown(FOCUS_LINE), theme.INK, radius + FOCUS_LINE, 2 * FOCUS_LINE)
    canvas.panel(rect, theme.WHITE, radius, FOCUS_LINE)


def nearest(rects: list[Rect], start: Rect, direction: tuple[int, int]) -> Rect:
    """Give the rectangle that an arrow key moves to. If none lies in that direction, give `start`."""
    costs = {}
    for rect in rects:
        dx, dy = rect.centre[0] - start.centre[0], rect.centre[1] - start.centre[1]
        gap_x = abs(dx) - (rect.width + start.width) / 2
        gap_y = abs(dy) - (rect.height + start.height) / 2
        ahead, aside = (gap_x, gap_y) if direction[0] else (gap_y, gap_x)
        if dx * direction[0] + dy * direction[1] > 0 and ahead >= -1:
            costs[rect] = (ahead + SIDEWAYS_COST * max(0, aside), abs(dx) + abs(dy))
    return min(costs, key=costs.__getitem__, default=start)
