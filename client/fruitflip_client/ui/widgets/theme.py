"""The theme: the colours, text styles and sizes that every screen shares."""

from typing import NamedTuple

from fruitflip_client.ui.widgets.geometry import Rect

Colour = tuple[int, int, int]

BACKDROP = (125, 205, 240)  # The sky. Text that lies on it, or on the grass, is INK.
GRASS = (169, 222, 99)
SHADOW = (52, 22, 58)
SURFACE = (88, 40, 92)
RAISED = (112, 56, 114)
HOVERED = (128, 66, 130)
SAND = (236, 208, 168)
AMBER = (222, 140, 40)
LILAC = (214, 184, 250)
CREAM = (255, 248, 234)
WHITE = (255, 255, 255)
UNTINTED = (*WHITE, 255)  # The tint that leaves a picture as it is.
INK = (43, 33, 71)
MUTED = (238, 210, 234)
GOLD = (255, 200, 87)
BRIGHT_GOLD = (255, 218, 135)
CORAL = (255, 146, 128)
MINT = (134, 230, 166)
SKY = (120, 210, 255)
PENALTY_ON_PAPER = (176, 32, 56)
RULED_BLUE = (96, 150, 232)

SIDE_COLOURS = ((255, 226, 150), (196, 232, 255))  # The colours of word cards: fronts, then backs.
SEAT_COLOURS = (GOLD, SKY)
SEAT_CORNERS = (0, 4)  # Each seat's mark has a shape too: a disc, and a diamond.

STAGE = Rect(0, 0, 1120, 700)  # The default window. Any other size scales the whole picture.
GRASS_TOP = 646  # An empty canvas is sky down to here, and grass below.
MARGIN = 24
GAP = 12
LINE_WIDTH = STAGE.width - 2 * MARGIN  # The longest that a line of text can be.
TOP_TOAST = Rect(MARGIN, 6, STAGE.width - 2 * MARGIN, 72)  # The smallest toast. It hides the logo.
BOTTOM_TOAST = TOP_TOAST._replace(y=STAGE.bottom - TOP_TOAST.y, height=0)
RADIUS = 16
EDGE = 4  # The cream edge of a sheet or a tile, like a card's.
BUTTON_HEIGHT = 52
MAIN_HEIGHT = 64  # The height of a screen's one main button.
CHIP_HEIGHT = 38
CARD_ASPECT = 1.5  # Height over width.
CARD_CORNER = 0.1  # The radius, as a share of the width.
DIM_OPACITY = 0.72

FONT = "Source Sans Pro"


class TextStyle(NamedTuple):
    """A style of text."""

    size: int
    """The font's size, in pixels of the default window."""
    bold: bool = False
    """Whether the text is bold."""


SMALLEST_SIZE = 14  # A text that is too long for its place is made smaller, down to this.
SMALL = TextStyle(17)
SMALL_BOLD = TextStyle(17, bold=True)
BODY = TextStyle(21)
LABEL = TextStyle(21, bold=True)
HEADING = TextStyle(28, bold=True)
FIGURE = TextStyle(34, bold=True)
TITLE = TextStyle(46, bold=True)
LOGO = TextStyle(84, bold=True)
HUGE = TextStyle(120, bold=True)
