"""The lobby's first page: starting something, who is waiting or playing, and who is here."""

from functools import partial

from msgspec.structs import replace

from fruitflip_client.files.last_game import Company, Game
from fruitflip_client.ui.lobby.pages import HEADING_CENTRE, PAGE
from fruitflip_client.ui.lobby.people import draw_people, listed_rating
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.lists import Entry, draw_list
from fruitflip_client.ui.screen.menus import draw_more_button
from fruitflip_client.ui.screen.picker import (
    chosen_options,
    draw_game,
)
from fruitflip_client.ui.state.navigation import LobbyPage
from fruitflip_client.ui.views.decorations import draw_cluster
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet, draw_titled
from fruitflip_client.ui.widgets.text_field import TextField
from fruitflip_client.wording import describe, describe_series, versus, with_rating
from fruitflip_shared.game.settings import DUEL, ENDLESS, SOLO
from fruitflip_shared.names import MAX_NAME_LETTERS
from fruitflip_shared.protocol.client_messages import Join, Visibility, Watch
from fruitflip_shared.protocol.listings import LiveMatch, LobbyState, Vacancy
from fruitflip_shared.text.catalogue import tr

START = PAGE._replace(width=468)
GAMES = PAGE._replace(x=START.right + theme.RADIUS, width=340)
PEOPLE = PAGE._replace(x=GAMES.right + theme.RADIUS, width=PAGE.right - GAMES.right - theme.RADIUS)
SEARCH = Rect(PEOPLE.x + theme.GAP, PEOPLE.bottom - 58, PEOPLE.width - theme.MARGIN, 44)
EMBLEM_DOWN = 84
BLURB_DOWN = 208
OPTIONS_DOWN = 238
CHANGE = Rect.around(START.top_middle(284), 220, 42)
QUICK = START.grown(-theme.MARGIN)._replace(y=START.y + 344, height=theme.MAIN_HEIGHT)
OTHERS = QUICK._replace(y=QUICK.bottom + theme.GAP, height=theme.BUTTON_HEIGHT)


def vacancy_entry(screen: Screen, vacancy: Vacancy) -> Entry:
    """Give the row that joins a waiting player, or a party."""
    if vacancy.rounds:
        title = tr("lobby.party-of", name=vacancy.player.label)
    else:
        title = tr("lobby.player-waits", name=with_rating(vacancy.player, vacancy.rating))
    join = partial(
        screen.app.after_lesson, vacancy.settings.mode, partial(screen.ask, Join(code=vacancy.code))
    )
    return Entry(title, describe_series(vacancy.settings, vacancy.best_of), tr("button.join"), join)


class PlayScreen(Screen):
    """The lobby's first page: starting a game, the games to join or watch, and the list of players."""

    field_starts_active = False

    def __init__(self, context: Context) -> None:
        """Make the page, with everybody listed."""
        super().__init__(context)
        self._search = TextField(SEARCH, MAX_NAME_LETTERS, hint=tr("lobby.find"))  # Part of a name to find.

    def update(self, seconds: float, now: float) -> None:
        """Have the server look for the typed name."""
        self.session.find_people(self._search.text.strip(), now)

    def draw(self, canvas: Canvas) -> None:
        """Draw the server's name over the three sheets."""
        lobby = self.session.state.lobby
        assert lobby is not None
        self.draw_frame(canvas)
        canvas.text(
            self.session.title or tr("button.lobby"),
            HEADING_CENTRE,
            theme.FIGURE,
            theme.INK,
            width=PAGE.width,
        )
        self._draw_start(canvas)
        self._draw_games(canvas, draw_titled(canvas, GAMES, tr("lobby.games")), lobby)
        self._draw_people(canvas, lobby)

    def _draw_start(self, canvas: Canvas) -> None:
        """Draw the chosen game, and the ways to play it."""
        selection, controls = self.app.selection, self.controls
        draw_sheet(canvas, START)
        draw_game(canvas, START.top_middle(EMBLEM_DOWN), selection.mode)
        canvas.text(tr(f"mode-blurb.{selection.mode}"), START.top_middle(BLURB_DOWN), width=QUICK.width)
        options = " · ".join(chosen_options(selection))
        canvas.text(options, START.top_middle(OPTIONS_DOWN), theme.SMALL, theme.MUTED, width=QUICK.width)
        controls.button(canvas, CHANGE, tr("room.change"), self.app.navigation.show_options)
        controls.button(
            canvas, QUICK, tr("lobby.quick-match"), partial(self._open_room, Visibility.QUICK), primary=True
        )
        private, more = OTHERS.columns(2, theme.GAP)
        controls.button(canvas, private, tr("invite.friend"), partial(self._open_room, Visibility.PRIVATE))
        draw_more_button(canvas, self.context, more, self._more)

    def _more(self) -> dict[str, Action]:
        """Offer the other ways to play, the lobby's other pages, and the switch for challenges."""
        app, selection = self.app, self.app.selection
        more: dict[str, Action] = {tr("lobby.public-room"): partial(self._open_room, Visibility.PUBLIC)}
        if selection.can_be_solo:
            more[tr("company.me")] = partial(self._start, Join(selection.options(SOLO)))
        if selection.can_be_endless:
            more[tr("lobby.endless-fruit")] = partial(
                self._start, Join(replace(selection.options(SOLO), seconds=ENDLESS))
            )
        more[tr("lobby.start-party")] = self._start_party
        for page in (LobbyPage.CODE, LobbyPage.LEADERBOARDS, LobbyPage.HISTORY, LobbyPage.INVITE):
            more[tr(f"tab.{page}")] = partial(app.navigation.show_lobby_page, page)
        switch = "people.challenges-on" if app.preferences.values.challenges_off else "people.challenges-off"
        return more | {tr(switch): partial(app.preferences.toggle, "challenges_off")}

    def _open_room(self, visibility: Visibility) -> None:
        """Ask for a room for two, with the selected terms."""
        selection = self.app.selection
        self._start(
            Join(
                selection.options(DUEL),
                visibility=visibility,
                handicap=selection.handicap,
                best_of=selection.best_of,
            )
        )

    def _start(self, request: Join) -> None:
        """Ask for a room of the chosen mode, after its lesson if that is due."""
        self.app.after_lesson(self.app.selection.mode, partial(self.ask, request))

    def _start_party(self) -> None:
        """Start a party of the chosen mode, which is run from the server's page."""
        app = self.app
        start = app.host_page.propose if app.connection.is_hosting_here else app.host_page.open_elsewhere
        start(Game(Company.GROUP, app.selection.options(DUEL), rounds=app.selection.rounds))

    def _draw_games(self, canvas: Canvas, body: Rect, lobby: LobbyState) -> None:
        """List the free seats and the live matches."""
        entries = [vacancy_entry(self, vacancy) for vacancy in lobby.rooms] + [
            Entry(
                _rated_versus(lobby, live),
                describe(live.settings),
                tr("button.watch"),
                partial(self.ask, Watch(live.code)),
                short_title=versus(live.players),
            )
            for live in lobby.live
        ]
        draw_list(canvas, self, body, entries, tr("lobby.no-games"))
        if not entries:
            draw_cluster(canvas, body.centre)

    def _draw_people(self, canvas: Canvas, lobby: LobbyState) -> None:
        """List who is here. If the server cannot list them all, offer to find someone by name."""
        area = draw_titled(canvas, PEOPLE, tr("lobby.here", count=lobby.crowd))._replace(
            x=SEARCH.x, width=SEARCH.width
        )
        is_searching = bool(lobby.search or self._search.text or self.active_field)
        self.field = self._search if lobby.has_more or is_searching else None
        if self.field is not None:
            self.draw_field(canvas)
            area = area._replace(height=SEARCH.y - area.y - theme.GAP)
        draw_people(canvas, self, area, lobby)


def _rated_versus(lobby: LobbyState, live: LiveMatch) -> str:
    """Name a live match by its players and their ratings."""
    mode = live.settings.mode
    names = [with_rating(player, listed_rating(lobby, player, mode)) for player in live.players]
    return tr("players.versus", first=names[0], second=names[1]) if names[1:] else names[0]
