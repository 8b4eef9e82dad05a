"""The lobby's first tab: starting something, who is waiting or playing, and who is here."""

from functools import partial

from fruitflip_client.files.last_game import Company, Game
from fruitflip_client.ui.lobby.people import draw_people, listed_rating
from fruitflip_client.ui.lobby.tabs import PAGE, LobbyTab
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.lists import Entry, draw_list
from fruitflip_client.ui.screen.picker import (
    draw_choice,
    draw_options_button,
)
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_titled
from fruitflip_client.ui.widgets.text_field import TextField
from fruitflip_client.wording import describe, with_rating
from fruitflip_shared.game.settings import DUEL, SOLO
from fruitflip_shared.protocol.address import read_code
from fruitflip_shared.protocol.client_messages import MAX_CODE_LETTERS, Join, Visibility, Watch
from fruitflip_shared.protocol.listings import LiveMatch, LobbyState, Vacancy
from fruitflip_shared.text.catalogue import tr

START = PAGE._replace(width=480)
GAMES = PAGE._replace(x=START.right + theme.GAP, width=344)
PEOPLE = PAGE._replace(x=GAMES.right + theme.GAP, width=PAGE.right - GAMES.right - theme.GAP)
CODE_FIELD = Rect(GAMES.x + theme.MARGIN, GAMES.bottom - 68, 134, 44)
CODE_BUTTONS = CODE_FIELD._replace(x=CODE_FIELD.right + theme.GAP / 2, width=156)
ROW_GAP = 8
QUICK_DOWN = 130
ROOMS_DOWN = 192
PARTY_DOWN = 270


def vacancy_entry(screen: Screen, vacancy: Vacancy) -> Entry:
    """Give the row that joins a waiting player, or a party."""
    if vacancy.rounds:
        title = tr("lobby.party-of", name=vacancy.player.label)
    else:
        title = tr("lobby.player-waits", name=with_rating(vacancy.player, vacancy.rating))
    join = partial(
        screen.app.after_lesson, vacancy.settings.mode, partial(screen.ask, Join(code=vacancy.code))
    )
    return Entry(title, describe(vacancy.settings), tr("button.join"), join)


class PlayTab(LobbyTab):
    """The lobby's Play tab: starting a game, the games to join or watch, and the list of players."""

    field_starts_active = False

    def __init__(self, context: Context) -> None:
        """Make the tab, with an empty field for a room's code."""
        super().__init__(context)
        # The field for a room code.
        self.field = self._code = TextField(CODE_FIELD, MAX_CODE_LETTERS, hint=tr("lobby.room-code"))

    def draw(self, canvas: Canvas) -> None:
        """Draw the tab's three sheets."""
        lobby = self.session.state.lobby
        assert lobby is not None
        self.draw_tabs(canvas)
        self._draw_start(canvas, draw_titled(canvas, START, tr("lobby.start")))
        self._draw_games(canvas, draw_titled(canvas, GAMES, tr("lobby.games")), lobby)
        people = draw_titled(canvas, PEOPLE, tr("lobby.here", count=lobby.crowd))
        draw_people(
            canvas, self, people._replace(x=people.x - theme.GAP, width=people.width + theme.MARGIN), lobby
        )

    def _draw_start(self, canvas: Canvas, body: Rect) -> None:
        """Draw the choice of mode and options, and a button for each kind of room."""
        chips = body._replace(height=theme.CHIP_HEIGHT)
        options = chips.below(1, theme.GAP)._replace(height=CODE_FIELD.height)
        draw_choice(canvas, self.context, chips, "mode")
        draw_options_button(canvas, self.context, options)
        self._draw_rooms(canvas, body)
        self._draw_party(canvas, body._replace(y=body.y + PARTY_DOWN, height=theme.BUTTON_HEIGHT))

    def _draw_rooms(self, canvas: Canvas, body: Rect) -> None:
        """Offer a quick match, and under it the other kinds of room."""
        selection = self.app.selection
        join = partial(Join, selection.options(DUEL), handicap=selection.handicap)
        quick = body._replace(y=body.y + QUICK_DOWN, height=theme.BUTTON_HEIGHT)
        self.controls.button(
            canvas, quick, tr("lobby.quick-match"), partial(self._start, join()), primary=True
        )
        rooms = {
            tr("lobby.public-room"): partial(self._start, join(visibility=Visibility.PUBLIC)),
            tr("lobby.private-room"): partial(self._start, join(visibility=Visibility.PRIVATE)),
        }
        if selection.can_be_solo:
            rooms[tr("company.me")] = partial(self._start, Join(selection.options(SOLO)))
        row = body._replace(y=body.y + ROOMS_DOWN, height=CODE_FIELD.height)
        self.controls.buttons(canvas, row, rooms, ROW_GAP)

    def _start(self, request: Join) -> None:
        """Ask for a room of the chosen mode, after its lesson if that is due."""
        self.app.after_lesson(self.app.selection.mode, partial(self.ask, request))

    def _draw_party(self, canvas: Canvas, button: Rect) -> None:
        """Offer a party of the chosen mode, which is run from the server's page."""
        app = self.app
        game = Game(Company.GROUP, app.selection.options(DUEL), rounds=app.selection.rounds)
        start = app.host_page.propose if app.connection.is_hosting_here else app.host_page.open_elsewhere
        self.controls.button(canvas, button, tr("lobby.start-party"), partial(start, game))

    def _draw_games(self, canvas: Canvas, body: Rect, lobby: LobbyState) -> None:
        """List the free seats and the live matches, over the field for a private room's code."""
        entries = [vacancy_entry(self, vacancy) for vacancy in lobby.rooms] + [
            Entry(
                _rated_versus(lobby, live),
                describe(live.settings),
                tr("button.watch"),
                partial(self.ask, Watch(live.code)),
            )
            for live in lobby.live
        ]
        rows = body._replace(height=CODE_FIELD.y - body.y - theme.GAP)
        draw_list(canvas, self, rows, entries, tr("lobby.no-games"))
        self.draw_field(canvas)
        enter, watch = CODE_BUTTONS.columns(2, theme.GAP / 2)
        self.controls.button(canvas, enter, tr("button.join"), self.submit)
        self.controls.button(canvas, watch, tr("button.watch"), partial(self.submit, watching=True))

    def submit(self, watching: bool = False) -> None:
        """Go to the room whose code was typed."""
        try:
            code = read_code(self._code.text)
        except ValueError as error:
            self.app.toasts.warn(str(error))
        else:
            self.ask(Watch(code) if watching else Join(code=code))


def _rated_versus(lobby: LobbyState, live: LiveMatch) -> str:
    """Name a live match by its players and their ratings."""
    mode = live.settings.mode
    names = [with_rating(player, listed_rating(lobby, player, mode)) for player in live.players]
    return tr("players.versus", first=names[0], second=names[1]) if names[1:] else names[0]
