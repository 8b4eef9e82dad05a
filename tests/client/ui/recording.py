"""A canvas that records what is drawn on it, and checks that all text is easy to read."""

import textwrap

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.text_field import CARET_WIDTH
from tests.pseudo_language import plain

LETTER_WIDTH = 0.45  # Of the font's size, on average.
LEAST_CONTRAST = 4.5


def luminance(colour):
    linear = [part / 255 / 12.92 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(first, second):
    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


class RecordingCanvas(Canvas):
    """The words and pictures of the last frame. The words are without the pseudo-language's accents."""

    english = staticmethod(plain)  # Gives the English of a text, by which tests look for it.

    def on_frame(self, texts):
        """Take a frame's texts. Whoever checks them replaces this."""

    def compose(self, draw):
        self._texts = []  # As they were given, and whole even if they were wrapped.
        self._wrapped = {}  # The whole text of each wrapped line.
        self.words, self.pictures, self.lines, self._fills = [], [], [], []
        draw(self)
        self.on_frame(self._texts)

    def cached(self, key, draw, *arguments):
        draw(self, *arguments)

    def panel(self, rect, colour, radius=0, line=0, opacity=1):
        if not line and opacity > 0.8 and rect.width > CARET_WIDTH:  # A caret is no background.
            self._fills.append((rect, colour))

    def mark(self, centre, size, colour, corners=0, zoom=1, opacity=1):
        if size > 60:  # The disc behind a count.
            self.panel(Rect.around(centre, size, size), colour, opacity=opacity)

    def line(self, start, end, thickness, colour):
        self.lines.append((start, end, colour))

    def picture(self, png, rect, *pose, **options):
        self.pictures.append(png)

    def text(self, text, at, style=theme.BODY, colour=theme.CREAM, anchor="center", width=None, opacity=1):
        self.write(text, at, style, colour, anchor, opacity)  # Whole, so that a test can look for it.

    def label(self, text, rect, style=theme.BODY, colour=theme.CREAM, anchor="center"):
        self.text(text, rect.centre, style, colour)

    def write(self, text, at, style, colour, anchor, opacity):
        self.words.append(self.english(text))
        self._texts.append(self._wrapped.get(text, text))
        if self._texts[-2:] == ["Fruit", "flip"]:  # The logo is drawn in two colours.
            self._texts[-2:] = ["Fruitflip"]
        behind = next((fill for rect, fill in reversed(self._fills) if rect.holds(at)), theme.BACKDROP)
        if text and opacity >= 1:
            assert contrast(colour, behind) >= LEAST_CONTRAST, f"{text!r} is hard to read"

    @staticmethod
    def width_of(text, style):
        return len(text) * style.size * LETTER_WIDTH

    def wrap(self, text, width, style):
        lines = textwrap.wrap(text, int(width / style.size / LETTER_WIDTH), break_on_hyphens=False)
        self._wrapped |= dict.fromkeys(lines, text)
        return tuple(lines)

    def _ignore(self, *arguments, **options):
        pass

    new_layer = dim = preload = ring = _ignore
