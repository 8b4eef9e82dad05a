"""The buttons for the actions that the server offers in a room."""

from functools import partial
from typing import NamedTuple

from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.state.navigation import Question
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_shared.protocol.client_messages import Browse, TakeAction
from fruitflip_shared.protocol.conclusions import RoomAction
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import worded

# These need more to be said, so each has its own menu or sheet.
WITH_ARGUMENTS = (RoomAction.PROPOSE, RoomAction.SAY, RoomAction.STAND_IN)
PLAIN_ACTIONS = frozenset(RoomAction) - frozenset(WITH_ARGUMENTS)
# These stand beside the main button, since a player who needs them must not have to look for them.
ANSWERS = (RoomAction.DECLINE, RoomAction.WITHDRAW, RoomAction.NOT_READY)


class Offered(NamedTuple):
    """A room's actions, by where their buttons go. Each part has the buttons' labels and actions."""

    main: dict[str, Action]
    """The action that the server highlights, if there is one."""
    beside: dict[str, Action]
    """The ways to refuse a proposal, or to take something back."""
    others: dict[str, Action]
    """The rest, for a menu."""


def offered_actions(screen: Screen) -> Offered:
    """Sort the actions that the server offers now. There are none while the connection is down."""
    state, offered = screen.session.state, Offered({}, {}, {})
    if (room := state.room) is None or not state.online:
        return offered
    for action in (action for action in room.actions if action in PLAIN_ACTIONS):
        part = (
            offered.beside
            if action in ANSWERS
            else offered.main
            if action == room.main_action
            else offered.others
        )
        part[tr(f"action.{action}")] = partial(screen.say, TakeAction(action, room.stage))
    return offered


def change_of_game(screen: Screen) -> dict[str, Action]:
    """Offer to change the game, if the server does."""
    state = screen.session.state
    may_propose = state.online and state.room is not None and RoomAction.PROPOSE in state.room.actions
    return {tr("room.change"): screen.app.terms.begin_draft} if may_propose else {}


def way_to_lobby(screen: Screen) -> dict[str, Action]:
    """Offer to leave for the lobby, if the server has one."""
    has_lobby = screen.session.state.online and not screen.app.connection.is_private
    return (
        {tr("button.lobby"): partial(leave_room, screen, partial(screen.ask, Browse()))} if has_lobby else {}
    )


def leave_room(screen: Screen, leave: Action) -> None:
    """Leave the room, after a question if the server has given a warning."""
    room = screen.session.state.room
    if room and room.leave_warning and screen.session.error is None:
        question = Question(tr("room.leave-question"), worded(room.leave_warning), tr("button.leave"), leave)
        screen.app.navigation.show_question(question)
    else:
        leave()
