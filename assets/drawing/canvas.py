"""A supersampled surface that paints shapes in the game's style: flat colour, a shade and bold ink."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PIL import Image, ImageChops, ImageColor, ImageDraw

from drawing.palette import CLEAR, DETAIL_WIDTH, GLEAM, GLEAM_WIDTH, INK, OUTLINE_WIDTH, Paint
from drawing.shapes import Point, Shape

SUPERSAMPLING = 4
"""How many times larger a picture is drawn than its finished size."""
FULL = 255
"""The highest value of a colour channel."""
SHADE_SHARE = 0.085
"""How deep the shade is, as a share of the narrower side of the thing shaded."""


class Canvas:
    """A transparent picture in the making, with the origin at its centre."""

    def __init__(self, size: tuple[int, int], outline_width: float = OUTLINE_WIDTH) -> None:
        """Start an empty picture; `size` is in finished pixels."""
        self.size = size
        """Width and height of the finished picture."""
        self.outline_width = outline_width
        """The width of the outline, which lies wholly outside a solid's shapes."""
        self.image = Image.new("RGBA", (size[0] * SUPERSAMPLING, size[1] * SUPERSAMPLING), CLEAR)
        """The working pixels."""

    def fill(self, colour: str, *shapes: Shape) -> None:
        """Fill shapes flatly, without an outline."""
        self.tint(colour, self._area(shapes))

    def line(self, *shapes: Shape, colour: str = INK, width: float = DETAIL_WIDTH) -> None:
        """Draw open lines with round ends."""
        self.tint(colour, self._track(shapes, width))

    def gleam(self, *shapes: Shape, width: float = GLEAM_WIDTH) -> None:
        """Draw highlights."""
        self.line(*shapes, colour=GLEAM, width=width)

    def solid(self, paint: Paint, *shapes: Shape) -> None:
        """Paint shapes as one shaded thing with one outline."""
        with self.marked(paint, *shapes):
            pass

    def stud(self, paint: Paint, *shapes: Shape, outline_width: float = DETAIL_WIDTH) -> None:
        """Paint things too small for a shade."""
        self.line(*_closed(shapes), width=2 * outline_width)
        self.fill(paint.lit, *shapes)

    def tube(self, paint: Paint, width: float, *shapes: Shape) -> None:
        """Paint thick outlined lines, as for a tail or a stalk."""
        self.line(*shapes, width=width + 2 * self.outline_width)
        self.line(*shapes, colour=paint.shade, width=width)
        lit_side = [shape.moved(-width / 10, -width / 10) for shape in shapes]
        self.line(*lit_side, colour=paint.lit, width=width * 0.72)

    def punch(self, shape: Shape) -> None:
        """Cut an outlined hole through everything drawn so far."""
        self.line(*_closed([shape]), width=2 * self.outline_width)
        self.image.paste(CLEAR, mask=self._area([shape]))

    @contextmanager
    def marked(self, paint: Paint, *shapes: Shape) -> Iterator[None]:
        """Paint a solid whose markings, drawn in the block, stay inside it and share its shade."""
        self.line(*_closed(shapes), width=2 * self.outline_width)
        with self.clipped(*shapes):
            self.fill(paint.lit, *shapes)
            yield
            self._shade(paint, self._area(shapes))

    @contextmanager
    def clipped(self, *shapes: Shape) -> Iterator[None]:
        """Keep whatever the block draws inside the shapes."""
        before = self.image.copy()
        yield
        self.image = Image.composite(self.image, before, self._area(shapes))

    def tint(self, colour: str, mask: Image.Image) -> None:
        """Lay a colour, which may be translucent, through a mask of working pixels."""
        bounds = mask.getbbox()
        if bounds is None:
            return
        mask = mask.crop(bounds)
        layer = Image.new("RGBA", mask.size, colour)
        layer.putalpha(ImageChops.multiply(layer.getchannel("A"), mask))
        self.image.alpha_composite(layer, bounds[:2])

    def finished(self) -> Image.Image:
        """The picture at its final size."""
        return self.image.reduce(SUPERSAMPLING)

    def _shade(self, paint: Paint, area: Image.Image) -> None:
        """Darken the crescent that the area uncovers when it slides towards the light."""
        left, top, right, bottom = area.getbbox() or (0, 0, 0, 0)
        depth = round(min(right - left, bottom - top) * SHADE_SHARE)
        slid = Image.new("L", area.size)
        slid.paste(area, (-depth, -depth))
        # Multiplying, not painting over, darkens the markings along with the ground.
        channels = zip(ImageColor.getrgb(paint.shade), ImageColor.getrgb(paint.lit), strict=True)
        factors = (*(round(FULL * shade / lit) for shade, lit in channels), FULL)
        darkened = ImageChops.multiply(self.image, Image.new("RGBA", area.size, factors))
        self.image.paste(darkened, mask=ImageChops.subtract(area, slid))

    def _area(self, shapes: Iterable[Shape]) -> Image.Image:
        """A mask of the insides of the shapes."""
        mask = Image.new("L", self.image.size)
        for shape in shapes:
            ImageDraw.Draw(mask).polygon(self._pixels(shape), fill=FULL)
        return mask

    def _track(self, shapes: Iterable[Shape], width: float) -> Image.Image:
        """A mask of what a round pen covers as it follows the shapes."""
        mask = Image.new("L", self.image.size)
        pen = ImageDraw.Draw(mask)
        working_width = round(width * SUPERSAMPLING)
        for shape in shapes:
            pixels = self._pixels(shape)
            pen.line(pixels, fill=FULL, width=working_width)
            for pixel in pixels:
                pen.circle(pixel, (working_width - 1) / 2, fill=FULL)
        return mask

    def _pixels(self, shape: Shape) -> list[Point]:
        """A shape's points in working pixels."""
        return list(shape.scaled(SUPERSAMPLING).moved(self.image.width / 2, self.image.height / 2).points)


def _closed(shapes: Iterable[Shape]) -> list[Shape]:
    """The shapes, each led back to its first point."""
    return [Shape((*shape.points, shape.points[0])) for shape in shapes]
