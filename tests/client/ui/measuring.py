"""A canvas that lays text out as the window does, with the real font, and notes whatever does not fit."""

import os
import sys
from functools import cache, partial
from io import BytesIO
from itertools import combinations

from PIL import ImageFont

from fruitflip_client.languages.drawable import font_file
from fruitflip_client.languages.english import in_english
from fruitflip_client.ui.views import awards, effects
from fruitflip_client.ui.widgets import fitting, theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.window.startup import SMALLEST_WINDOW
from tests.client.ui.recording import RecordingCanvas

SMALLEST_SCALE = SMALLEST_WINDOW[0] / theme.STAGE.width
INK_HEIGHT = 0.8  # Of the font's size: the capitals, and a little over and under them.
EFFECTS = (awards.__name__, effects.__name__)
SLACK = 1  # Less than this is lost in rounding.


@cache
def font_of(pixels, bold):
    return ImageFont.truetype(BytesIO(font_file(bold)), pixels, layout_engine=ImageFont.Layout.BASIC)


@cache
def letter_width(letter, pixels, bold):
    return font_of(pixels, bold).getlength(letter)


@cache
def measured(text, style, scale):
    """Measure a line as pyglet does on Linux: with FreeType, letter by letter, in whole pixels."""
    return sum(letter_width(letter, round(style.size * scale), style.bold) for letter in text) / scale


@cache
def measure_at(scale):
    return partial(measured, scale=scale)


def is_inside(box, rect):
    grown = rect.grown(SLACK)
    return grown.holds((box.x, box.y)) and grown.holds((box.right, box.bottom))


def overlap(first, second):
    across = min(first.right, second.right) - max(first.x, second.x)
    return across > SLACK and min(first.bottom, second.bottom) - max(first.y, second.y) > SLACK


def is_effect():
    """Tell whether the caller draws for something that moves over the screen, such as a fruit's points."""
    frame = sys._getframe()
    while (module := frame.f_globals["__name__"]).startswith(("fruitflip_client.", "tests.")):
        if module in EFFECTS:
            return True
        frame = frame.f_back
    return False


class MeasuringCanvas(RecordingCanvas):
    """Its `faults` has each text that was cut short, broken inside a word, or ran over an edge or a text."""

    english = staticmethod(in_english)

    def __init__(self, faults, scale=SMALLEST_SCALE):
        self.faults, self.width_of = faults, measure_at(scale)

    def compose(self, draw):
        self._boxes, self._panels = [], []
        super().compose(draw)
        self.new_layer()

    def new_layer(self):
        """Check the layer that has ended. What comes next may cover it."""
        for (text, box), (other, other_box) in combinations(self._boxes, 2):
            if overlap(box, other_box):
                self._note(f"{text!r} overlaps {other!r}")
        for text, box in self._boxes:
            panel = next((rect for rect in reversed(self._panels) if overlap(box, rect)), theme.STAGE)
            if not is_inside(box, panel):
                self._note(f"{text!r} crosses the edge of a panel")
        self._boxes = []

    dim = new_layer

    def _note(self, fault):
        self.faults.add(fault)

    def panel(self, rect, colour, radius=0, line=0, opacity=1):
        super().panel(rect, colour, radius, line, opacity)
        is_progress = self._panels and rect[:2] == self._panels[-1][:2] and colour == theme.HOVERED
        if self._fills and self._fills[-1][0] is rect and not is_progress and not is_effect():
            self._panels.append(rect)

    def text(self, text, at, *arguments, **options):
        self._drawn = text
        Canvas.text(self, text, at, *arguments, **options)

    def label(self, text, *arguments, **options):
        words = len(self.words)
        Canvas.label(self, text, *arguments, **options)
        self.words[words:] = [self.english(text)]

    def paragraph(self, text, *arguments, **options):
        words = len(self.words)
        super().paragraph(text, *arguments, **options)
        self.words[words:] = [self.english(text)]

    def write(self, text, at, style, colour, anchor, opacity):
        self.words.append(self.english(self._drawn))
        if (
            text != self._drawn and os.environ["FRUITFLIP_HOME"] not in self._drawn
        ):  # A path can be any length.
            self._note(f"{self._drawn!r} is cut short")
        if text and opacity >= 1 and not is_effect():
            width = self.width_of(text, style)
            middle = at[0] + {"left": width / 2, "center": 0, "right": -width / 2}[anchor]
            self._boxes.append((text, Rect.around((middle, at[1]), width, style.size * INK_HEIGHT)))

    def wrap(self, text, width, style):
        for word in fitting.WORD.findall(text):
            if self.width_of(word, style) > width and not {"/", os.sep} & set(
                word
            ):  # A link or a path may be broken.
                self._note(f"{word!r} is broken")
        return Canvas.wrap(self, text, width, style)
