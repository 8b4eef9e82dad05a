"""The canvas of a real window. It scales the stage to any size, and stays sharp."""

from collections.abc import Callable, Hashable
from functools import partial
from math import atan2, degrees, hypot

from pyglet.graphics import Batch
from pyglet.image import TextureRegion
from pyglet.image.atlas import AllocatorException
from pyglet.math import Mat4
from pyglet.window import BaseWindow

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Anchor, Art, Canvas, Tint, WideCard, WordCard
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.theme import STAGE, Colour, TextStyle
from fruitflip_client.window import cards, fonts, images
from fruitflip_client.window.atlas import Atlas
from fruitflip_client.window.fills import Fill
from fruitflip_client.window.layer import LabelKey, Layer, Pose

ATLAS_SIDE = 2048  # In pixels, at the window's default size. The atlas grows with the window.
HALF_CAPITAL = 0.33  # From the middle of a capital down to the baseline, as a share of the font's size.
MIN_SCALE = 0.25
RING_STEP_DEGREES = 15
DEPTH = 1


def _tint(colour: Colour, opacity: float) -> Tint:
    """Join a colour and an opacity from 0 to 1."""
    return (*colour, images.OPAQUE if opacity >= 1 else round(images.OPAQUE * max(opacity, 0)))


class WindowCanvas(Canvas):
    """A canvas that draws with pyglet's sprites and labels."""

    def __init__(self, window: BaseWindow) -> None:
        """Create a canvas for a window."""
        self._window = window  # The window whose frame buffer is drawn in.
        self._size = (0, 0)  # The buffer's size when the layers were made.
        self._scale = 1.0  # Pixels of the buffer for each pixel of the stage.
        self._origin = (0, 0)  # The stage's top left corner, in the buffer.
        self._layers: list[Layer] = []  # The layers, lowest first.
        self._level = 0  # The layer being drawn on.
        fonts.load_font()
        self._fit()

    def compose(self, draw: Callable[[Canvas], None]) -> None:
        """Bring the sprites and labels up to date, without showing them yet."""
        self._window.switch_to()
        if self._window.get_framebuffer_size() != self._size:
            self._fit()
        try:
            self._describe(draw)
        except AllocatorException:  # The atlas is full of images from earlier screens.
            self._fit()
            self._describe(draw)

    def present(self) -> None:
        """Show what was last composed."""
        (width, height), grass = self._size, max(0, round(self._to_buffer((0, theme.GRASS_TOP))[1]))
        Fill((0, 0, width, height), theme.BACKDROP).draw()
        Fill((0, 0, width, grass), theme.GRASS).draw()
        self._batch.draw()
        self._window.flip()

    def _describe(self, draw: Callable[[Canvas], None]) -> None:
        """Bring the layers up to date."""
        self._level = 0
        if self._window.projection is not self._projection:  # Pyglet resets it at every resize.
            self._window.projection = self._projection
        try:
            draw(self)
        finally:  # A frame that fails must leave nothing behind for the next frame.
            for layer in self._layers:
                layer.finish()

    def _fit(self) -> None:
        """Make new layers, with the stage centred and as large as the window allows."""
        width, height = (max(1, side) for side in self._window.get_framebuffer_size())
        self._size = (width, height)
        self._scale = scale = max(MIN_SCALE, min(width / STAGE.width, height / STAGE.height))
        self.width_of = partial(fonts.width_of, scale=scale)
        self._origin = (round((width - STAGE.width * scale) / 2), round((height + STAGE.height * scale) / 2))
        self.visible = Rect.around(STAGE.centre, width / scale, height / scale)
        for layer in self._layers:
            layer.delete()
        self._projection = Mat4.orthogonal_projection(0, width, 0, height, -DEPTH, DEPTH)  # In real pixels.
        self._batch = Batch()  # Draws every layer.
        self._atlas = Atlas(round(ATLAS_SIDE * max(1, scale)))  # Holds the images made at this scale.
        self._layers = [Layer(self._batch, 0)]

    def to_stage(self, x: float, y: float) -> Point:
        """Turn the pointer's position in the window into a point on the stage."""
        density = self._size[0] / max(1, self._window.get_size()[0])
        return (x * density - self._origin[0]) / self._scale, (self._origin[1] - y * density) / self._scale

    def _to_buffer(self, point: Point) -> Point:
        """Turn a point on the stage into a point in the frame buffer."""
        return self._origin[0] + point[0] * self._scale, self._origin[1] - point[1] * self._scale

    def _pixels(self, length: float) -> int:
        """Turn a length on the stage into pixels of the frame buffer, and at least one."""
        return max(1, round(length * self._scale))

    def new_layer(self) -> None:
        """Start a new layer, which covers all the text that has been drawn so far."""
        self._level += 1
        if self._level == len(self._layers):
            self._layers.append(Layer(self._batch, self._level))

    def new_layer_on(self, rect: Rect, colour: Colour) -> None:
        """Start a layer that lies on a plain rectangle. At least one shape must be drawn on it."""
        self.new_layer()
        left, top = map(round, self._to_buffer((rect.x, rect.y)))
        width, height = self._pixels(rect.width), self._pixels(rect.height)
        self._layers[self._level].fill = Fill((left, top - height, width, height), colour)

    def cached(self, key: Hashable, draw: Callable[..., None], *arguments: object) -> None:
        """Call `draw(canvas, *arguments)` only if the key has changed. It must not start a new layer."""
        self._layers[self._level].cached((draw, key), lambda: draw(self, *arguments))

    def dim(self) -> None:
        """Dim everything so far, out to the window's edges."""
        self.new_layer()
        _, middle, _ = self._atlas.panel(0, images.MIDDLE_PX, 0)
        pose = Pose(0, -self._size[1], self._size[0], self._size[1])
        self._layers[self._level].sprite(middle, pose, _tint(theme.SHADOW, theme.DIM_OPACITY))

    def panel(
        self, rect: Rect, colour: Colour, radius: float = theme.RADIUS, line: float = 0, opacity: float = 1
    ) -> None:
        """Draw a rounded rectangle. If a line width is given, draw only the outline."""
        left, top = map(round, self._to_buffer((rect.x, rect.y)))
        width, height = self._pixels(rect.width), self._pixels(rect.height)
        corner = max(0, min(round(radius * self._scale), height // 2, width // 2 - 1))
        start, middle, end = self._atlas.panel(corner, height, self._pixels(line) if line else 0)
        layer, tint, bottom = self._layers[self._level], _tint(colour, opacity), top - height
        layer.sprite(start, Pose(left, bottom), tint)
        layer.sprite(middle, Pose(left + start.width, bottom, max(0, width - 2 * start.width)), tint)
        layer.sprite(end, Pose(left + width - end.width, bottom), tint)

    def line(self, start: Point, end: Point, thickness: float, colour: Colour) -> None:
        """Draw a straight line, at any angle. It is a pixel too long, so that joined lines have no gap."""
        (x, y), (end_x, end_y) = self._to_buffer(start), self._to_buffer(end)
        dx, dy, region = end_x - x, end_y - y, self._atlas.stroke(self._pixels(thickness))
        pose = Pose(x + dx / 2, y + dy / 2, (hypot(dx, dy) + 1) / region.width, 1, -degrees(atan2(dy, dx)))
        self._layers[self._level].sprite(region, pose, _tint(colour, 1))

    def preload(self, art: Art, rect: Rect) -> TextureRegion:
        """Resize a picture in advance, so that it does not delay a later frame."""
        size = self._pixels(rect.width), self._pixels(rect.height)
        if isinstance(art, WordCard):
            return self._atlas.image(cards.word_card, self._window, art, *size)
        if isinstance(art, WideCard):
            return self._atlas.image(cards.wide_card, *art, *size)
        return self._atlas.image(images.picture, art, *size)

    def picture(
        self,
        art: Art,
        rect: Rect,
        stretch: Point = (1, 1),
        rotation: float = 0,
        tint: Tint = (*theme.WHITE, images.OPAQUE),
        glides: bool = False,
    ) -> None:
        """Draw a picture. Unless it glides, it is placed on whole pixels, which keeps it sharp."""
        x, y = self._to_buffer(rect.centre)
        pose = Pose(x, y, *stretch, rotation) if glides else Pose(round(x), round(y), *stretch, rotation)
        self._layers[self._level].sprite(self.preload(art, rect), pose, tint)

    def mark(
        self,
        centre: Point,
        size: float,
        colour: Colour,
        corners: int = 0,
        zoom: float = 1,
        opacity: float = 1,
    ) -> None:
        """Draw a disc, or a polygon with the given number of corners."""
        self._shape(
            self._atlas.image(images.mark, self._pixels(size), corners), centre, zoom, colour, opacity
        )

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
        arc = round(share * images.FULL_TURN_DEGREES / RING_STEP_DEGREES) * RING_STEP_DEGREES
        region = self._atlas.image(images.ring, self._pixels(size), self._pixels(line), arc)
        self._shape(region, centre, zoom, colour, opacity)

    def _shape(
        self, region: TextureRegion, centre: Point, zoom: float, colour: Colour, opacity: float
    ) -> None:
        """Draw a white image in a colour."""
        x, y = self._to_buffer(centre)
        self._layers[self._level].sprite(region, Pose(round(x), round(y), zoom, zoom), _tint(colour, opacity))

    def write(
        self, text: str, at: Point, style: TextStyle, colour: Colour, anchor: Anchor, opacity: float
    ) -> None:
        """Draw a line of text, vertically centred on a point."""
        x, y = self._to_buffer((at[0], at[1] + style.size * HALF_CAPITAL))
        pixels = round(style.size * self._scale)
        label_key = LabelKey(fonts.drawable(text, pixels, style.bold), pixels, style.bold, anchor)
        self._layers[self._level].label(label_key, round(x), round(y), _tint(colour, opacity))
