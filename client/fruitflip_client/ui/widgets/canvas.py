"""The interface that screens draw through. Lengths are in pixels of the default window, the stage."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.theme import STAGE, Colour, TextStyle

LINE_SPACING = 1.3
SHRINK_STEP = 3

Anchor = Literal["left", "center", "right"]
Tint = tuple[int, int, int, int]


class WordCard(NamedTuple):
    """A card with words on it, which are fitted to whatever shape it is drawn in."""

    text: str
    """The words."""
    paper: Colour
    """The colour under them."""


class WideCard(NamedTuple):
    """A card's picture in a wider frame than it was made for, to lie among cards with words."""

    png: bytes
    """The card."""
    fills: bool
    """Whether it is cropped to fill the frame. If not, it is shown whole."""


Art = bytes | WordCard | WideCard  # What a picture is drawn from. Bytes are a PNG.


class Canvas(ABC):
    """A drawing surface. Shapes and pictures cover each other in order, and a layer's text covers both."""

    visible: Rect = STAGE
    """All that the window shows: the stage, and any margins that its shape leaves."""

    @abstractmethod
    def compose(self, draw: Callable[["Canvas"], None]) -> None:
        """Replace the canvas's contents with whatever a function draws."""

    @abstractmethod
    def new_layer(self) -> None:
        """Start a layer, so that what follows covers the text so far."""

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
        """Draw a rounded rectangle: filled, or with a line only its outline."""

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
        """Draw a picture. It sits on whole pixels, to be sharp, unless it glides."""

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
        """Draw a disc, or a polygon with so many corners."""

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
        """Draw a share of a circle's outline."""

    @abstractmethod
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
        """Draw one line, with its capitals centred on the point's height, cut to a width if one is given."""

    @abstractmethod
    def width_of(self, text: str, style: TextStyle) -> float:
        """Measure a line."""

    @abstractmethod
    def wrap(self, text: str, width: float, style: TextStyle) -> tuple[str, ...]:
        """Break text into lines that fit a width."""

    def paragraph(
        self, text: str, at: Point, width: float, style: TextStyle = theme.BODY, colour: Colour = theme.CREAM
    ) -> None:
        """Draw centred lines, the first of them at the point."""
        for index, line in enumerate(self.wrap(text, width, style)):
            self.text(line, (at[0], at[1] + index * style.size * LINE_SPACING), style, colour)

    def height_of(self, text: str, width: float, style: TextStyle = theme.BODY) -> float:
        """Measure a paragraph."""
        return len(self.wrap(text, width, style)) * style.size * LINE_SPACING

    def largest_style(self, text: str, width: float, largest: TextStyle) -> TextStyle:
        """Give a style, or if a line is too wide in it a smaller one, for text that must not be cut."""
        sizes = range(largest.size, theme.SMALL.size, -SHRINK_STEP)
        styles = (largest._replace(size=size) for size in sizes)
        return next((style for style in styles if self.width_of(text, style) <= width), theme.SMALL)
