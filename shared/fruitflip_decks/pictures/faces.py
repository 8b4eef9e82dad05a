"""Placing a whole picture on a card, on a background that suits it."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageChops, ImageOps, ImageStat

from fruitflip_assets import picture

CARD = (300, 450)
BORDER = 12
MARGIN = 9  # The least background around a picture, which keeps its corners clear of the rounded border.
INSIDE = (CARD[0] - 2 * BORDER, CARD[1] - 2 * BORDER)
SPACE = (INSIDE[0] - 2 * MARGIN, INSIDE[1] - 2 * MARGIN)  # The most that a picture may cover.
PAPER = (255, 248, 234)
GREY_PAPER = (112, 128, 160)  # Both white and black show on it.
PALE = 215  # A transparent drawing that is brighter than this, of 255, would not show on PAPER.
SAMPLE = (64, 64)
NOTICEABLE = 12  # A pixel that differs from the background by more than this, of 255, is content.
# How far to zoom in on contents with plain margins: 0 shows all the margins, and 1 shows none.
# It is under 1 so that drawings which differ only in size or in position still differ on their cards.
ENLARGEMENT = 0.65
READABLE = 48  # A line of small print is enlarged to this height in pixels, or until it fills the card.


def fitted(image: Image.Image) -> Image.Image:
    """Give the inside of a card for an RGBA picture. Nothing is left out of it but plain margins."""
    if _is_card(image):
        return ImageOps.crop(image, BORDER).convert("RGB")
    image = _opaque(image)
    background = _edge_colour(image)
    shown = _without_wide_margins(image, background)
    inside = Image.new("RGB", INSIDE, background)
    inside.paste(shown, ((inside.width - shown.width) // 2, (inside.height - shown.height) // 2))
    return inside


def _is_card(image: Image.Image) -> bool:
    """Tell whether a picture is a finished card, as in a downloaded deck. It must not get a second frame."""
    outline, _ = _masks()
    return image.size == CARD and ImageChops.difference(image.getchannel("A"), outline).getbbox() is None


def _opaque(image: Image.Image) -> Image.Image:
    """Put paper behind whatever is transparent. A pale drawing gets grey paper."""
    opacity = image.getchannel("A")
    brightness = ImageStat.Stat(image.convert("L"), opacity)
    is_pale = brightness.sum[0] > PALE * brightness.count[0]
    paper = Image.new("RGB", image.size, GREY_PAPER if is_pale else PAPER)
    paper.paste(image, mask=opacity)
    return paper


def _edge_colour(image: Image.Image) -> tuple[int, ...]:
    """Give the median colour of a picture's edges. For a drawing or a slide, that is its background."""
    edges = ImageOps.expand(Image.new("1", (SAMPLE[0] - 2, SAMPLE[1] - 2)), border=1, fill=1)
    return tuple(ImageStat.Stat(image.resize(SAMPLE, Image.Resampling.NEAREST), edges).median)


def _without_wide_margins(image: Image.Image, background: tuple[int, ...]) -> Image.Image:
    """Scale a picture to fit SPACE. If its contents have plain margins, zoom in on the contents."""
    difference = ImageChops.difference(image, Image.new("RGB", image.size, background))
    contents = difference.point(lambda level: level > NOTICEABLE).getbbox()
    left, top, right, bottom = contents or (0, 0, *image.size)
    whole = min(SPACE[0] / image.width, SPACE[1] / image.height)
    closest = min(SPACE[0] / (right - left), SPACE[1] / (bottom - top))
    readable = min(closest, READABLE / (bottom - top))
    scale = max(readable, whole * (closest / whole) ** ENLARGEMENT)
    x, end_x = _span(left, right, image.width, SPACE[0] / scale)
    y, end_y = _span(top, bottom, image.height, SPACE[1] / scale)
    size = max(1, round((end_x - x) * scale)), max(1, round((end_y - y) * scale))
    return image.resize(size, Image.Resampling.LANCZOS, (x, y, end_x, end_y))


def _span(start: int, end: int, length: int, room: float) -> tuple[float, float]:
    """Along one side, widen the contents' span to the room on the card. Both margins shrink in proportion."""
    margins = length - (end - start)
    kept = min(1, max(0, room - (end - start)) / margins) if margins else 0
    return start * (1 - kept), length - (length - end) * (1 - kept)


def as_card(inside: Image.Image) -> bytes:
    """Frame a fitted picture as the game's own faces are framed, and give the PNG."""
    outline, inner_outline = _masks()
    card = Image.new("RGB", CARD, PAPER)
    card.paste(inside, (BORDER, BORDER), inner_outline)
    card.putalpha(outline)
    png = BytesIO()
    card.save(png, "PNG", compress_level=1)
    return png.getvalue()


@cache
def _masks() -> tuple[Image.Image, Image.Image]:
    """Give the rounded shapes of a card and of its inside, which are taken from the card back."""
    outline = Image.open(BytesIO(picture("back"))).convert("RGBA").getchannel("A")
    return outline, outline.resize(INSIDE)
