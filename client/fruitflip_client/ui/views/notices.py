"""The notice under a match: one line on whatever is most urgent for its viewer."""

from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_client.wording import HIGH_PING, handicap_sign
from fruitflip_shared.game.settings import SOLO
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.game.ticks import TICKS_PER_SECOND
from fruitflip_shared.protocol.constants import MAX_DELAY_MS
from fruitflip_shared.protocol.server_messages import RoomState

NOTICE_CENTRE = STAGE.top_middle(640)
NOTICE_HEIGHT = 28
PRACTICE = "This is practice. Your real match starts with the next round."


def notice_for(scene: Scene, room: RoomState | None) -> str:
    """Give the most urgent notice for this viewer, or nothing."""
    seat, latest = scene.started.seat, scene.latest
    if latest.phase is Phase.COUNTDOWN and not latest.played and (options := _options_notice(scene)):
        return options
    if seat is None:
        return _spectator_notice(scene)
    if len(latest.seats) == SOLO:
        return ""
    if room is not None and room.has_stand_in:
        still_open = f"Room {room.code} is still open. When someone comes, your real match starts."
        return PRACTICE if room.in_party else still_open
    return _duel_notice(scene, room, seat)


def _duel_notice(scene: Scene, room: RoomState | None, seat: int) -> str:
    """Give the most urgent notice for a player who has a real opponent."""
    latest, rival = scene.latest, scene.started.players[1 - seat].label
    if latest.decided not in (None, seat):
        return f"{rival} has won. Finish your board, or press R to concede."
    is_networked = scene.started.settings.limits_pauses
    if room and is_networked and (notice := _offer_notice(room, rival) or _opening_notice(scene, room)):
        return notice
    if latest.seats[seat].scorecard.cleared_at is None:
        return _ping_notice(scene)
    if latest.decided is None:
        return f"Cleared! {rival} could still beat your score."
    return f"You have won! {rival} may still finish."


def _spectator_notice(scene: Scene) -> str:
    """Say who has won, or why the boards of a race lag behind."""
    if scene.latest.decided is not None:
        return f"{scene.started.players[scene.latest.decided].label} has won."
    is_race = len(scene.latest.boards) > SOLO
    return "You are watching. Both boards go at the slower player's pace." if is_race else "You are watching."


def can_call_off(scene: Scene, room: RoomState | None) -> bool:
    """Tell whether leaving costs nothing yet. At a party it always does."""
    return room is not None and not room.in_party and not scene.prediction.played


def _opening_notice(scene: Scene, room: RoomState) -> str:
    """Before a rated match, give both pings, and the way out. Or say that a ping is too high."""
    if room.has_high_ping and not scene.prediction.played:
        return HIGH_PING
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
