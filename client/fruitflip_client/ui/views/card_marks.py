"""The marks that say whose a card is: who holds it, who has it shielded, and who took it."""

from fruitflip_client.ui.views.cards import draw_outline
from fruitflip_client.ui.views.decorations import BADGE_MARK_SIZE, BADGE_SIZE, draw_badge, draw_seat_mark
from fruitflip_client.ui.views.gestures import MATCHED_ZOOM
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect

SHIELD_SIZE = 34
SHIELD_LINE = 5


def draw_hold(canvas: Canvas, rect: Rect, seat: int) -> None:
    """Outline a card in its holder's colour."""
    draw_outline(canvas, rect, theme.SEAT_COLOURS[seat])


def draw_shield(canvas: Canvas, rect: Rect, seat: int, share: float) -> None:
    """Draw a card's shield as a ring, which shows the share of its time that is left."""
    centre = corner_of(rect, seat)
    canvas.mark(centre, SHIELD_SIZE + SHIELD_LINE, theme.INK)
    canvas.ring(centre, SHIELD_SIZE, SHIELD_LINE, theme.CREAM, share)
    draw_seat_mark(canvas, seat, centre, BADGE_MARK_SIZE)


def corner_of(rect: Rect, seat: int) -> Point:
    """Give the upper corner of a card at which a holder's badge goes."""
    return rect.right - BADGE_SIZE / 4 if seat else rect.x + BADGE_SIZE / 4, rect.y + BADGE_SIZE / 4


def draw_taker(canvas: Canvas, rect: Rect, seat: int) -> None:
    """Put the badge of the player who took a matched card on its lower corner."""
    card = Rect.around(rect.centre, rect.width * MATCHED_ZOOM, rect.height * MATCHED_ZOOM)
    draw_badge(canvas, seat, (card.right - BADGE_SIZE / 4, card.bottom - BADGE_SIZE / 4))
