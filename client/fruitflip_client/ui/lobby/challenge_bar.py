"""The bar that shows an open challenge, over any screen but a match."""

from functools import partial

from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.wording import describe, rated_or_not, with_rating
from fruitflip_shared.protocol.client_messages import AnswerChallenge
from fruitflip_shared.protocol.server_messages import MatchOffer
from fruitflip_shared.text.catalogue import tr

BAR = Rect(theme.MARGIN, 8, 1072, 72)
BAR_BUTTON = Rect(BAR.right - 146, BAR.y + 10, 134, theme.BUTTON_HEIGHT)
WORDS_WIDTH = 740  # All that the two buttons leave.
TITLE_DOWN = 24
DETAIL_DOWN = 51


def draw_challenge(canvas: Canvas, screen: Screen) -> bool:
    """Draw an open challenge, and tell whether there is one. A received challenge hides a sent one."""
    session = screen.app.connection.session
    if session is None or session.state.match is not None:
        return False
    offers = session.state.offers
    if (offer := offers.received or offers.sent) is None:
        return False
    is_received, who = offer is offers.received, with_rating(offer.player, offer.rating)
    _draw_bar(canvas, tr("challenge.received" if is_received else "challenge.sent", name=who), offer)
    refuse = partial(screen.say, AnswerChallenge(offer.number, accepts=False))
    label = tr("challenge.decline" if is_received else "button.cancel")
    screen.controls.button(canvas, BAR_BUTTON, label, refuse)
    if is_received:
        accept = partial(screen.say, AnswerChallenge(offer.number, accepts=True))
        screen.controls.button(
            canvas, BAR_BUTTON.moved(-BAR_BUTTON.width - theme.GAP, 0), tr("challenge.accept"), accept
        )
    return True


def _draw_bar(canvas: Canvas, title: str, offer: MatchOffer) -> None:
    """Draw the bar, with the settings of the offered match."""
    canvas.new_layer()
    canvas.panel(BAR, theme.LILAC)
    left = BAR.x + theme.MARGIN
    canvas.text(title, (left, BAR.y + TITLE_DOWN), theme.LABEL, theme.INK, "left", width=WORDS_WIDTH)
    detail = f"{describe(offer.settings)} · {rated_or_not(offer.is_rated)}"
    canvas.text(detail, (left, BAR.y + DETAIL_DOWN), theme.SMALL, theme.INK, "left", width=WORDS_WIDTH)
