"""Turning any picture into a card face."""

import warnings
from collections import Counter
from functools import cache
from io import BytesIO
from typing import IO

from PIL import Image, ImageChops, ImageOps, UnidentifiedImageError

from fruitflip_assets import picture
from fruitflip_decks.pictures import heic

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF", "TIFF")
MAX_MEGAPIXELS = 110
PIXELS_PER_MEGAPIXEL = 1_000_000
CARD = (300, 450)
BORDER = 12
KEPT_SIZE = (2 * max(CARD), 2 * max(CARD))  # A picture is shrunk to this, which is enough for cropping.
WINDOW = (CARD[0] - 2 * BORDER, CARD[1] - 2 * BORDER)
PAPER = (255, 248, 234)
SIXTEEN_BITS_PER_EIGHT = 257
MAX_CROP = 0.15  # A drawing that would lose more than this is shown whole, since a flash card's words matter.
SAMPLE = (64, 64)
LEAST_BACKGROUND = 0.4  # A picture with this share of exactly one colour is a drawing or a slide.
NOTICEABLE = 24  # A pixel that differs from the background by more than this, of 255, is content.
ENLARGEMENT = 0.65  # How far to zoom in on a slide: 0 shows all of it, and 1 shows only its contents.

Colour = tuple[int, int, int]


class TooLargeError(ValueError):
    """A picture with more pixels than it is safe to unpack."""


def read_picture(file: IO[bytes]) -> Image.Image:
    """Give a picture upright, opaque and small. Its size is checked before its pixels are read."""
    with warnings.catch_warnings(action="ignore"):
        try:
            image = Image.open(file, formats=(*heic.formats(), *FORMATS))
        except Image.DecompressionBombError:
            raise TooLargeError from None
        except UnidentifiedImageError:
            if heic.needs_reader(file):
                raise heic.NoReaderError from None
            raise
        if image.width * image.height > MAX_MEGAPIXELS * PIXELS_PER_MEGAPIXEL:
            raise TooLargeError
        image.draft(None, (max(CARD), max(CARD)))  # A JPEG is then decoded at a fraction of its size.
        return _opaque(ImageOps.exif_transpose(image))


def _opaque(image: Image.Image) -> Image.Image:
    """Bring any kind of pixel to RGB, with paper behind whatever is transparent."""
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / SIXTEEN_BITS_PER_EIGHT).convert("L")
    image = image.convert("RGBA")
    image.thumbnail(KEPT_SIZE)
    return Image.alpha_composite(Image.new("RGBA", image.size, PAPER), image).convert("RGB")


def _fitted(image: Image.Image) -> Image.Image:
    """Fit a picture inside a card's border. A photograph is cropped. A drawing loses only background."""
    background = _background(image)
    scales = (WINDOW[0] / image.width, WINDOW[1] / image.height)
    if background is None or min(scales) / max(scales) >= 1 - MAX_CROP:
        return ImageOps.fit(image, WINDOW, Image.Resampling.LANCZOS)
    return _enlarged(image, background)


def _background(image: Image.Image) -> Colour | None:
    """Give the colour of a picture's background, if the background is plain."""
    pixels = image.resize(SAMPLE, Image.Resampling.NEAREST).tobytes()
    [(colour, count)] = Counter(zip(pixels[::3], pixels[1::3], pixels[2::3], strict=True)).most_common(1)
    return colour if count >= LEAST_BACKGROUND * SAMPLE[0] * SAMPLE[1] else None


def _enlarged(image: Image.Image, background: Colour) -> Image.Image:
    """Enlarge the contents of a drawing. Its margins become narrower, and keep their proportions."""
    difference = ImageChops.difference(image, Image.new("RGB", image.size, background))
    box = difference.point(lambda level: level > NOTICEABLE).getbbox() or (0, 0, *image.size)
    contents, window = image.crop(box), Image.new("RGB", WINDOW, background)
    whole, alone = (min(WINDOW[0] / part.width, WINDOW[1] / part.height) for part in (image, contents))
    size = [max(1, round(length * whole * (alone / whole) ** ENLARGEMENT)) for length in contents.size]
    left, top = (
        round((WINDOW[axis] - size[axis]) * (box[axis] + 1) / (image.size[axis] - contents.size[axis] + 2))
        for axis in range(len(WINDOW))
    )
    window.paste(contents.resize(size, Image.Resampling.LANCZOS), (left, top))
    return window


def as_card(image: Image.Image) -> bytes:
    """Frame a picture as the game's own faces are framed, and give the PNG."""
    outline, inside = _masks()
    card = Image.new("RGB", CARD, PAPER)
    card.paste(_fitted(image), (BORDER, BORDER), inside)
    card.putalpha(outline)
    png = BytesIO()
    card.save(png, "PNG", compress_level=1)
    return png.getvalue()


@cache
def _masks() -> tuple[Image.Image, Image.Image]:
    """Take the rounded shapes of a card and of its window from the card back."""
    outline = Image.open(BytesIO(picture("back"))).convert("RGBA").getchannel("A")
    return outline, outline.resize(WINDOW)
