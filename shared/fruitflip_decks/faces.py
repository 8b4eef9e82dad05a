"""Turning any picture into a card face."""

import warnings
from functools import cache
from io import BytesIO
from typing import IO

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from fruitflip_assets import picture

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
MAX_MEGAPIXELS = 110
PIXELS_PER_MEGAPIXEL = 1_000_000
CARD = (300, 450)
BORDER = 12
WINDOW = (CARD[0] - 2 * BORDER, CARD[1] - 2 * BORDER)
PAPER = (255, 248, 234)
MAX_CROP = 0.15  # A picture that would lose more than this is shown whole, since a flash card's words matter.
BACKDROP_BLUR = 24
BACKDROP_FADE = 0.45
SIXTEEN_BITS_PER_EIGHT = 257
THUMBNAIL = (69, 106)
# Of 255. Saving a picture again changes a thumbnail by less than these: anywhere, and on average.
NOTICEABLE_SPOT = 20
NOTICEABLE_TINT = 1.5
SPOTS = [int(level > NOTICEABLE_SPOT) for level in range(256)] * len("RGB")


class TooLargeError(ValueError):
    """A picture with more pixels than it is safe to unpack."""


def read_picture(file: IO[bytes]) -> Image.Image:
    """Give a picture upright and opaque, to fit a card. Its size is checked before its pixels are read."""
    with warnings.catch_warnings(action="ignore"):
        try:
            image = Image.open(file, formats=FORMATS)
        except Image.DecompressionBombError:
            raise TooLargeError from None
        if image.width * image.height > MAX_MEGAPIXELS * PIXELS_PER_MEGAPIXEL:
            raise TooLargeError
        image.draft(None, (max(CARD), max(CARD)))  # A JPEG is then decoded at a fraction of its size.
        return _fitted(_opaque(ImageOps.exif_transpose(image)))


def _opaque(image: Image.Image) -> Image.Image:
    """Bring any kind of pixel to RGB, with paper behind whatever is transparent."""
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / SIXTEEN_BITS_PER_EIGHT).convert("L")
    image = image.convert("RGBA")
    image.thumbnail((2 * max(CARD), 2 * max(CARD)))
    return Image.alpha_composite(Image.new("RGBA", image.size, PAPER), image).convert("RGB")


def _fitted(image: Image.Image) -> Image.Image:
    """Fill the window: by a slight crop, or else with the whole picture over a blur of itself."""
    filled = ImageOps.fit(image, WINDOW, Image.Resampling.LANCZOS)
    scales = (WINDOW[0] / image.width, WINDOW[1] / image.height)
    if min(scales) / max(scales) >= 1 - MAX_CROP:
        return filled
    blurred = filled.filter(ImageFilter.GaussianBlur(BACKDROP_BLUR))
    backdrop = Image.blend(blurred, Image.new("RGB", WINDOW, PAPER), BACKDROP_FADE)
    size = (max(1, round(image.width * min(scales))), max(1, round(image.height * min(scales))))
    backdrop.paste(
        image.resize(size, Image.Resampling.LANCZOS), ((WINDOW[0] - size[0]) // 2, (WINDOW[1] - size[1]) // 2)
    )
    return backdrop


def thumbnail(window: Image.Image) -> Image.Image:
    """Give what pictures are compared by."""
    return window.resize(THUMBNAIL, Image.Resampling.BOX)


def look_alike(first: Image.Image, second: Image.Image) -> bool:
    """Tell whether two thumbnails are of one picture."""
    difference = ImageChops.difference(first, second)
    is_spotless = difference.point(SPOTS).getbbox() is None
    return is_spotless and max(ImageStat.Stat(difference).mean) <= NOTICEABLE_TINT


def as_card(window: Image.Image) -> bytes:
    """Frame a picture as the game's own faces are framed, and give the PNG."""
    outline, inside = _masks()
    card = Image.new("RGB", CARD, PAPER)
    card.paste(window, (BORDER, BORDER), inside)
    card.putalpha(outline)
    png = BytesIO()
    card.save(png, "PNG", compress_level=1)
    return png.getvalue()


@cache
def _masks() -> tuple[Image.Image, Image.Image]:
    """Take the rounded shapes of a card and of its window from the card back."""
    outline = Image.open(BytesIO(picture("back"))).convert("RGBA").getchannel("A")
    return outline, outline.resize(WINDOW)
