"""Banners over a match: the countdown, pauses and lost connections."""

from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.game.pauses import MAX_PAUSE_TICKS
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.game.ticks import TICKS_PER_SECOND, whole_seconds
from fruitflip_shared.protocol.listings import PartyState
from fruitflip_shared.protocol.party_commands import PartySwitch

COUNTDOWN_SIZE = 190
COUNTDOWN_RING = 170
COUNTDOWN_LINE = 8
BANNER_HEIGHT = 190
BANNER_PADDING = 60
BANNER_OPACITY = 0.9
WORD_DOWN = 76
DETAIL_DOWN = 152


def draw_interruption(
    canvas: Canvas, scene: Scene, online: bool, party: PartyState | None = None, is_loading: bool = False
) -> None:
    """Draw the countdown, or say why play has stopped, if it has."""
    latest = scene.latest
    if not online:
        _draw_banner(
            canvas, "Reconnecting…", "Your connection was lost. The match waits for you.", theme.LOGO
        )
    elif party is not None and PartySwitch.PAUSED in party.switches:
        _draw_banner(canvas, "PAUSE", "The host has paused every match.", theme.HUGE)
    elif latest.phase is Phase.COUNTDOWN:
        _draw_countdown(canvas, scene)
    elif latest.phase is Phase.PAUSED:
        _draw_banner(canvas, "PAUSE", _pause_detail(scene), theme.HUGE)
    elif is_loading:
        _draw_banner(canvas, "Loading…", "The host's pictures are on their way.", theme.LOGO)
    elif latest.phase is Phase.WAITING:
        absent = ((view.absence_left, seat) for seat, view in enumerate(latest.seats) if view.absence_left)
        ticks, seat = max(absent, default=(0, 0))
        detail = f"{scene.started.players[seat].label} has lost their connection. The match waits for them."
        _draw_banner(canvas, str(scene.seconds_left(ticks)), detail, theme.HUGE)


def draw_verdict(canvas: Canvas, verdict: str, detail: str) -> None:
    """Say how a match ended, where there is no result sheet."""
    _draw_banner(canvas, verdict, detail, theme.TITLE)


def _pause_detail(scene: Scene) -> str:
    """Say who holds the pause, and how long it can last. No figure counts down, since nothing may move."""
    pauser = scene.latest.pauser
    if pauser is None or not scene.started.settings.limits_pauses:
        return (
            "The player paused."
            if scene.started.seat is None
            else "Let go of P, or click Resume, to play on."
        )
    who = "You" if pauser == scene.started.seat else scene.started.players[pauser].label
    return f"{who} paused, for {whole_seconds(MAX_PAUSE_TICKS)} s at most."


def _draw_countdown(canvas: Canvas, scene: Scene) -> None:
    """Draw 3, 2 or 1, in a ring that runs down with each second."""
    left = scene.ticks_left(scene.latest.wait)
    canvas.new_layer()
    canvas.mark(STAGE.centre, COUNTDOWN_SIZE, theme.SHADOW, opacity=BANNER_OPACITY)
    share = ((left - 1) % TICKS_PER_SECOND + 1) / TICKS_PER_SECOND
    canvas.ring(STAGE.centre, COUNTDOWN_RING, COUNTDOWN_LINE, theme.GOLD, share)
    canvas.text(str(scene.seconds_left(scene.latest.wait)), STAGE.centre, theme.HUGE)


def _draw_banner(canvas: Canvas, word: str, detail: str, style: theme.TextStyle) -> None:
    """Draw a large word over a sentence."""
    width = max(canvas.width_of(word, style), canvas.width_of(detail, theme.BODY)) + 2 * BANNER_PADDING
    banner = Rect.around(STAGE.centre, width, BANNER_HEIGHT)
    canvas.new_layer()
    canvas.panel(banner, theme.SHADOW, theme.MARGIN, opacity=BANNER_OPACITY)
    canvas.text(word, banner.top_middle(WORD_DOWN), style)
    canvas.text(detail, banner.top_middle(DETAIL_DOWN))
