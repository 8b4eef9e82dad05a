"""Drawing one card, on a board or in a lesson."""

from math import cos, pi

from fruitflip_assets import picture
from fruitflip_client.session.flips import DOWN, EDGE, UP
from fruitflip_client.ui.views.effects import Burst
from fruitflip_client.ui.views.motion import there_and_back
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Art, Canvas, WideCard
from fruitflip_client.ui.widgets.geometry import Rect

THINNEST = 0.04  # A turning card is never narrower than this share of its width.
TURN_SWELL = 0.06
TURN_RISE = 7
TURN_TILT_DEGREES = 4
SHADOW_OFFSET = (9, 6)  # Of a card that is lifted as far as it goes.
SHADOW_TINT = (*theme.SHADOW, 90)
SHADOW_THINNEST = 0.25
HOVER_LIFT = 5
HOLD_LINE = 4
HOLD_EDGE = 3
SPARKLE_CORNERS = 4
SPARKLE_START = 0.65  # From the middle of a card, as a share of its shorter side.
TURNING_TINT = (170, 164, 190, 255)


def shaped(art: Art, is_wide: bool, fills: bool = False) -> Art:
    """Give a picture the shape of the cards that it lies among."""
    return WideCard(art, fills) if is_wide and isinstance(art, bytes) else art


def side_showing(face: Art | None, turn: float, is_wide: bool) -> Art:
    """Give the picture or the words on the side of a card that is showing."""
    if face is None or turn <= EDGE:
        return shaped(picture("back"), is_wide, fills=True)
    return shaped(face, is_wide)


def draw_card(
    canvas: Canvas,
    art: Art,
    rect: Rect,
    turn: float,
    is_still: bool,
    zoom: float = 1,
) -> None:
    """Draw one card. As it turns it lifts off its shadow, narrows, and widens with its other side up."""
    if turn in (DOWN, UP):
        canvas.picture(art, rect, (zoom, zoom))
    elif is_still:  # The card darkens while it turns, and does not move.
        canvas.picture(art, rect, tint=TURNING_TINT)
    else:
        width, lift = abs(cos(pi * turn)) * zoom, there_and_back(turn)
        shadow = rect.moved(SHADOW_OFFSET[0] * lift, SHADOW_OFFSET[1] * lift)
        canvas.picture(picture("back"), shadow, (max(SHADOW_THINNEST, width), zoom), tint=SHADOW_TINT)
        stretch = (max(THINNEST, width), zoom + TURN_SWELL * lift)
        canvas.picture(art, rect.moved(0, -TURN_RISE * lift), stretch, TURN_TILT_DEGREES * lift)


def draw_outline(canvas: Canvas, rect: Rect, colour: theme.Colour) -> None:
    """Outline a card in a colour, inside a dark line that separates it from the sky."""
    radius = rect.height / theme.CARD_ASPECT * theme.CARD_CORNER + HOLD_LINE
    canvas.panel(rect.grown(HOLD_LINE + HOLD_EDGE), theme.INK, radius + HOLD_EDGE, HOLD_LINE)
    canvas.panel(rect.grown(HOLD_LINE), colour, radius, HOLD_LINE)


def sparkles(rect: Rect, colour: theme.Colour) -> Burst:
    """Make the sparkles round a card of a pair that has been found."""
    return Burst(rect.centre, colour, min(rect.width, rect.height) * SPARKLE_START, SPARKLE_CORNERS)
