"""Banners over a match: the countdown, pauses and lost connections, and the notice under it."""

from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.geometry import Rect
from fruitflip_client.ui.theme import STAGE
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.wording import handicap_sign
from fruitflip_shared.game.settings import SOLO
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.game.ticks import TICKS_PER_SECOND, whole_seconds
from fruitflip_shared.protocol.constants import MAX_DELAY_MS
from fruitflip_shared.protocol.listings import PartyState
from fruitflip_shared.protocol.party_commands import PartySwitch
from fruitflip_shared.protocol.server_messages import RoomState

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
PRACTICE = "This is practice. Your real match starts with the next round."


def _whole_seconds(scene: Scene, ticks: int) -> int:
    """Give the seconds that are left of a wait, as a countdown shows them."""
    return whole_seconds(scene.ticks_left(ticks))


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
    elif latest.phase is Phase.COUNT:
        _draw_countdown(canvas, scene)
    elif latest.phase is Phase.PAUSED:
        _draw_banner(canvas, "PAUSE", _pause_detail(scene), theme.HUGE)
    elif is_loading:
        _draw_banner(canvas, "Loading…", "The host's pictures are on their way.", theme.LOGO)
    elif latest.phase is Phase.WAITING:
        absent = ((view.absence_left, seat) for seat, view in enumerate(latest.seats) if view.absence_left)
        ticks, seat = max(absent, default=(0, 0))
        detail = f"{scene.started.players[seat].label} has lost their connection. The match waits for them."
        _draw_banner(canvas, str(_whole_seconds(scene, ticks)), detail, theme.HUGE)


def draw_verdict(canvas: Canvas, verdict: str, detail: str) -> None:
    """Say how a match ended, where there is no result sheet."""
    _draw_banner(canvas, verdict, detail, theme.TITLE)


def _pause_detail(scene: Scene) -> str:
    """Say who holds the pause, and for how much longer they may."""
    pauser = scene.latest.pauser
    if pauser is None or not scene.started.settings.limits_pauses:
        return (
            "The player paused."
            if scene.started.seat is None
            else "Let go of P, or click Resume, to play on."
        )
    who = "You" if pauser == scene.started.seat else scene.started.players[pauser].label
    return f"{who} paused. {_whole_seconds(scene, scene.latest.wait)} s at most."


def _draw_countdown(canvas: Canvas, scene: Scene) -> None:
    """Draw 3, 2 or 1, in a ring that runs down with each second."""
    left = scene.ticks_left(scene.latest.wait)
    canvas.new_layer()
    canvas.mark(STAGE.centre, COUNTDOWN_SIZE, theme.SHADOW, opacity=BANNER_OPACITY)
    share = ((left - 1) % TICKS_PER_SECOND + 1) / TICKS_PER_SECOND
    canvas.ring(STAGE.centre, COUNTDOWN_RING, COUNTDOWN_LINE, theme.GOLD, share)
    canvas.text(str(_whole_seconds(scene, scene.latest.wait)), STAGE.centre, theme.HUGE)


def _draw_banner(canvas: Canvas, word: str, detail: str, style: theme.TextStyle) -> None:
    """Draw a large word over a sentence."""
    width = max(canvas.width_of(word, style), canvas.width_of(detail, theme.BODY)) + 2 * BANNER_PADDING
    banner = Rect.around(STAGE.centre, width, BANNER_HEIGHT)
    canvas.new_layer()
    canvas.panel(banner, theme.SHADOW, theme.MARGIN, opacity=BANNER_OPACITY)
    canvas.text(word, banner.top_middle(WORD_DOWN), style)
    canvas.text(detail, banner.top_middle(DETAIL_DOWN))


def notice_for(scene: Scene, room: RoomState | None) -> str:
    """Give the most urgent notice for this viewer, or nothing."""
    started, latest = scene.started, scene.latest
    if latest.phase is Phase.COUNT and not latest.played and (options := _options_notice(scene)):
        return options
    if started.seat is None:
        return _spectator_notice(scene)
    if len(latest.seats) == SOLO:
        return ""
    if room is not None and room.has_stand_in:
        return (
            PRACTICE
            if room.in_party
            else f"Room {room.code} is still open. When someone comes, your real match starts."
        )
    rival = started.players[1 - started.seat]
    if latest.decided is not None and latest.decided != started.seat:
        return f"{rival.label} has won. Finish your board, or press R to concede."
    offer = (
        (_offer_notice(room, rival.label) or _opening_notice(scene, room))
        if room is not None and started.settings.limits_pauses
        else ""
    )
    if offer:
        return offer
    if latest.seats[started.seat].standing.cleared_at is not None:
        return (
            f"You have won! {rival.label} may still finish."
            if latest.decided is not None
            else (f"Cleared! {rival.label} could still beat your score.")
        )
    return _ping_notice(scene)


def _spectator_notice(scene: Scene) -> str:
    """Say who has won, or why the boards of a race lag behind."""
    if scene.latest.decided is not None:
        return f"{scene.started.players[scene.latest.decided].label} has won."
    is_race = len(scene.latest.boards) > SOLO
    return "You are watching. Both boards go at the slower player's pace." if is_race else "You are watching."


def can_call_off(scene: Scene, room: RoomState | None) -> bool:
    """Tell whether leaving costs nothing yet. On a 0.1.0 server, and at a party, it always does."""
    return (
        room is not None and room.is_rated is not None and not room.in_party and not scene.prediction.played
    )


def _opening_notice(scene: Scene, room: RoomState) -> str:
    """Before a rated match, give both pings, and the way out."""
    if not room.is_rated or room.seat is None or scene.prediction.played:
        return ""
    own, other = (scene.latest.seats[seat].ping_ms for seat in (room.seat, 1 - room.seat))
    way_out = " Esc leaves at no cost until play starts." if can_call_off(scene, room) else ""
    is_measured = scene.latest.tick >= TICKS_PER_SECOND  # By then each has sent a heartbeat.
    pings = f"Your ping is {own} ms, and theirs {other} ms." if is_measured else "Measuring both pings…"
    return f"A rated match. {pings}{way_out}"


def _options_notice(scene: Scene) -> str:
    """Say what gentle play and the handicaps will do, before the match starts."""
    settings, names = scene.started.settings, [player.label for player in scene.started.players]
    sentences = ["Gentle play."] if settings.gentle else []
    for name, handicap in zip(names, settings.handicaps, strict=False):
        if sign := handicap_sign(handicap, settings):
            sentences.append(f"{name} has a handicap of {sign}.")
    if settings.rest_ticks and scene.latest.fruits:
        sentences.append(
            f"{names[settings.handicaps.index(min(settings.handicaps))]} rests after each fruit."
        )
    return " ".join(sentences)


def _offer_notice(room: RoomState, rival: str) -> str:
    """Say who has offered a restart. The server's bot always has, so it is left out."""
    if room.seat is None or len(room.occupants) == SOLO:
        return ""
    me, other = room.occupants[room.seat], room.occupants[1 - room.seat]
    if me is not None and me.ready:
        return f"You offered a restart. It happens when {rival} presses R too. R again withdraws it."
    if other is not None and other.ready and not other.player.is_bot:
        return f"{rival} offers a restart. Press R to accept."
    return ""


def _ping_notice(scene: Scene) -> str:
    """Warn of a ping that is too high for lag compensation."""
    ping_ms, seat = max((view.ping_ms, seat) for seat, view in enumerate(scene.latest.seats))
    if ping_ms <= MAX_DELAY_MS:
        return ""
    whose = "Your" if seat == scene.started.seat else f"{scene.started.players[seat].label}'s"
    return f"{whose} ping is over {MAX_DELAY_MS} ms, which is more than can be evened out."


def draw_notice(canvas: Canvas, notice: str) -> None:
    """Draw a notice under the playing area."""
    if notice:
        width = canvas.width_of(notice, theme.SMALL_BOLD) + 2 * theme.MARGIN
        canvas.panel(Rect.around(NOTICE_CENTRE, width, NOTICE_HEIGHT), theme.CREAM, NOTICE_HEIGHT)
        canvas.text(notice, NOTICE_CENTRE, theme.SMALL_BOLD, theme.INK)
