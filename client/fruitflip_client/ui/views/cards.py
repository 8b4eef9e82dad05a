"""Drawing one card, on a board or in a lesson."""

from math import cos, pi, sin

from fruitflip_assets import picture
from fruitflip_client.session.flips import DOWN, EDGE, UP
from fruitflip_client.ui.views.effects import Burst
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Art, Canvas, WideCard
from fruitflip_client.ui.widgets.geometry import Rect

THINNEST = 0.04  # A turning card is never narrower than this share of its width.
TURN_SWELL = 0.08
HOVER_LIFT = 5
HOLD_LINE = 4
HOLD_EDGE = 3
SPARKLE_CORNERS = 4
TURNING_TINT = (170, 164, 190, 255)
MATCHED_TINT = (232, 228, 238, 255)  # A matched card is dimmed, so that the open one stands out.


def shaped(art: Art, is_wide: bool, fills: bool = False) -> Art:
    """Give a picture the shape of the cards that it lies among."""
    return WideCard(art, fills) if is_wide and isinstance(art, bytes) else art


def side_showing(face: Art | None, turn: float, is_wide: bool) -> Art:
    """Give the picture or the words on the side of a card that is showing."""
    if face is None or turn <= EDGE:
        return shaped(picture("back"), is_wide, fills=True)
    return shaped(face, is_wide)


def draw_card(
    canvas: Canvas, art: Art, rect: Rect, turn: float, is_still: bool, is_dimmed: bool = False
) -> None:
    """Draw one card. While it turns it grows narrow, and then widens with its other side showing."""
    stretch = (max(THINNEST, abs(cos(pi * turn))), 1 + TURN_SWELL * round(sin(pi * turn), 3))
    tint = MATCHED_TINT if is_dimmed and turn == UP else theme.UNTINTED
    if is_still:  # The card darkens while it turns, and does not move.
        stretch, tint = (1, 1), tint if turn in (DOWN, UP) else TURNING_TINT
    canvas.picture(art, rect, stretch, tint=tint)


def draw_outline(canvas: Canvas, rect: Rect, colour: theme.Colour) -> None:
    """Outline a card in a colour, inside a dark line that separates it from the sky."""
    radius = rect.height / theme.CARD_ASPECT * theme.CARD_CORNER + HOLD_LINE
    canvas.panel(rect.grown(HOLD_LINE + HOLD_EDGE), theme.INK, radius + HOLD_EDGE, HOLD_LINE)
    canvas.panel(rect.grown(HOLD_LINE), colour, radius, HOLD_LINE)


def sparkles(rect: Rect, colour: theme.Colour) -> Burst:
    """Make the sparkles round a card of a pair that has been found."""
    return Burst(rect.centre, colour, rect.width / 2, SPARKLE_CORNERS)
