"""Banners over a match: the countdown, pauses, lost connections, and the notice under the playing area."""

from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.game.pauses import MAX_PAUSE_TICKS
from fruitflip_shared.game.snapshot import Phase, WaitCause
from fruitflip_shared.game.ticks import TICKS_PER_SECOND, whole_seconds
from fruitflip_shared.text.catalogue import tr

COUNTDOWN_SIZE = 190
COUNTDOWN_RING = 170
COUNTDOWN_LINE = 8
BANNER_HEIGHT = 190
BANNER_PADDING = 60
BANNER_OPACITY = 0.9
WORD_DOWN = 76
DETAIL_DOWN = 152
NOTICE_CENTRE = STAGE.top_middle(640)
NOTICE_HEIGHT = 28


def draw_notice(canvas: Canvas, notice: str) -> None:
    """Draw a notice under the playing area."""
    if notice:
        width = canvas.width_of(notice, theme.SMALL_BOLD) + 2 * theme.MARGIN
        canvas.panel(Rect.around(NOTICE_CENTRE, width, NOTICE_HEIGHT), theme.CREAM, NOTICE_HEIGHT)
        canvas.text(notice, NOTICE_CENTRE, theme.SMALL_BOLD, theme.INK)


def draw_interruption(canvas: Canvas, scene: Scene, online: bool) -> None:
    """Draw the countdown, or say why play has stopped, if it has."""
    latest = scene.latest
    if not online:
        draw_banner(canvas, tr("banner.reconnecting"), tr("banner.connection-lost"), theme.LOGO)
    elif latest.phase is Phase.COUNTDOWN:
        _draw_countdown(canvas, scene)
    elif latest.phase is Phase.PAUSED:
        draw_banner(canvas, tr("banner.pause"), _pause_detail(scene), theme.HUGE)
    elif latest.wait_cause is WaitCause.PICTURES:
        draw_banner(canvas, tr("banner.loading"), tr("banner.pictures"), theme.LOGO)
    elif (seat := latest.waits_for) is not None:
        seconds = scene.seconds_left(latest.seats[seat].absence_left or 0)
        draw_banner(
            canvas, str(seconds), tr("banner.absent", name=scene.started.players[seat].label), theme.HUGE
        )


def _pause_detail(scene: Scene) -> str:
    """Say who holds the pause, and how long it can last. No figure counts down, since nothing may move."""
    started, pauser = scene.started, scene.latest.pauser
    if pauser is None:
        return tr("banner.host-paused")
    is_own = pauser == started.seat
    who = tr("banner.paused.you") if is_own else tr("banner.paused", name=started.players[pauser].label)
    if started.settings.limits_pauses:
        return f"{who} {tr('banner.pause-limit', count=whole_seconds(MAX_PAUSE_TICKS))}"
    return tr("banner.how-to-resume") if is_own else who


def _draw_countdown(canvas: Canvas, scene: Scene) -> None:
    """Draw 3, 2 or 1, in a ring that runs down with each second."""
    left = scene.ticks_left(scene.latest.wait)
    canvas.new_layer()
    canvas.mark(STAGE.centre, COUNTDOWN_SIZE, theme.SHADOW, opacity=BANNER_OPACITY)
    share = ((left - 1) % TICKS_PER_SECOND + 1) / TICKS_PER_SECOND
    canvas.ring(STAGE.centre, COUNTDOWN_RING, COUNTDOWN_LINE, theme.GOLD, share)
    canvas.text(str(scene.seconds_left(scene.latest.wait)), STAGE.centre, theme.HUGE)


def draw_banner(canvas: Canvas, word: str, detail: str, style: theme.TextStyle) -> None:
    """Draw a large word over a sentence."""
    width = max(canvas.width_of(word, style), canvas.width_of(detail, theme.BODY)) + 2 * BANNER_PADDING
    banner = Rect.around(STAGE.centre, width, BANNER_HEIGHT)
    canvas.new_layer()
    canvas.panel(banner, theme.SHADOW, theme.MARGIN, opacity=BANNER_OPACITY)
    canvas.text(word, banner.top_middle(WORD_DOWN), style)
    canvas.text(detail, banner.top_middle(DETAIL_DOWN))
