"""What a seated player can do in their room now."""

from collections.abc import Iterator

from fruitflip_shared.conclusions.situation import Situation
from fruitflip_shared.game.settings import DUEL, SOLO, Settings, Venue
from fruitflip_shared.protocol.conclusions import RoomAction
from fruitflip_shared.protocol.server_messages import RoomState


def waiting_actions(room: RoomState) -> tuple[RoomAction, ...]:
    """List what a viewer can do while there is no match to look at."""
    return (RoomAction.STAND_IN,) if room.seat is not None and None in room.occupants else ()


def live_actions(room: RoomState, seat: int, situation: Situation) -> Iterator[RoomAction]:
    """List what a player can do during a match."""
    own = room.occupants[seat]
    if situation.decided not in (None, seat):
        yield RoomAction.GIVE_UP
    elif not room.in_party:
        yield RoomAction.WITHDRAW_RESTART if own is not None and own.ready else RoomAction.RESTART
    yield from _talking(room)


def actions_after(room: RoomState, played: Settings) -> Iterator[RoomAction]:
    """List what a player can do after a match that was played with some settings."""
    if room.is_practice:
        yield RoomAction.PRACTISE_AGAIN
    elif not (room.in_party or room.practice_link):
        yield from _rematches(room, played)
    yield from _talking(room)


def _rematches(room: RoomState, played: Settings) -> Iterator[RoomAction]:
    """List the ways to ask for another match. Automatic handicaps renew themselves, so need no asking."""
    if None in room.occupants:
        yield RoomAction.WAIT_FOR_ANOTHER
        return
    yield RoomAction.PLAY_AGAIN if played.players == SOLO else RoomAction.REMATCH
    if room.evened is not None and not played.auto_handicap:
        yield RoomAction.EVEN_UP
    elif played.has_handicap:
        yield RoomAction.NO_HANDICAP


def _talking(room: RoomState) -> list[RoomAction]:
    """Offer the preset phrases, if there is a person at another screen to read them."""
    people = sum(each is not None and not each.player.is_bot for each in room.occupants)
    return [RoomAction.SAY] if people == DUEL and room.settings.venue is not Venue.TOGETHER else []


def leaving_forfeits(room: RoomState, situation: Situation) -> bool:
    """Tell whether leaving a live match would lose it. Outside a party, leaving is free until play begins."""
    is_contested = room.settings.players == DUEL and not room.has_stand_in and situation.decided is None
    return is_contested and (situation.has_begun or room.in_party)
