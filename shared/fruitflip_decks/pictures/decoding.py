"""Decoding a picture's file to a small image, within the memory of an ordinary computer."""

import warnings
from math import ceil
from typing import IO

from PIL import ExifTags, Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

from fruitflip_decks.deck import DeckError
from fruitflip_decks.pictures import heic
from fruitflip_shared.text.catalogue import tr

FORMATS = ("PNG", "WEBP", "GIF", "BMP", "AVIF", "TIFF")  # JPEG and HEIC are opened apart from these.
MAX_MEGAPIXELS = 52  # This admits a camera's "50 megapixels", which is a rounded figure.
# A baseline JPEG is decoded at a fraction of its size. WebP and AVIF are copied several times when decoded.
MAX_MEGAPIXELS_BY_FORMAT: dict[str | None, int] = {"JPEG": 210, "WEBP": 25, "AVIF": 25}
PIXELS_PER_MEGAPIXEL = 1_000_000
MAX_SIDE = 65_535  # In pixels. Each row and column costs memory, however thin the picture is.
KEPT_SIDE = 2048  # A picture is reduced to at most this, at which small print on a page is still sharp.
STRIP_ROWS = 64  # The rows of the reduced picture that are made at a time.
SIXTEEN_BITS_PER_EIGHT = 257


def decode(file: IO[bytes]) -> Image.Image:
    """Give a picture upright, reduced and in RGBA. Its size is checked before its pixels are read."""
    with warnings.catch_warnings(action="ignore"):
        image = _open(file)
        _check_size(image)
        factor = _reduction(image)
        image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
        image.load()
        small = _reduced(image)
        small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation)
        return ImageOps.exif_transpose(small)


def _open(file: IO[bytes]) -> Image.Image:
    """Read a picture's header. A JPEG is opened directly, since `Image.open` refuses 200 megapixels."""
    try:
        return JpegImageFile(file)
    except SyntaxError:  # The file is not a JPEG.
        if heic.needs_reader(file):
            raise DeckError(heic.advice()) from None
    try:
        return Image.open(file, formats=(*heic.formats(), *FORMATS))
    except Image.DecompressionBombError:
        raise DeckError(tr("pictures.too-many-pixels", megapixels=MAX_MEGAPIXELS)) from None


def _check_size(image: Image.Image) -> None:
    """Refuse a picture that would take too much memory. A progressive JPEG is held whole when decoded."""
    is_progressive = "progressive" in image.info
    limit = MAX_MEGAPIXELS if is_progressive else MAX_MEGAPIXELS_BY_FORMAT.get(image.format, MAX_MEGAPIXELS)
    if image.width * image.height > limit * PIXELS_PER_MEGAPIXEL:
        raise DeckError(tr("pictures.too-many-pixels", megapixels=limit))
    if max(image.size) > MAX_SIDE:
        raise DeckError(tr("pictures.too-long", pixels=MAX_SIDE))


def _reduction(image: Image.Image) -> int:
    """Give the whole number by which a picture's sides are divided, to be at most KEPT_SIDE."""
    return ceil(max(image.size) / KEPT_SIDE)


def _reduced(image: Image.Image) -> Image.Image:
    """Reduce a picture and bring it to RGBA. This is done in strips, so that no full-size copy is made."""
    factor = _reduction(image)
    small = Image.new("RGBA", (ceil(image.width / factor), ceil(image.height / factor)))
    for row in range(0, small.height, STRIP_ROWS):
        strip = image.crop((0, row * factor, image.width, min((row + STRIP_ROWS) * factor, image.height)))
        if strip.mode.startswith("I"):
            strip = strip.convert("I").point(lambda value: value / SIXTEEN_BITS_PER_EIGHT).convert("L")
        small.paste(strip.convert("RGBA").reduce(factor), (0, row))
    return small
