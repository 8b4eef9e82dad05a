"""The notice in a room: whom it waits for, what is most urgent during a match, and what comes after."""

from enum import Enum, auto

from fruitflip_shared.conclusions.situation import Situation
from fruitflip_shared.conclusions.terms import handicap_sentences
from fruitflip_shared.conclusions.viewer import Viewer
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import DUEL, SOLO, Settings, Venue
from fruitflip_shared.protocol.client_messages import SINGLE_MATCHES
from fruitflip_shared.protocol.constants import MAX_DELAY_MS
from fruitflip_shared.protocol.server_messages import RoomState
from fruitflip_shared.ratings import MAX_RATED_PING_MS
from fruitflip_shared.text.sentence import Sentence, sentence

Notice = list[Sentence]


class RoundStop(Enum):
    """Why a party has stopped a match before its end."""

    HOST = auto()  # The host ended the round.
    DEADLINE = auto()  # The round reached its deadline.


def waiting_notice(room: RoomState) -> Sentence:
    """Say what a viewer who has no match to look at is waiting for."""
    if room.seat is None:
        return sentence("waiting.for-match")
    other = next((other for seat, other in enumerate(room.occupants) if other and seat != room.seat), None)
    if other is None:
        return sentence("waiting.for-anyone")
    if not other.present:
        return sentence("waiting.for-return", name=other.player.label)
    if room.is_ready or room.in_party:
        return sentence("waiting.for-player", name=other.player.label)
    return (
        sentence("waiting.other-is-ready", name=other.player.label)
        if other.ready
        else sentence("waiting.for-both")
    )


def live_notice(room: RoomState, viewer: Viewer, situation: Situation) -> Notice:
    """Give the most urgent notice about a live match. It may be empty."""
    settings, seat = viewer.settings, viewer.seat
    gentle = [sentence("notice.gentle")] if settings.gentle else []
    if not situation.has_begun and (options := [*gentle, *handicap_sentences(viewer, settings)]):
        return options
    if seat is None:
        return [_for_spectator(viewer, situation)]
    if room.has_stand_in:
        return [sentence("notice.practice") if room.in_party else sentence("notice.stand-in", code=room.code)]
    if settings.players == SOLO:
        return []
    if situation.decided is not None:
        return [_race_decided(room, viewer, seat, situation.decided)]
    between_screens = _restart_offer(room, seat) or _opening(room, viewer, situation, seat)
    return (settings.venue is Venue.NETWORK and between_screens) or _progress(viewer, situation, seat)


def _race_decided(room: RoomState, viewer: Viewer, seat: int, winner: int) -> Sentence:
    """Tell the loser of a race what they can do, and its winner what is waited for."""
    name = viewer.players[1 - seat].label
    if seat != winner:
        return sentence("notice.race-lost", name=name)
    return sentence("next.waiting" if room.is_ready else "notice.race-won", name=name)


def _for_spectator(viewer: Viewer, situation: Situation) -> Sentence:
    """Say who has won, or why the boards of a race lag behind."""
    if situation.decided is not None:
        return sentence("notice.has-won", name=viewer.players[situation.decided].label)
    is_race = MODES[viewer.settings.mode].has_private_boards and viewer.settings.players == DUEL
    return sentence("notice.watching-race" if is_race else "notice.watching")


def _restart_offer(room: RoomState, seat: int) -> Notice:
    """Say who has offered a restart. The server's bot is always ready, so it is left out."""
    own, other = room.occupants[seat], room.occupants[1 - seat]
    if own is None or other is None:
        return []
    if own.ready:
        return [sentence("notice.restart-offered", name=other.player.label)]
    is_offering = other.ready and not other.player.is_bot
    return [sentence("notice.restart-asked", name=other.player.label)] if is_offering else []


def _opening(room: RoomState, viewer: Viewer, situation: Situation, seat: int) -> Notice:
    """Before play between two people, say whether it is rated."""
    if situation.has_begun or viewer.players[1 - seat].is_bot:
        return []
    if not room.is_rated:
        return _high_ping(room) or [sentence("notice.not-rated")]
    return [sentence("notice.rated"), sentence("notice.free-to-leave")]


def _high_ping(room: RoomState) -> Notice:
    """Say so if a ping has kept the match from being rated."""
    return [sentence("notice.high-ping", limit=MAX_RATED_PING_MS)] if room.has_high_ping else []


def _progress(viewer: Viewer, situation: Situation, seat: int) -> Notice:
    """Tell a player who has cleared their board how the race stands, or else warn of a slow connection."""
    if seat in situation.cleared:
        return [sentence("notice.race-cleared", name=viewer.players[1 - seat].label)]
    slow = situation.slow_seat
    return [] if slow is None else [viewer.about(slow, "notice.slow", limit=MAX_DELAY_MS)]


def next_step(room: RoomState, viewer: Viewer, stop: RoundStop | None) -> Notice:
    """Say what comes after a finished match."""
    if room.is_practice:
        return [sentence("next.practice")]
    check = [sentence("next.check")] if room.leads_to_check else []
    if stop is not None:
        return [sentence("next.ended-by-host" if stop is RoundStop.HOST else "next.round-over"), *check]
    if check:
        return check
    if room.in_party:
        return [sentence("next.standings")]
    if viewer.seat is None:
        return [sentence("next.spectator")]
    if viewer.settings.players == SOLO:
        return []
    changes = _next_handicaps(viewer, room.settings)
    return [*_high_ping(room), *changes, *_rematch_status(room, viewer, viewer.seat)]


def _next_handicaps(viewer: Viewer, coming: Settings) -> Notice:
    """Say how the handicaps of the next match differ, if they do."""
    if coming.handicaps == viewer.settings.handicaps:
        return []
    handicaps = list(handicap_sentences(viewer, coming))
    return [sentence("next.new-handicap"), *handicaps] if handicaps else [sentence("next.no-handicap")]


def _rematch_status(room: RoomState, viewer: Viewer, seat: int) -> Notice:
    """Say what an opponent at another screen has done about a rematch."""
    other = room.occupants[1 - seat]
    if viewer.settings.venue is not Venue.NETWORK:
        return []
    if other is None:
        is_cut_short = (
            room.best_of != SINGLE_MATCHES and room.series is not None and room.series.winner is None
        )
        ended = [sentence("next.series-left")] if is_cut_short else []
        return [sentence("next.left", name=viewer.players[1 - seat].label), *ended]
    if not other.present:
        return [sentence("next.away", name=other.player.label)]
    if room.is_ready:
        return [sentence("next.waiting", name=other.player.label)]
    if other.player != viewer.players[1 - seat]:
        return [sentence("next.newcomer", name=other.player.label)]
    return [sentence("next.ready", name=other.player.label)] if other.ready else []
