"""The surface that screens draw on. Lengths are in pixels of the stage: the window at its default size."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple

from fruitflip_client.ui.widgets import fitting, theme
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.theme import STAGE, Colour, TextStyle

LINE_SPACING = 1.3

Anchor = Literal["left", "center", "right"]
Tint = tuple[int, int, int, int]


class WordCard(NamedTuple):
    """A card with words on it, which are fitted to whatever shape it is drawn in."""

    text: str
    """The words."""
    paper: Colour
    """The card's background colour."""


class WideCard(NamedTuple):
    """A picture card that is drawn wider than usual, to match the word cards on the same board."""

    png: bytes
    """The card's picture."""
    fills: bool
    """Whether the picture is cropped to fill the card. If not, it is shown whole."""


Art = bytes | WordCard | WideCard  # What a picture is drawn from. Bytes are a PNG.


class Canvas(ABC):
    """A drawing surface. Later shapes cover earlier shapes, and text covers all the shapes of its layer."""

    visible: Rect = STAGE
    """All that the window shows: the stage, and any margins that its shape leaves."""
    width_of: fitting.Measure
    """Gives the width of one line. Layouts are remembered by it, so it is replaced if its answers change."""

    @abstractmethod
    def compose(self, draw: Callable[["Canvas"], None]) -> None:
        """Replace the canvas's contents with whatever a function draws."""

    @abstractmethod
    def new_layer(self) -> None:
        """Start a layer. What is drawn next covers the text that has been drawn so far."""

    @abstractmethod
    def cached(self, key: Hashable, draw: Callable[..., None], *arguments: object) -> None:
        """Call `draw(canvas, *arguments)`, on one layer, or reuse its drawing if the key is unchanged."""

    @abstractmethod
    def dim(self) -> None:
        """Darken everything so far, out to the window's edges, and start a layer."""

    @abstractmethod
    def panel(
        self, rect: Rect, colour: Colour, radius: float = ..., line: float = 0, opacity: float = 1
    ) -> None:
        """Draw a rounded rectangle. If `line` is above zero, draw only an outline of that thickness."""

    @abstractmethod
    def line(self, start: Point, end: Point, thickness: float, colour: Colour) -> None:
        """Draw a straight line, at any angle."""

    @abstractmethod
    def preload(self, art: Art, rect: Rect) -> object:
        """Prepare a picture at a size, so that no later frame is slowed by it."""

    @abstractmethod
    def picture(
        self,
        art: Art,
        rect: Rect,
        stretch: Point = (1, 1),
        rotation: float = 0,
        tint: Tint = ...,
        glides: bool = False,
    ) -> None:
        """Draw a picture. It is placed on whole pixels to keep it sharp, unless `glides` is set."""

    @abstractmethod
    def mark(
        self,
        centre: Point,
        size: float,
        colour: Colour,
        corners: int = 0,
        zoom: float = 1,
        opacity: float = 1,
    ) -> None:
        """Draw a disc, or a regular polygon if `corners` is above zero."""

    @abstractmethod
    def ring(
        self,
        centre: Point,
        size: float,
        line: float,
        colour: Colour,
        share: float = 1,
        zoom: float = 1,
        opacity: float = 1,
    ) -> None:
        """Draw a circle's outline, or the part of it that `share` gives, from 0 to 1."""

    @abstractmethod
    def write(
        self, text: str, at: Point, style: TextStyle, colour: Colour, anchor: Anchor, opacity: float
    ) -> None:
        """Draw one line just as it is. Screens call `text`, which fits it first."""

    def text(
        self,
        text: str,
        at: Point,
        style: TextStyle = theme.BODY,
        colour: Colour = theme.CREAM,
        anchor: Anchor = "center",
        width: float | None = None,
        opacity: float = 1,
    ) -> None:
        """Draw one line, with its capitals centred on the point's height.

        If it is longer than `width` it is made smaller, and if that is not enough it is cut short.
        """
        if width is not None:
            style = fitting.shrink(text, style, width, self.width_of)
            text = fitting.shorten(text, style, width, self.width_of)
        self.write(text, at, style, colour, anchor, opacity)

    def label(
        self,
        text: str,
        rect: Rect,
        style: TextStyle = theme.BODY,
        colour: Colour = theme.CREAM,
        anchor: Anchor = "center",
    ) -> None:
        """Draw text in a rectangle. If one line would be too small, it takes more, if there is room."""
        lines, style = fitting.fill(text, style, rect.width, rect.height, self.width_of)
        x = {"left": rect.x, "center": rect.centre[0], "right": rect.right}[anchor]
        for index, line in enumerate(lines):
            down = (index - (len(lines) - 1) / 2) * style.size * fitting.CLOSE_SPACING
            self.text(line, (x, rect.centre[1] + down), style, colour, anchor, rect.width)

    def wrap(self, text: str, width: float, style: TextStyle) -> tuple[str, ...]:
        """Break text into lines that fit a width."""
        return fitting.wrap(text, style, width, self.width_of)

    def new_layer_on(self, rect: Rect, colour: Colour) -> None:
        """Start a layer that lies on a plain rectangle. That can cost far less than a large panel."""
        self.new_layer()
        self.panel(rect, colour, radius=0)

    def paragraph(
        self, text: str, at: Point, width: float, style: TextStyle = theme.BODY, colour: Colour = theme.CREAM
    ) -> None:
        """Draw centred lines, the first of them at the point."""
        for index, line in enumerate(self.wrap(text, width, style)):
            self.text(line, (at[0], at[1] + index * style.size * LINE_SPACING), style, colour)

    def height_of(self, text: str, width: float, style: TextStyle = theme.BODY) -> float:
        """Give the height of a paragraph that is wrapped to a width."""
        return len(self.wrap(text, width, style)) * style.size * LINE_SPACING
