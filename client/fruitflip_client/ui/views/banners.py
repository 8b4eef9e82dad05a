"""Banners over a match: the countdown, pauses, lost connections, and the notice under the playing area."""

from fruitflip_client.ui.views.countdown import draw_countdown
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.fitting import shrink
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.game.pauses import MAX_PAUSE_TICKS
from fruitflip_shared.game.snapshot import Phase, WaitCause
from fruitflip_shared.game.ticks import whole_seconds
from fruitflip_shared.text.catalogue import tr

BANNER_PADDING = 60
LEAST_PADDING = 14  # Beside the field there is no room for more.
WORD_DOWN = 76
DETAIL_DOWN = 152
BOTTOM_PADDING = 12
NOTICE_CENTRE = STAGE.top_middle(643)
NOTICE_HEIGHT = 24


def draw_notice(canvas: Canvas, notice: str) -> None:
    """Draw a notice under the playing area."""
    if notice:
        width = min(canvas.width_of(notice, theme.SMALL_BOLD), theme.LINE_WIDTH) + 2 * theme.MARGIN
        canvas.panel(Rect.around(NOTICE_CENTRE, width, NOTICE_HEIGHT), theme.CREAM, NOTICE_HEIGHT)
        canvas.text(notice, NOTICE_CENTRE, theme.SMALL_BOLD, theme.INK, width=theme.LINE_WIDTH)


def draw_interruption(
    canvas: Canvas,
    scene: Scene,
    area: Rect,
    reduced_motion: bool,
    online: bool = True,
    how_to_resume: str = "",
) -> None:
    """In the middle of an area, draw the countdown, or say why play has stopped, if it has."""
    latest = scene.latest
    if not online:
        draw_banner(canvas, tr("banner.reconnecting"), tr("banner.connection-lost"), theme.LOGO, area)
    elif latest.phase is Phase.COUNTDOWN:
        draw_countdown(canvas, scene, area, reduced_motion)
    elif latest.phase is Phase.PAUSED:
        draw_banner(canvas, tr("banner.pause"), _pause_detail(scene, how_to_resume), theme.HUGE, area)
    elif latest.wait_cause is WaitCause.PICTURES:
        draw_banner(canvas, tr("banner.loading"), tr("banner.pictures"), theme.LOGO, area)
    elif (seat := latest.waits_for) is not None:
        seconds = scene.seconds_left(latest.seats[seat].absence_left or 0)
        detail = tr("banner.absent", name=scene.started.players[seat].label)
        draw_banner(canvas, str(seconds), detail, theme.HUGE, area)


def _pause_detail(scene: Scene, how_to_resume: str) -> str:
    """Say who holds the pause, and how long it can last. No figure counts down, since nothing may move."""
    started, pauser = scene.started, scene.latest.pauser
    if pauser is None:
        return tr("banner.host-paused")
    is_own = pauser == started.seat
    who = tr("banner.paused.you") if is_own else tr("banner.paused", name=started.players[pauser].label)
    limit = tr("banner.pause-limit", count=whole_seconds(MAX_PAUSE_TICKS))
    sentences = (who, limit if started.settings.limits_pauses else "", how_to_resume if is_own else "")
    return " ".join(filter(None, sentences))


def draw_banner(canvas: Canvas, word: str, detail: str, largest: theme.TextStyle, area: Rect = STAGE) -> None:
    """Draw a large word over a sentence, in the middle of an area and no wider than it."""
    room = area.width - 2 * LEAST_PADDING
    style = shrink(word, largest, room, canvas.width_of)
    wanted = max(canvas.width_of(word, style), canvas.width_of(detail, theme.BODY)) + 2 * BANNER_PADDING
    height = DETAIL_DOWN + canvas.height_of(detail, room) + BOTTOM_PADDING
    banner = Rect.around(area.centre, min(wanted, area.width), height)
    canvas.new_layer()
    draw_sheet(canvas, banner)
    canvas.text(word, banner.top_middle(WORD_DOWN), style, width=room)
    canvas.paragraph(detail, banner.top_middle(DETAIL_DOWN), room)
