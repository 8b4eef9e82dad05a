"""The room before a match: both players, the game, and Ready. While a seat is free, the invite too."""

from functools import partial

from fruitflip_client.ui.lobby.play import vacancy_entry
from fruitflip_client.ui.room.actions import change_of_game, leave_room, offered_actions, way_to_lobby
from fruitflip_client.ui.room.phrases import BEFORE_PLAY, draw_phrases_said, phrase_menu
from fruitflip_client.ui.room.seats import draw_seats, draw_wins
from fruitflip_client.ui.room.terms import next_mode, terms_of
from fruitflip_client.ui.screen.arrivals import REFRESH_SECONDS
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.far_invite import far_button
from fruitflip_client.ui.screen.invite import draw_invites, invite_links
from fruitflip_client.ui.screen.lists import draw_list
from fruitflip_client.ui.screen.menus import more_button, pick_bot
from fruitflip_client.ui.screen.picker import deck_name, draw_game
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.lines import Line, draw_lines
from fruitflip_client.ui.widgets.sheets import draw_sheet, draw_titled
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_client.wording import rated_or_not
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.protocol.client_messages import StandIn
from fruitflip_shared.protocol.conclusions import RoomAction
from fruitflip_shared.protocol.server_messages import RoomState
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import worded

TITLE_DOWN = 112
FULL_ROOM = Rect(160, 146, 800, 492)
INVITES = Rect(theme.MARGIN, FULL_ROOM.y, 476, FULL_ROOM.height)
OPEN_ROOM = FULL_ROOM._replace(x=INVITES.right + theme.RADIUS, width=580)
GAME_WIDTH = 200  # The room for the mode's picture, between the seats.
EMBLEM_DOWN = 62
STARS_DOWN = 212
FACTS_DOWN = 222
SMALL_HEIGHT = 42
MAIN_WIDTH = 532
BESIDE_WIDTH = 200
OTHERS_HEIGHT = 110


class RoomScreen(Screen):
    """The screen of a room with no match to look at. A host sees it too, in a room on their own server."""

    redraw_seconds = REFRESH_SECONDS

    def __init__(self, context: Context) -> None:
        """Make the screen."""
        super().__init__(context)
        self._was_full = None not in self._room.occupants  # Whether both seats were taken in the last frame.

    @property
    def _room(self) -> RoomState:
        """The room."""
        assert self.session.state.room is not None
        return self.session.state.room

    def update(self, seconds: float, now: float) -> None:
        """Ask about a deck that a friend would not see. Play a sound when the friend comes."""
        self.app.terms.offer_to_share(self.session)
        is_full = None not in self._room.occupants
        if is_full and not self._was_full:
            self.app.preferences.play_sound(Sound.PAIR)
        self._was_full = is_full

    def draw(self, canvas: Canvas) -> None:
        """Draw what the room is waiting for, over its sheet and any invite."""
        room = self._room
        notice = worded(*(room.notice[:1] if room.proposal else room.notice))
        self.draw_frame(canvas)
        width = STAGE.width - 2 * theme.MARGIN
        canvas.text(notice, STAGE.top_middle(TITLE_DOWN), theme.FIGURE, theme.INK, width=width)
        if None in room.occupants:
            self._draw_invite(canvas)
        self._draw_room(canvas, OPEN_ROOM if None in room.occupants else FULL_ROOM)

    def _draw_room(self, canvas: Canvas, sheet: Rect) -> None:
        """Draw the two seats with the game between them, the terms, and the buttons."""
        room, inner = self._room, sheet.grown(-theme.MARGIN)
        draw_sheet(canvas, sheet)
        places = inner.columns(2, GAME_WIDTH)
        draw_seats(canvas, room, places)
        for seat, place in enumerate(places):
            draw_wins(canvas, room.series, seat, place.top_middle(STARS_DOWN))
        draw_game(canvas, inner.top_middle(EMBLEM_DOWN), next_mode(room))
        top = self._draw_buttons(canvas, Rect.around(inner.centre, MAIN_WIDTH, inner.height))
        facts = inner._replace(y=inner.y + FACTS_DOWN, height=top - inner.y - FACTS_DOWN)
        draw_lines(canvas, facts, self._facts())
        draw_phrases_said(canvas, self, self.now, places)

    def _facts(self) -> list[Line]:
        """Give the terms, how the two players stand, and the room's code."""
        if (room := self._room).proposal is not None:
            return terms_of(room)
        is_unshared = self.app.decks.deck and MODES[next_mode(room)].has_board and not room.deck_name
        only_ours = tr("decks.only-yours", name=deck_name(self.app)) if is_unshared else ""
        about = (tr("waiting.room", code=room.code), rated_or_not(room.is_rated), only_ours)
        return [
            *terms_of(room),
            Line(worded(*room.standing, room.record), theme.SMALL_BOLD, theme.MINT),
            Line(" · ".join(filter(None, about))),
        ]

    def _draw_buttons(self, canvas: Canvas, area: Rect) -> float:
        """Draw the main button over the smaller buttons, at the bottom of an area. Give their top."""
        offered, small = (
            offered_actions(self),
            area._replace(y=area.bottom - SMALL_HEIGHT, height=SMALL_HEIGHT),
        )
        row = small._replace(y=small.y - theme.GAP - theme.MAIN_HEIGHT, height=theme.MAIN_HEIGHT)
        main, beside = offered.main or self._copy_link(), offered.beside or self._stand_in()
        if main and beside:
            self.controls.buttons(
                canvas, row._replace(width=row.width - BESIDE_WIDTH - theme.GAP), main, 0, True
            )
            self.controls.buttons(
                canvas, row._replace(x=row.right - BESIDE_WIDTH, width=BESIDE_WIDTH), beside, theme.GAP
            )
        else:
            self.controls.buttons(canvas, row, main or beside, theme.GAP, bool(main))
        others = change_of_game(self) | self._deck() | more_button(self.context, self._more)
        self.controls.buttons(canvas, small, others, theme.GAP)
        return row.y

    def _copy_link(self) -> dict[str, Action]:
        """While a seat is free, offer to copy the best link to the room."""
        link = next(iter(invite_links(self, self._room.code)), None)
        if link is None or None not in self._room.occupants or self.app.far.is_awaited:
            return {}
        label = tr("invite.copied" if link == self.app.copied_invite else "invite.copy-link")
        return {label: partial(self.app.copy_invite, link)}

    def _stand_in(self) -> dict[str, Action]:
        """Offer a match against a bot, which gives up its seat when a person comes."""
        choose = partial(pick_bot, self.context, lambda level: self.say(StandIn(level)))
        return {tr("waiting.stand-in"): choose} if RoomAction.STAND_IN in self._room.actions else {}

    def _deck(self) -> dict[str, Action]:
        """Offer the decks to a player who waits alone. Later, a deck is part of a proposal."""
        may_choose = self._room.may_replace_deck and None in self._room.occupants
        return {tr("games.deck"): self.app.navigation.show_decks} if may_choose else {}

    def _more(self) -> dict[str, Action]:
        """Offer everything that has no button of its own."""
        offered, app = offered_actions(self), self.app
        return {
            **offered.others,
            tr("button.how-to-play"): partial(app.show_lesson, next_mode(self._room)),
            **phrase_menu(self, BEFORE_PLAY),
            **way_to_lobby(self),
            **(far_button(self) if app.far.is_wanted and None not in self._room.occupants else {}),
        }

    def _draw_invite(self, canvas: Canvas) -> None:
        """Draw the room's links, and under them any other players who are waiting."""
        body = draw_titled(canvas, INVITES, tr("invite.friend"))
        if button := far_button(self):
            row = body._replace(y=body.bottom - SMALL_HEIGHT, height=SMALL_HEIGHT)
            self.controls.buttons(canvas, row, button, theme.GAP)
            body = body._replace(height=body.height - SMALL_HEIGHT - theme.GAP)
        others = [vacancy for vacancy in self.session.state.vacancies if vacancy.code != self._room.code]
        links = body._replace(height=body.height - OTHERS_HEIGHT) if others else body
        draw_invites(
            canvas, self, links, self._room.code, not offered_actions(self).main and bool(self._copy_link())
        )
        rows = body._replace(y=links.bottom + theme.GAP, height=OTHERS_HEIGHT)
        draw_list(canvas, self, rows, others, "", partial(vacancy_entry, self))

    def back(self) -> None:
        """Leave for the menu."""
        leave_room(self, self.app.go_back)
