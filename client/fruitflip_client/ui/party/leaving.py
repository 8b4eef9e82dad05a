"""Leaving a party, from any of a member's screens."""

from functools import partial

from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.footer import Shortcut, draw_footer
from fruitflip_client.ui.state.navigation import Question
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_shared.protocol.client_messages import Browse
from fruitflip_shared.protocol.listings import PartyState
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import worded


def draw_leave_footer(canvas: Canvas, screen: Screen) -> None:
    """Draw a footer in which Esc leaves."""
    leave = Shortcut(tr("button.leave"), tr("key.escape"), screen.back)
    draw_footer(canvas, screen.controls, (leave, *screen.usual_shortcuts()), "")


def leave_party(screen: Screen, party: PartyState) -> None:
    """Leave a party for the lobby, asking first if the server has a warning."""
    leave, warning = partial(screen.ask, Browse()), party.leave_warning
    if warning is None:
        leave()
    else:
        title = tr("party.leave-question")
        screen.app.navigation.show_question(Question(title, worded(warning), tr("button.leave"), leave))
