"""What a room will play, or what one of its players has proposed."""

from fruitflip_client.ui.screen.picker import draw_game
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.lines import Line, draw_lines
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_client.wording import describe_series
from fruitflip_shared.protocol.client_messages import SINGLE_MATCHES
from fruitflip_shared.protocol.server_messages import RoomState
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import worded

NOTICE_HEIGHT = 90
EMBLEM_DOWN = 160
TERMS_DOWN = 276
TERMS_HEIGHT = 150
SIGN_SIZE = (372, 72)
SIGN_UP = 216


def next_mode(room: RoomState) -> str:
    """Give the mode that is proposed, or else the room's own."""
    return (room.proposal or room).settings.mode


def terms_of(room: RoomState) -> list[Line]:
    """Describe the room's game with its deck and any handicap, or else the proposed game."""
    terms = room.proposal or room
    game, details = (
        describe_series(terms.settings, terms.best_of),
        Line(worded(*room.terms), theme.BODY, theme.CREAM),
    )
    if room.proposal is None:
        return [Line(game, theme.LABEL, theme.CREAM), details]
    return [
        Line(tr("room.proposed", game=game), theme.LABEL, theme.GOLD),
        details,
        Line(worded(*room.notice[1:])),
    ]


def draw_proposal(canvas: Canvas, room: RoomState, sheet: Rect) -> None:
    """Draw the open proposal on a sheet of its own, which has room for buttons at its bottom."""
    draw_sheet(canvas, sheet)
    inner = sheet.grown(-theme.MARGIN)
    draw_lines(
        canvas,
        inner._replace(height=NOTICE_HEIGHT),
        [Line(worded(*room.notice[:1]), theme.FIGURE, theme.CREAM)],
    )
    draw_game(canvas, inner.top_middle(EMBLEM_DOWN), next_mode(room))
    draw_lines(canvas, inner._replace(y=inner.y + TERMS_DOWN, height=TERMS_HEIGHT), terms_of(room))


def draw_series_sign(canvas: Canvas, room: RoomState, area: Rect) -> None:
    """Say how a series stands and who has a match point, over the countdown that is in an area."""
    if room.best_of != SINGLE_MATCHES:
        sign = Rect.around(area.moved(0, -SIGN_UP).centre, *SIGN_SIZE)
        canvas.new_layer()
        canvas.panel(sign, theme.GOLD)
        words = worded(*room.standing) or tr("room.best-of", count=room.best_of)
        draw_lines(canvas, sign.grown(-theme.EDGE), [Line(words, theme.LABEL, theme.INK)])
