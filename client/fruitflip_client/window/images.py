"""Small images, made at exactly the size at which they are shown. That keeps edges smooth and sharp.

Shapes are white, and are tinted when drawn. They are made larger and reduced, since multisampling
triples the cost of a frame on a computer without a graphics card.
"""

from io import BytesIO

from PIL import Image, ImageDraw

OVERSAMPLING = 4
MIDDLE_PX = 4  # The part of a panel's image that is stretched to any width.
OPAQUE = 255
TOP_DEGREES = -90
FULL_TURN_DEGREES = 360


def picture(png: bytes, width: int, height: int) -> Image.Image:
    """Resize a picture."""
    return Image.open(BytesIO(png)).convert("RGBA").resize((width, height), Image.Resampling.LANCZOS)


def panel(radius: int, height: int, line: int) -> Image.Image:
    """Make the narrowest rounded rectangle of a height. If a line width is given, make only the outline."""
    mask, pen, box = _sheet(2 * radius + MIDDLE_PX, height)
    fill = None if line else OPAQUE
    pen.rounded_rectangle(box, radius * OVERSAMPLING, fill, OPAQUE, line * OVERSAMPLING)
    return _finish(mask)


def rounded(width: int, height: int, radius: float) -> Image.Image:
    """Make the mask of a rounded rectangle."""
    mask, pen, box = _sheet(width, height)
    pen.rounded_rectangle(box, round(radius * OVERSAMPLING), OPAQUE)
    return mask.reduce(OVERSAMPLING)


def stroke(thickness: int) -> Image.Image:
    """Make a piece of a level line, between two clear rows that smooth its edges when it is turned."""
    mask, pen, (left, top, right, bottom) = _sheet(MIDDLE_PX, thickness + 2)
    pen.rectangle((left, top + OVERSAMPLING, right, bottom - OVERSAMPLING), OPAQUE)
    return _finish(mask)


def mark(size: int, corners: int) -> Image.Image:
    """Make a regular polygon that stands on a corner; with no corners, a disc."""
    mask, pen, box = _sheet(size, size)
    if corners:
        half = mask.width / 2
        pen.regular_polygon(
            (half, half, half), corners, rotation=FULL_TURN_DEGREES / 2 / corners, fill=OPAQUE
        )
    else:
        pen.ellipse(box, OPAQUE)
    return _finish(mask)


def ring(size: int, line: int, degrees: int) -> Image.Image:
    """Make part of a circle's outline, clockwise from the top."""
    mask, pen, box = _sheet(size, size)
    pen.arc(box, TOP_DEGREES, TOP_DEGREES + degrees, OPAQUE, line * OVERSAMPLING)
    return _finish(mask)


def _sheet(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw, tuple[int, int, int, int]]:
    """Give an enlarged blank mask, a pen for it, and its bounds."""
    mask = Image.new("L", (width * OVERSAMPLING, height * OVERSAMPLING))
    return mask, ImageDraw.Draw(mask), (0, 0, mask.width - 1, mask.height - 1)


def _finish(mask: Image.Image) -> Image.Image:
    """Reduce a mask, and make it the opacity of a white image."""
    small = mask.reduce(OVERSAMPLING)
    image = Image.new("RGBA", small.size, "white")
    image.putalpha(small)
    return image
