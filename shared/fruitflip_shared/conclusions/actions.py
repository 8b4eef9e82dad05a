"""What a seated player can do in their room now."""

from collections.abc import Iterator
from typing import NamedTuple

from fruitflip_shared.conclusions.situation import Situation
from fruitflip_shared.conclusions.viewer import Viewer
from fruitflip_shared.game.settings import DUEL, SOLO, Venue
from fruitflip_shared.protocol.client_messages import SINGLE_MATCHES
from fruitflip_shared.protocol.conclusions import RoomAction
from fruitflip_shared.protocol.server_messages import Proposal, RoomState, Series
from fruitflip_shared.text.sentence import Sentence, sentence

# At most one of these is possible at a time, and a screen highlights it.
MAIN_ACTIONS = (
    RoomAction.ACCEPT,
    RoomAction.READY,
    RoomAction.REMATCH,
    RoomAction.NEXT_MATCH,
    RoomAction.NEW_SERIES,
    RoomAction.PLAY_AGAIN,
    RoomAction.PRACTISE_AGAIN,
    RoomAction.WAIT_FOR_ANOTHER,
)


class Abilities(NamedTuple):
    """What a seated player's client and their opponent's client allow."""

    says_ready: bool
    """Whether the client has the feature `ready`. Without it, every later match is called a rematch."""
    may_propose: bool
    """Whether other terms could be agreed on."""


def main_action(room: RoomState, actions: tuple[RoomAction, ...]) -> RoomAction | None:
    """Choose the action to highlight. A player who has asked for a match has only to wait for the other."""
    if room.is_ready and None not in room.occupants:
        return None
    return next((action for action in actions if action in MAIN_ACTIONS), None)


def waiting_actions(room: RoomState, can: Abilities) -> Iterator[RoomAction]:
    """List what a player can do while there is no match to look at."""
    if None in room.occupants:
        yield RoomAction.STAND_IN
    elif room.proposal is not None:
        yield from _answers(room, room.proposal)
    elif can.says_ready and not room.in_party:
        yield RoomAction.NOT_READY if room.is_ready else RoomAction.READY
    yield from _between_matches(room, can)


def live_actions(room: RoomState, situation: Situation, can: Abilities) -> Iterator[RoomAction]:
    """List what a player can do during a match. The winner of a race can already ask for the next."""
    if situation.decided not in (None, room.seat):
        yield RoomAction.GIVE_UP
    elif room.in_party:
        pass
    elif situation.decided is not None:
        yield _another_match(room, can)
    else:
        yield RoomAction.WITHDRAW_RESTART if room.is_ready else RoomAction.RESTART
    yield from _talking(room)


def actions_after(room: RoomState, played: Viewer, can: Abilities) -> Iterator[RoomAction]:
    """List what a player can do after a match."""
    if room.is_practice:
        yield RoomAction.PRACTISE_AGAIN
    elif room.proposal is not None:
        yield from _answers(room, room.proposal)
    elif not (room.in_party or room.practice_link):
        yield from _rematches(room, played, can)
    yield from _between_matches(room, can)


def _answers(room: RoomState, proposal: Proposal) -> list[RoomAction]:
    """List what can be done about an open proposal."""
    return [RoomAction.WITHDRAW] if proposal.seat == room.seat else [RoomAction.ACCEPT, RoomAction.DECLINE]


def _between_matches(room: RoomState, can: Abilities) -> list[RoomAction]:
    """List what does not depend on whether a result is shown."""
    return [*[RoomAction.PROPOSE] * can.may_propose, *_talking(room)]


def _rematches(room: RoomState, played: Viewer, can: Abilities) -> Iterator[RoomAction]:
    """List the ways to ask for another match. Automatic handicaps renew themselves, so need no asking."""
    if None in room.occupants:
        yield RoomAction.WAIT_FOR_ANOTHER
        return
    has_newcomer = tuple(each.player for each in room.occupants if each) != played.players
    yield (
        RoomAction.READY
        if has_newcomer and can.says_ready and not room.is_ready
        else _another_match(room, can)
    )
    if room.evened is not None and not room.settings.auto_handicap:
        yield RoomAction.EVEN_UP
    elif room.settings.has_handicap and not (has_newcomer or room.has_stand_in):
        yield RoomAction.NO_HANDICAP


def _another_match(room: RoomState, can: Abilities) -> RoomAction:
    """Name the request for another match, or its withdrawal if it has been made."""
    if room.settings.players == SOLO:
        return RoomAction.PLAY_AGAIN
    if can.says_ready and room.is_ready:
        return RoomAction.NOT_READY
    if not can.says_ready or room.best_of == SINGLE_MATCHES or room.has_stand_in:
        return RoomAction.REMATCH
    is_decided = room.series is not None and room.series.winner is not None
    return RoomAction.NEW_SERIES if is_decided else RoomAction.NEXT_MATCH


def _talking(room: RoomState) -> list[RoomAction]:
    """Offer the preset phrases, if there is a person at another screen to read them."""
    people = sum(each is not None and not each.player.is_bot for each in room.occupants)
    return [RoomAction.SAY] if people == DUEL and room.settings.venue is not Venue.TOGETHER else []


def leaving_forfeits(room: RoomState, situation: Situation) -> bool:
    """Tell whether leaving a live match would lose it. Outside a party, leaving is free until play begins."""
    is_contested = room.settings.players == DUEL and not room.has_stand_in and situation.decided is None
    return is_contested and (situation.has_begun or room.in_party)


def leave_warning(series: Series) -> Sentence | None:
    """Warn a player that leaving would cut their series short, if it would."""
    is_under_way = series.best_of != SINGLE_MATCHES and series.winner is None and any(series.wins)
    return sentence("room.leave-ends-series") if is_under_way else None
