"""The waiting room: the invites, and things to do until an opponent comes."""

from functools import partial

from fruitflip_client.ui.lobby.play_tab import vacancy_entry
from fruitflip_client.ui.screen.arrivals import REFRESH_SECONDS
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.invite import draw_invites
from fruitflip_client.ui.screen.lists import draw_list
from fruitflip_client.ui.screen.picker import draw_levels
from fruitflip_client.ui.views.decorations import draw_logo_decorations
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import button_row, draw_titled
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_client.wording import describe, rated_or_not
from fruitflip_shared.protocol.client_messages import Browse, StandIn
from fruitflip_shared.protocol.conclusions import RoomAction
from fruitflip_shared.protocol.server_messages import RoomState
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable
from fruitflip_shared.text.sentence import worded

INVITES = Rect(60, 190, 540, 440)
MEANWHILE = Rect(INVITES.right + theme.MARGIN, INVITES.y, 436, INVITES.height)
DECORATIONS_DOWN = 116
DECORATIONS_APART = 450
TITLE_DOWN = 116
SETTINGS_DOWN = 156
SETTINGS_WIDTH = 760
OTHERS_DOWN = 118
OTHERS_HEIGHT = 170


class WaitingScreen(Screen):
    """The screen of a room with a free seat. A host sees it too, in a room on their own server."""

    redraw_seconds = REFRESH_SECONDS

    def draw(self, canvas: Canvas) -> None:
        """Draw the title and the room's settings and deck, over the two sheets."""
        room = self.session.state.room
        assert room is not None
        self.draw_frame(canvas)
        canvas.text(worded(*room.notice), STAGE.top_middle(TITLE_DOWN), theme.FIGURE, theme.INK)
        facts = (describe(room.settings), tr("waiting.room", code=room.code), rated_or_not(room.is_rated))
        deck = self.app.sharer.given if room.sample and room.may_use_deck else None
        caption = " · ".join([*facts, printable(deck.name)] if deck else facts)
        canvas.text(caption, STAGE.top_middle(SETTINGS_DOWN), colour=theme.INK, width=SETTINGS_WIDTH)
        draw_logo_decorations(canvas, STAGE.top_middle(DECORATIONS_DOWN), DECORATIONS_APART)
        draw_invites(canvas, self, draw_titled(canvas, INVITES, tr("invite.friend")), room.code)
        self._draw_meanwhile(canvas, room)

    def _draw_meanwhile(self, canvas: Canvas, room: RoomState) -> None:
        """Offer a bot, the other players who wait, the lobby, and the room's deck."""
        body = draw_titled(canvas, MEANWHILE, tr("waiting.meanwhile"))
        if RoomAction.STAND_IN in room.actions:
            self._draw_bot(canvas, body)
        others = [vacancy for vacancy in self.session.state.vacancies if vacancy.code != room.code]
        rows = body._replace(y=body.y + OTHERS_DOWN, height=OTHERS_HEIGHT)
        draw_list(canvas, self, rows, others, tr("waiting.no-others"), partial(vacancy_entry, self))
        lobby, *deck = button_row(MEANWHILE, 1 + room.may_use_deck)
        label = tr("button.lobby" if deck else "waiting.to-lobby")  # Half of the row fits only one word.
        self.controls.button(canvas, lobby, label, partial(self.ask, Browse()))
        for rect in deck:
            self.controls.button(canvas, rect, tr("games.deck"), self.app.navigation.show_decks)

    def _draw_bot(self, canvas: Canvas, body: Rect) -> None:
        """Offer a match against a bot, which gives up its seat when a person comes."""
        chips = body._replace(height=theme.CHIP_HEIGHT)
        draw_levels(canvas, self.context, chips)
        button = chips._replace(y=chips.bottom + theme.GAP, height=theme.BUTTON_HEIGHT)
        stand_in = partial(self.say, StandIn(self.app.bot_level))
        self.controls.button(canvas, button, tr("waiting.stand-in"), stand_in)
