"""A text field: one line that can be typed, selected and pasted."""

import unicodedata

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.devices import Devices
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.keys import Key, Modifier, Motion
from fruitflip_shared.text.printable import printable

PADDING = 16
CARET_WIDTH = 2
CARET_INSET = 12


class TextField:
    """A one-line text field. The selection runs from the anchor to the caret."""

    def __init__(
        self, rect: Rect, max_letters: int, text: str = "", hint: str = "", is_secret: bool = False
    ) -> None:
        """Make a field whose text is selected, so that typing replaces it."""
        self.rect = rect  # Where the field is drawn.
        self.text = text  # What has been typed.
        self._is_secret = is_secret  # Whether the text is drawn as dots.
        self._max_letters = max_letters  # The most letters that can be typed.
        self._hint = hint  # Shown while the field is empty.
        self._anchor = 0  # The fixed end of the selection.
        self._caret = len(text)  # The moving end of the selection.
        self._edges: dict[int, float] = {}  # The x of each caret position that is in view.

    @property
    def _span(self) -> tuple[int, int]:
        """The selection's start and end."""
        return min(self._anchor, self._caret), max(self._anchor, self._caret)

    def type(self, typed: str) -> None:
        """Replace the selection with typed text. An accent that arrives after its letter is joined to it."""
        start, end = self._span
        before, after = unicodedata.normalize("NFC", self.text[:start] + printable(typed)), self.text[end:]
        before = before[: max(0, self._max_letters - len(after))]
        self.text = before + after
        self._anchor = self._caret = len(before)

    def move(self, motion: Motion, select: bool = False) -> None:
        """Handle an arrow key, Home, End, Backspace or Delete."""
        if motion in (Motion.BACKSPACE, Motion.DELETE):
            if self._anchor == self._caret:
                self.move(Motion.LEFT if motion == Motion.BACKSPACE else Motion.RIGHT, select=True)
            self.type("")
            return
        start, end = self._span
        collapses = start != end and not select
        targets = {
            Motion.LEFT: start if collapses else self._caret - 1,
            Motion.RIGHT: end if collapses else self._caret + 1,
            Motion.PREVIOUS_WORD: self.text.rfind(" ", 0, max(0, self._caret - 1)) + 1,
            Motion.NEXT_WORD: f"{self.text}  ".find(" ", self._caret + 1),
            Motion.BEGINNING_OF_LINE: 0,
            Motion.END_OF_LINE: len(self.text),
        }
        self._put_caret(targets[motion], select)

    def _put_caret(self, index: int, select: bool) -> None:
        """Move the caret. With `select`, the anchor stays, so that the text between them is selected."""
        self._caret = min(max(index, 0), len(self.text))
        if not select:
            self._anchor = self._caret

    def point(self, point: Point, select: bool) -> None:
        """Put the caret where the pointer is."""
        if self._edges:
            self._put_caret(min(self._edges, key=lambda index: abs(self._edges[index] - point[0])), select)

    def shortcut(self, key: Key, modifiers: Modifier, devices: Devices) -> None:
        """Handle the shortcuts for select all, copy, cut and paste."""
        start, end = self._span
        if Modifier.SHORTCUT not in modifiers:
            return
        if key is Key.A:
            self._anchor, self._caret = 0, len(self.text)
        if key in (Key.C, Key.X) and start != end:
            devices.copy(self.text[start:end])
        if key is Key.X:
            self.type("")
        if key is Key.V:
            self.type(devices.paste().strip()[: self._max_letters])

    @property
    def _shown(self) -> str:
        """The text as it is drawn."""
        return "\N{BULLET}" * len(self.text) if self._is_secret else self.text

    def draw(self, canvas: Canvas, has_focus: bool) -> None:
        """Draw the part of the text that has the caret in it."""
        rect = self.rect
        canvas.panel(rect, theme.CREAM)
        first, last = self._scroll(canvas)
        left, middle = rect.x + PADDING, rect.centre[1]
        if has_focus:
            start, end = (self._edges[min(max(index, first), last)] for index in self._span)
            band = Rect(
                start, rect.y + CARET_INSET, max(CARET_WIDTH, end - start), rect.height - 2 * CARET_INSET
            )
            canvas.panel(band, theme.INK if start == end else theme.SKY, radius=0)
        colour = theme.INK if self.text else theme.HOVERED
        canvas.text(
            self._shown[first:last] or self._hint,
            (left if self.text else left + 2 * CARET_WIDTH, middle),
            theme.BODY,
            colour,
            "left",
            None if self.text else rect.width - 2 * PADDING,
        )

    def _scroll(self, canvas: Canvas) -> tuple[int, int]:
        """Choose the letters that are in view, and measure where each begins."""
        room, first, last = self.rect.width - 2 * PADDING, self._caret, self._caret
        while first > 0 and canvas.width_of(self._shown[first - 1 : last], theme.BODY) <= room:
            first -= 1
        while last < len(self.text) and canvas.width_of(self._shown[first : last + 1], theme.BODY) <= room:
            last += 1
        self._edges = {
            index: self.rect.x + PADDING + canvas.width_of(self._shown[first:index], theme.BODY)
            for index in range(first, last + 1)
        }
        return first, last
