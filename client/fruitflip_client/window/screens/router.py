"""Which screen belongs to the state that the game is in."""

from typing import NamedTuple

from fruitflip_client.window.screens.base import Screen
from fruitflip_client.window.screens.connecting import ConnectingScreen, TroubleScreen
from fruitflip_client.window.screens.join import JoinScreen
from fruitflip_client.window.screens.lobby import LobbyScreen
from fruitflip_client.window.screens.match import MatchScreen
from fruitflip_client.window.screens.menu import MenuScreen
from fruitflip_client.window.screens.waiting import WaitingScreen
from fruitflip_client.window.shell import Page, Shell

PAGES: dict[Page, type[Screen]] = {Page.MENU: MenuScreen, Page.JOIN: JoinScreen}


class Route(NamedTuple):
    """When this changes, a new screen is made."""

    screen: type[Screen]
    """Its class."""
    subject: object = None
    """What it shows."""


def route(shell: Shell) -> Route:
    """Choose the screen. A result stays up even if the server has gone since."""
    if shell.visit is None:
        return Route(PAGES[shell.page])
    session = shell.visit.session
    has_result = session.play is not None and session.play.finished is not None
    if (session.trouble or session.refusal) and not has_result:
        return Route(TroubleScreen)
    if session.play is not None:
        return Route(MatchScreen, session.play)
    if session.online and session.room is not None:
        return Route(WaitingScreen)
    if session.online and session.vacancies is not None:
        return Route(LobbyScreen)
    return Route(ConnectingScreen)
