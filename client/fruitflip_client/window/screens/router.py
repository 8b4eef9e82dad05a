"""Which screen belongs to the state that the game is in."""

from typing import NamedTuple

from fruitflip_client.session.session import Session
from fruitflip_client.window.screens.base import Screen
from fruitflip_client.window.screens.connecting import ConnectingScreen, TroubleScreen
from fruitflip_client.window.screens.history import HistoryTab
from fruitflip_client.window.screens.join import JoinScreen
from fruitflip_client.window.screens.leaderboards import LeaderboardsTab
from fruitflip_client.window.screens.lesson import LessonScreen
from fruitflip_client.window.screens.lobby import InviteTab
from fruitflip_client.window.screens.match import MatchScreen
from fruitflip_client.window.screens.menu import MenuScreen
from fruitflip_client.window.screens.name import NameScreen
from fruitflip_client.window.screens.party import PartyScreen
from fruitflip_client.window.screens.password import PasswordScreen
from fruitflip_client.window.screens.play_tab import PlayTab
from fruitflip_client.window.screens.replay import ReplayScreen
from fruitflip_client.window.screens.replays import ReplaysScreen
from fruitflip_client.window.screens.settings import SettingsScreen
from fruitflip_client.window.screens.waiting import WaitingScreen
from fruitflip_client.window.selections import Page, Tab
from fruitflip_client.window.shell import Shell
from fruitflip_shared.protocol.constants import WRONG_PASSWORD

PAGES: dict[Page, type[Screen]] = {
    Page.MENU: MenuScreen,
    Page.NAME: NameScreen,
    Page.SETTINGS: SettingsScreen,
    Page.JOIN: JoinScreen,
    Page.REPLAYS: ReplaysScreen,
}
TABS: dict[Tab, type[Screen]] = {
    Tab.PLAY: PlayTab,
    Tab.LEADERBOARDS: LeaderboardsTab,
    Tab.HISTORY: HistoryTab,
    Tab.INVITE: InviteTab,
}


class Route(NamedTuple):
    """When this changes, a new screen is made."""

    screen: type[Screen]
    """Its class."""
    subject: object = None
    """What it shows."""


def route(shell: Shell) -> Route:
    """Choose the screen."""
    if shell.lesson is not None:
        return Route(LessonScreen)
    if shell.replay_player is not None:
        return Route(ReplayScreen, shell.replay_player)
    if shell.client is None:
        return Route(PAGES[shell.page], shell.profiles.number)
    return _route_session(shell.client.session, shell.tab)


def _route_session(session: Session, tab: Tab) -> Route:
    """Choose the screen for a place on a server. A result stays up even if the server has gone since."""
    has_result = session.state.match is not None and session.state.match.finished is not None
    if session.error == WRONG_PASSWORD:
        return Route(PasswordScreen, session)
    if (session.error or session.refusal) and not has_result:
        return Route(TroubleScreen, session)
    if session.state.match is not None:
        return Route(MatchScreen, session.state.match)
    if not session.state.online:
        return Route(ConnectingScreen)
    if session.state.party is not None:
        return Route(PartyScreen)
    if session.state.room is not None:
        return Route(WaitingScreen, session.state.room.code)
    return Route(ConnectingScreen if session.state.lobby is None else TABS[tab])
