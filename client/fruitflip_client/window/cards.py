"""Making the images of cards that have words, and of picture cards that are widened to match."""

from functools import partial
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont, ImageOps
from pyglet import gl
from pyglet.image import Texture
from pyglet.image.buffer import Framebuffer
from pyglet.math import Mat4
from pyglet.text import Label
from pyglet.window import BaseWindow

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import WordCard
from fruitflip_client.ui.widgets.word_fit import LINE_HEIGHT, fit_words
from fruitflip_client.window import fonts, images
from fruitflip_client.window.layer import POINTS_PER_PIXEL
from fruitflip_client.window.shaping import shaping_font

# Words are written at one size and then reduced, since each size of a font has a texture of its own.
WRITTEN = theme.TextStyle(48, bold=True)
WRITTEN_LARGE = theme.TextStyle(128, bold=True)
HALF_LETTER = 0.29  # From the middle of a line down to the baseline, as a share of the font's size.
BORDER = 0.04 / theme.CARD_ASPECT  # A share of the card's height, as on the game's own faces.
CORNER = theme.CARD_CORNER / theme.CARD_ASPECT
WORD_MARGIN = 0.035  # Between the border and the words, as a share of the card's width.
VIEWPORT_NUMBERS = 4  # OpenGL gives a viewport as x, y, width and height.
OWN_FRAME = 0.06  # The share of a card back's width that is cropped to remove its border and corners.


def word_card(window: BaseWindow, card: WordCard, width: int, height: int) -> Image.Image:
    """Make a card with words on it."""
    inside, margin = Image.new("RGB", _inside(width, height), card.paper), 2 * WORD_MARGIN * width
    font = shaping_font(card.text, WRITTEN.size)
    measure = partial(fonts.width_of, style=WRITTEN, scale=1) if font is None else font.getlength
    size, lines = fit_words(
        card.text, inside.width - margin, inside.height - margin, lambda line: measure(line) / WRITTEN.size
    )
    style = WRITTEN if size <= WRITTEN.size else WRITTEN_LARGE
    sheet = round(inside.width * style.size / size), round(inside.height * style.size / size)
    top = sheet[1] / 2 + (HALF_LETTER - (len(lines) - 1) / 2 * LINE_HEIGHT) * style.size
    baselines = {round(top + index * LINE_HEIGHT * style.size): line for index, line in enumerate(lines)}
    ink = (
        _write(window, baselines, style, *sheet)
        if font is None
        else _write_shaped(font.font_variant(size=style.size), baselines, *sheet)
    )
    inside.paste(theme.INK, mask=ink.resize(inside.size, Image.Resampling.LANCZOS))
    return _framed(inside, width, height)


def wide_card(png: bytes, fills: bool, width: int, height: int) -> Image.Image:
    """Give a card's picture a wider frame. A card's back is cropped to fill it, and a face is shown whole."""
    card = Image.open(BytesIO(png)).convert("RGB")
    fit = ImageOps.fit if fills else partial(ImageOps.pad, color=theme.CREAM)
    picture = ImageOps.crop(card, round(card.width * OWN_FRAME if fills else card.height * BORDER))
    return _framed(fit(picture, _inside(width, height), Image.Resampling.LANCZOS), width, height)


def _write_shaped(
    font: ImageFont.FreeTypeFont, baselines: dict[int, str], width: int, height: int
) -> Image.Image:
    """Give centred lines as a mask, written by Pillow."""
    ink = Image.new("L", (width, height))
    for y, line in baselines.items():
        ImageDraw.Draw(ink).text((width / 2, y), line, images.OPAQUE, font, anchor="ms")
    return ink


def _write(
    window: BaseWindow, baselines: dict[int, str], style: theme.TextStyle, width: int, height: int
) -> Image.Image:
    """Give centred lines as a mask. Pyglet writes them, off screen, since it finds a font for any letter."""
    texture, buffer, kept = Texture.create(width, height), Framebuffer(), window.projection
    buffer.attach_texture(texture)
    buffer.bind()
    viewport = (gl.GLint * VIEWPORT_NUMBERS)()
    gl.glGetIntegerv(gl.GL_VIEWPORT, viewport)
    gl.glViewport(0, 0, width, height)
    window.projection = Mat4.orthogonal_projection(0, width, 0, height, -1, 1)
    gl.glClearColor(0, 0, 0, 1)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)
    for y, line in baselines.items():
        _write_line(line, style, width // 2, height - y)
    buffer.unbind()
    window.projection = kept
    gl.glViewport(*viewport)
    pixels = texture.get_image_data().get_bytes("RGBA", width * len("RGBA"))
    buffer.delete()
    texture.delete()
    return ImageOps.flip(Image.frombytes("RGBA", (width, height), bytes(pixels)).convert("L"))


def _write_line(line: str, style: theme.TextStyle, x: int, y: int) -> None:
    """Draw a line in white, centred on a point of its baseline."""
    text, points = fonts.drawable(line, style.size, style.bold), style.size * POINTS_PER_PIXEL
    label = Label(text, x, y, anchor_x="center", font_name=theme.FONT, font_size=points, weight="bold")
    label.draw()
    label.delete()


def _inside(width: int, height: int) -> tuple[int, int]:
    """Give the size of a card within its border."""
    border = round(height * BORDER)
    return max(1, width - 2 * border), max(1, height - 2 * border)


def _framed(inside: Image.Image, width: int, height: int) -> Image.Image:
    """Put a card's border and round corners on an image."""
    card, border = Image.new("RGB", (width, height), theme.CREAM), (height - inside.height) // 2
    card.paste(inside, (border, border), images.rounded(*inside.size, height * CORNER - border))
    card.putalpha(images.rounded(width, height, height * CORNER))
    return card
