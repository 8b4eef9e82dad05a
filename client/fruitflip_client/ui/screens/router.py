"""Routing: choosing the screen from the application's state."""

from typing import NamedTuple

from fruitflip_client.session.session import Session
from fruitflip_client.ui.app_state import AppState
from fruitflip_client.ui.navigation import Page, Tab
from fruitflip_client.ui.screens.base import Screen
from fruitflip_client.ui.screens.connecting import ConnectingScreen, ErrorScreen
from fruitflip_client.ui.screens.decks import DecksScreen
from fruitflip_client.ui.screens.games import GamesScreen
from fruitflip_client.ui.screens.ghosts import GhostsScreen
from fruitflip_client.ui.screens.history import HistoryTab
from fruitflip_client.ui.screens.join import JoinScreen
from fruitflip_client.ui.screens.ladder import LadderScreen
from fruitflip_client.ui.screens.leaderboards import LeaderboardsTab
from fruitflip_client.ui.screens.lesson import LessonScreen
from fruitflip_client.ui.screens.list_editor import ListEditorScreen
from fruitflip_client.ui.screens.lobby import InviteTab
from fruitflip_client.ui.screens.match import MatchScreen
from fruitflip_client.ui.screens.menu import MenuScreen
from fruitflip_client.ui.screens.name import NameScreen
from fruitflip_client.ui.screens.options import OptionsScreen
from fruitflip_client.ui.screens.party.past import PastPartiesScreen
from fruitflip_client.ui.screens.party.screen import PartyScreen
from fruitflip_client.ui.screens.password import PasswordScreen
from fruitflip_client.ui.screens.play_tab import PlayTab
from fruitflip_client.ui.screens.replay import ReplayScreen
from fruitflip_client.ui.screens.replays import ReplaysScreen
from fruitflip_client.ui.screens.review import ReviewScreen
from fruitflip_client.ui.screens.settings import SettingsScreen
from fruitflip_client.ui.screens.together import TogetherScreen
from fruitflip_client.ui.screens.waiting import WaitingScreen
from fruitflip_shared.errors import ErrorCode

PAGES: dict[Page, type[Screen]] = {
    Page.MENU: MenuScreen,
    Page.GAMES: GamesScreen,
    Page.TOGETHER: TogetherScreen,
    Page.NAME: NameScreen,
    Page.SETTINGS: SettingsScreen,
    Page.JOIN: JoinScreen,
    Page.REPLAYS: ReplaysScreen,
    Page.GHOSTS: GhostsScreen,
    Page.LADDER: LadderScreen,
    Page.PAST_PARTIES: PastPartiesScreen,
}
TABS: dict[Tab, type[Screen]] = {
    Tab.PLAY: PlayTab,
    Tab.LEADERBOARDS: LeaderboardsTab,
    Tab.HISTORY: HistoryTab,
    Tab.INVITE: InviteTab,
}


class Route(NamedTuple):
    """A kind of screen and its subject. When either changes, a new screen is made."""

    screen: type[Screen]
    """The screen's class."""
    subject: object = None
    """The match, replay or other thing that it shows."""

    @property
    def is_overlay(self) -> bool:
        """Whether it is shown over another screen, which is kept as it was left."""
        return self.screen in (
            DecksScreen,
            ListEditorScreen,
            LessonScreen,
            OptionsScreen,
            ReplayScreen,
            ReviewScreen,
        )


def route(app: AppState) -> Route:
    """Choose the screen."""
    if app.navigation.lesson is not None:
        return Route(LessonScreen, app.navigation.lesson)
    if (viewing := app.navigation.viewing) is not None:
        return Route(ReviewScreen if viewing.shows_review else ReplayScreen, viewing)
    if app.navigation.shows_decks:
        return Route(ListEditorScreen if app.navigation.draft else DecksScreen)
    if app.navigation.shows_options:
        return Route(OptionsScreen)
    if app.connection.session is None:
        return Route(PAGES[app.navigation.page], app.profiles.number)
    return _route_session(app.connection.session, app.navigation.tab)


def _route_session(session: Session, tab: Tab) -> Route:
    """Choose the screen for a session. A result stays up even if the server has gone since."""
    has_result = session.state.match is not None and session.state.match.finished is not None
    if session.error is not None and session.error.code == ErrorCode.WRONG_PASSWORD:
        return Route(PasswordScreen, session)
    if (session.error or session.refusal) and not has_result:
        return Route(ErrorScreen, session)
    if session.state.match is not None:
        return Route(MatchScreen, session.state.match)
    if not session.state.online:
        return Route(ConnectingScreen)
    if session.state.party is not None:
        return Route(PartyScreen)
    if session.state.room is not None:
        return Route(WaitingScreen, session.state.room.code)
    return Route(ConnectingScreen if session.state.lobby is None else TABS[tab])
