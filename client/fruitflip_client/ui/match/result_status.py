"""The sentences under a result: what comes next, and what the server has done with it."""

from fruitflip_client.session.session import Session
from fruitflip_client.ui.state.app_state import AppState
from fruitflip_client.wording import ENDED_BY_HOST, HIGH_PING, signed, tally_of
from fruitflip_shared.game.settings import SOLO, Venue
from fruitflip_shared.protocol.server_messages import RoomState, Saved, SaveStatus
from fruitflip_shared.replay import Replay

UNSAVED = {
    SaveStatus.DELAYED: "This result is not saved yet. The server will keep trying.",
    SaveStatus.LOST: "The server could not save this result.",
}


def next_step(app: AppState, session: Session, replay: Replay) -> str:
    """Say what comes after a match, or give the score to beat."""
    room = session.state.room
    if session.error or session.refusal:
        return "The host has left, so there can be no rematch."
    if not session.state.online or room is None:
        return "The connection was lost. Reconnecting…"
    if room.is_practice:
        return "That was practice. Your real match starts with the next round."
    if replay.outcome.by_host:
        return ENDED_BY_HOST
    if room.in_party:
        return "Back to the standings in a moment…"
    if room.seat is None:
        return "You will see the rematch, if there is one."
    if news := app.training.news(session, replay):
        return news
    if len(room.occupants) == SOLO:
        best = app.results.best(room.settings)
        return "" if best is None else f"Best score: {best}."
    tally = f"Wins so far: {tally_of(room.series, room.seat)}. " if room.series else ""
    rival = replay.players[1 - room.seat].label
    return tally + (_rematch_status(room, room.seat, rival) if room.settings.venue is Venue.NETWORK else "")


def _rematch_status(room: RoomState, seat: int, rival: str) -> str:
    """Say how a rematch stands."""
    me, other = room.occupants[seat], room.occupants[1 - seat]
    if other is None:
        return f"{rival} has left."
    if not other.present:
        return f"{other.player.label} has lost their connection."
    if me is not None and me.ready:
        return f"Waiting for {other.player.label} to accept…"
    return f"{other.player.label} is ready to play again." if other.ready else ""


def save_status(saved: Saved | None, room: RoomState | None, seat: int | None) -> str:
    """Say what the server has done with a result, if it keeps any."""
    if saved is None:
        return ""
    if saved.save_status is not SaveStatus.SAVED:
        return UNSAVED[saved.save_status]
    if seat is None or len(saved.ratings) <= seat:
        return HIGH_PING if room is not None and room.has_high_ping else "Saved on the server."
    rated = saved.ratings[seat]
    provisional = ", and still provisional" if rated.is_provisional else ""
    return f"Saved. Your rating is now {rated.rating} ({signed(rated.change)}){provisional}."
