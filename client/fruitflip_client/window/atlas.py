"""One texture that holds every image, so that all sprites are drawn in one call and in the order given."""

from collections.abc import Callable, Hashable

from PIL import Image
from pyglet.image import ImageData, TextureRegion
from pyglet.image.atlas import TextureAtlas

from fruitflip_client.window import images


class Atlas:
    """A texture atlas. When it is full it raises AllocatorException, and the canvas starts another."""

    def __init__(self, side: int) -> None:
        """Create an empty texture."""
        self._texture = TextureAtlas(side, side)  # The pixels.
        self._regions: dict[Hashable, TextureRegion] = {}  # Each image, by the call that made it.
        self._panels: dict[Hashable, tuple[TextureRegion, ...]] = {}  # Each panel's three parts.

    def image(self, make: Callable[..., Image.Image], *arguments: Hashable) -> TextureRegion:
        """Give an image, anchored at its centre."""
        region = self._regions.get((make, arguments))
        if region is None:
            region = self._regions[make, arguments] = self._add(make(*arguments))
            region.anchor_x, region.anchor_y = region.width // 2, region.height // 2
        return region

    def panel(self, radius: int, height: int, line: int) -> tuple[TextureRegion, ...]:
        """Give a panel's left end, one column of its middle, and its right end."""
        parts = self._panels.get((radius, height, line))
        if parts is None:
            whole, end = self._add(images.panel(radius, height, line)), radius + 1
            cuts = ((0, end), (end, 1), (whole.width - end, end))
            parts = tuple(whole.get_region(left, 0, width, height) for left, width in cuts)
            self._panels[radius, height, line] = parts
        return parts

    def stroke(self, thickness: int) -> TextureRegion:
        """Give a piece of a line, anchored at its centre. Its ends are cut off, or they would fade."""
        region = self._regions.get((images.stroke, thickness))
        if region is None:
            whole = self._add(images.stroke(thickness))
            region = whole.get_region(1, 0, whole.width - 2, whole.height)
            region.anchor_x, region.anchor_y = region.width // 2, region.height // 2
            self._regions[images.stroke, thickness] = region
        return region

    def _add(self, image: Image.Image) -> TextureRegion:
        """Copy an image into the texture, bottom row first as OpenGL has it."""
        pixels = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes()
        return self._texture.add(ImageData(*image.size, "RGBA", pixels), border=1)
