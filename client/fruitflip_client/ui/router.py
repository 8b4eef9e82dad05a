"""Routing: choosing the screen from the application's state."""

from typing import NamedTuple

from fruitflip_client.session.session import Session
from fruitflip_client.ui.decks.screen import DecksScreen
from fruitflip_client.ui.lobby.pages import CodeScreen, InviteScreen
from fruitflip_client.ui.lobby.play import PlayScreen
from fruitflip_client.ui.match.lesson import LessonScreen
from fruitflip_client.ui.match.screen import MatchScreen
from fruitflip_client.ui.menu.connecting import ConnectingScreen, ErrorScreen
from fruitflip_client.ui.menu.games import GamesScreen
from fruitflip_client.ui.menu.home import MenuScreen
from fruitflip_client.ui.menu.join import JoinScreen
from fruitflip_client.ui.menu.ladder import LadderScreen
from fruitflip_client.ui.menu.name import NameScreen
from fruitflip_client.ui.menu.password import PasswordScreen
from fruitflip_client.ui.menu.settings import SettingsScreen
from fruitflip_client.ui.menu.together import TogetherScreen
from fruitflip_client.ui.party.check import CheckScreen
from fruitflip_client.ui.party.hosting import HostingScreen
from fruitflip_client.ui.party.screen import PartyScreen
from fruitflip_client.ui.party.visit_end import VisitEndScreen
from fruitflip_client.ui.records.ghosts import GhostsScreen
from fruitflip_client.ui.records.history import HistoryScreen
from fruitflip_client.ui.records.leaderboards import LeaderboardsScreen
from fruitflip_client.ui.records.replay import ReplayScreen
from fruitflip_client.ui.records.replays import ReplaysScreen
from fruitflip_client.ui.records.review import ReviewScreen
from fruitflip_client.ui.room.draft import DraftScreen
from fruitflip_client.ui.room.screen import RoomScreen
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.options import OptionsScreen
from fruitflip_client.ui.state.app_state import AppState
from fruitflip_client.ui.state.navigation import LobbyPage, Page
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
}
LOBBY_PAGES: dict[LobbyPage, type[Screen]] = {
    LobbyPage.PLAY: PlayScreen,
    LobbyPage.LEADERBOARDS: LeaderboardsScreen,
    LobbyPage.HISTORY: HistoryScreen,
    LobbyPage.INVITE: InviteScreen,
    LobbyPage.CODE: CodeScreen,
}
# These screens are shown over another screen, which is kept until they close.
OVERLAYS = (DecksScreen, DraftScreen, LessonScreen, OptionsScreen, ReplayScreen, ReviewScreen)


class Route(NamedTuple):
    """A kind of screen and its subject. When either changes, a new screen is made."""

    screen: type[Screen]
    """The screen's class."""
    subject: object = None
    """The match, replay or other thing that the screen shows."""


def route(app: AppState) -> Route:
    """Choose the screen that the game's state calls for."""
    if app.navigation.lesson is not None:
        return Route(LessonScreen, app.navigation.lesson)
    if (viewing := app.navigation.viewing) is not None:
        return Route(ReviewScreen if viewing.shows_review else ReplayScreen, viewing)
    if app.navigation.shows_decks:
        return Route(DecksScreen)
    if app.navigation.shows_options:
        return Route(OptionsScreen)
    if app.navigation.draft is not None:
        return Route(DraftScreen, app.navigation.draft)
    if app.connection.session is None:
        return Route(PAGES[app.navigation.page], app.profiles.number)
    if app.connection.hosts_group and app.connection.session.error is None:
        return Route(HostingScreen)
    session = app.connection.session
    return (
        _route_failure(session)
        or _route_check(session, app.answers.is_asking)
        or _route_session(session, app.navigation.lobby_page)
    )


def _route_failure(session: Session) -> Route | None:
    """Choose the screen for a failed session. A result stays up even if the server has gone since."""
    match = session.state.match
    shows_result = match is not None and match.finished is not None and session.state.check is None
    if session.error is not None and session.error.code == ErrorCode.WRONG_PASSWORD:
        return Route(PasswordScreen, session)
    return Route(ErrorScreen, session) if (session.error or session.refusal) and not shows_result else None


def _route_check(session: Session, is_asking: bool) -> Route | None:
    """Choose the screen for a check that is being asked, or that has ended a visit to a practice link."""
    if session.state.check is None:
        return None
    if is_asking:
        return Route(CheckScreen)
    return None if session.state.practice_link is None else Route(VisitEndScreen)


def _route_session(session: Session, lobby_page: LobbyPage) -> Route:
    """Choose the screen for the place where a session is. A visit's room is never shown, nor its code."""
    if session.state.match is not None:
        return Route(MatchScreen, session.state.match)
    if not session.state.online or session.state.hosting is not None or session.state.practice_link:
        return Route(ConnectingScreen)
    if session.state.party is not None:
        return Route(PartyScreen)
    if session.state.room is not None:
        return Route(RoomScreen, session.state.room.code)
    return Route(ConnectingScreen if session.state.lobby is None else LOBBY_PAGES[lobby_page])
