"""The card itself: its border, its back, and how a subject is stuck on its face."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageFilter

from drawing import palette
from drawing.canvas import FULL, SUPERSAMPLING, Canvas
from drawing.fruit import draw_slice
from drawing.shapes import Shape, box, circle, path

CARD_SIZE = (300, 450)
"""Width and height in pixels."""
CORNER_RADIUS = 30
"""The radius of the card's outer corners."""
BORDER_WIDTH = 12
"""The width of the cream frame."""
HALO_BLUR = 3.6
"""Sets the width of the white edge around a subject, which comes out nearly twice this."""
HALO_THRESHOLD = 10
"""The faintest blurred coverage, out of 255, that still belongs to the white edge."""
SHADOW_DROP = 5
"""How far below the sticker its shadow falls."""


@dataclass(frozen=True)
class Face:
    """What one card shows."""

    name: str
    """The subject in plain English; also the name of the file."""
    backdrop: str
    """The colour behind everything."""
    draw_scenery: Callable[[Canvas], None]
    """Decorates the backdrop."""
    draw_subject: Callable[[Canvas], None]
    """Draws the thing to remember."""


def face_picture(face: Face) -> Image.Image:
    """A whole card, face up."""
    card, subject = Canvas(CARD_SIZE), Canvas(CARD_SIZE)
    face.draw_subject(subject)
    with _panel(card, face.backdrop):
        face.draw_scenery(card)
    _stick(subject, card)
    return card.finished()


def back_picture() -> Image.Image:
    """A whole card, face down."""
    card = Canvas(CARD_SIZE)
    inner_frame = _inset(BORDER_WIDTH + 11)
    with _panel(card, palette.BERRY.lit), card.clipped(inner_frame):
        _draw_diamonds(card)
    card.line(inner_frame, colour=palette.CORAL.shade, width=3)
    card.fill(palette.BERRY.shade, circle(0, 0, 92))
    card.line(circle(0, 0, 92), colour=palette.CORAL.shade, width=3)
    draw_slice(card, 76, palette.CORAL)
    sprig = [
        path("M0 -106 Q18 -130 0 -156").symmetric(),
        *path("M10 -104 Q22 -128 46 -126 Q36 -102 10 -104").pair(),
    ]
    card.fill(palette.CORAL.shade, *sprig, *(leaf.turned(180) for leaf in sprig))
    return _mirror_left_half(card.finished())


def _inset(margin: float) -> Shape:
    """The card's shape, shrunk by a margin on every side."""
    right, bottom = CARD_SIZE[0] / 2 - margin, CARD_SIZE[1] / 2 - margin
    return box(-right, -bottom, right, bottom, CORNER_RADIUS - margin)


@contextmanager
def _panel(card: Canvas, colour: str) -> Iterator[None]:
    """Paint the blank card, and keep whatever the block draws off its border."""
    card.fill(palette.CREAM, _inset(0))
    with card.clipped(_inset(BORDER_WIDTH)):
        card.fill(colour, _inset(0))
        yield


def _stick(subject: Canvas, card: Canvas) -> None:
    """Lay the subject on the card like a sticker, with a white edge and a shadow."""
    blurred = subject.image.getchannel("A").filter(ImageFilter.GaussianBlur(HALO_BLUR * SUPERSAMPLING))
    halo = blurred.point(lambda coverage: FULL if coverage >= HALO_THRESHOLD else 0)
    card.tint(palette.SHADOW, ImageChops.offset(halo, 0, SHADOW_DROP * SUPERSAMPLING))
    card.tint(palette.WHITE, halo)
    card.image.alpha_composite(subject.image)


def _draw_diamonds(card: Canvas) -> None:
    """The back's tone-on-tone harlequin pattern."""
    diamond = path("M0 -30 L22 0 L0 30 L-22 0").rounded(6)
    places = [(column * 46, row * 62) for column in range(-3, 4) for row in range(-4, 5)]
    card.fill(palette.BERRY.shade, *(diamond.moved(*place) for place in places))


def _mirror_left_half(picture: Image.Image) -> Image.Image:
    """Make the symmetry exact, which rounding to pixels leaves only approximate."""
    middle = picture.width // 2
    left = picture.crop((0, 0, middle, picture.height))
    picture.paste(left.transpose(Image.Transpose.FLIP_LEFT_RIGHT), (middle, 0))
    return picture
