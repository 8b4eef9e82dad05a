"""Where the player is in the game, and the moves that take them elsewhere. Screens read it and call it."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from fruitflip_client.files.best import FIRST_BEST, BestScores, best_name
from fruitflip_client.files.profiles import Profile
from fruitflip_client.launch import Launch
from fruitflip_client.network.address import Address
from fruitflip_client.network.child import ChildServer
from fruitflip_client.network.link import Link, Locator
from fruitflip_client.network.visit import Visit
from fruitflip_client.session.session import Request, Result
from fruitflip_client.trouble import TroubleError
from fruitflip_client.wording import print_result
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.home import data_folder, log_folder
from fruitflip_shared.protocol.upward import Browse, Join
from fruitflip_shared.settings import DEFAULT_CARDS, Settings, Wish
from fruitflip_shared.text import printable


class Page(Enum):
    """The screens that need no server."""

    MENU = auto()
    JOIN = auto()


class Question(NamedTuple):
    """Something to ask before doing what cannot be undone."""

    title: str
    """The question."""
    detail: str
    """What would follow."""
    yes: str
    """The label of the button that does it."""
    action: Callable[[], None]
    """Doing it."""


@dataclass
class Choice:
    """What is selected in the menu."""

    mode: str = "memory"
    """A key of the registry."""
    cards: int = DEFAULT_CARDS
    """The size of the board."""
    seconds: int | None = None
    """The length; None is the mode's own."""
    level: Level = Level.EASY
    """Of the bot to play against."""

    def wish(self, players: int) -> Wish:
        """Ask for this, for so many players."""
        return Wish(self.mode, players, self.seconds, self.cards)


class Shell:
    """The state that outlives any one screen."""

    def __init__(self, launch: Launch) -> None:
        """Claim a profile, and read the best score."""
        self.launch = launch  # What the command line asked for.
        self.page = Page.MENU  # Shown while there is no visit.
        self.choice = Choice()  # Kept between visits to the menu.
        self.typed_address = ""  # Kept, so that a mistyped one can be corrected.
        self.visit: Visit | None = None  # The stay on a server, if any.
        self.question: Question | None = None  # Covers the screen until it is answered.
        self.warning: str | None = None  # A problem that does not stop play, until it is dismissed.
        self.new_best_in = ""  # The last match that set a best score.
        self.is_quitting = False  # Set when the program is to end.
        self.hosted: ChildServer | None = None  # The server for friends. It runs until the program ends.
        self._private: ChildServer | None = None  # The server for solo and bot play.
        self._visited: ChildServer | None = None  # Which of the two the visit is on, if either.
        self._last_link: Link | None = None  # May still be saying goodbye.
        self._bests = BestScores(data_folder() / "best")  # On disk.
        self._known_bests: dict[str, Decimal | None] = {}  # As last read.
        self._profile = Profile(data_folder() / "profiles")  # Held until the program ends.
        self.identity = self._profile.identity._replace(
            name=launch.name or self._profile.identity.name
        )  # Us.
        self._warn(self._profile.warning)
        self._best_by_name(FIRST_BEST)

    def follow_command(self) -> None:
        """Go where the command line said."""
        launch = self.launch
        if launch.command == "play" and launch.wish is not None:
            self.play(launch.wish, launch.rival)
        elif launch.command == "host":
            self.host(launch.wish)
        elif launch.command == "join":
            self.join((launch.address or Address())._replace(code=launch.code), launch.wish)

    def play(self, wish: Wish, rival: Level | None = None) -> None:
        """Play solo or against a bot, on a private server."""
        if self._private is None or not self._private.is_running:
            self._private = ChildServer(log_folder() / "server.log")
        self._go(self._private.locate, Join(wish, bot=rival), self._private)

    def host(self, wish: Wish | None) -> None:
        """Start a server for friends, unless ours is running, and join it."""
        if self.hosted is None or not self.hosted.is_running:
            self.hosted = ChildServer(log_folder() / "server.log", self.launch.host, self.launch.port)
        self._go(self.hosted.locate, Browse() if wish is None else Join(wish), self.hosted)

    def join(self, address: Address, wish: Wish | None = None) -> None:
        """Join a server: a room, a quick match, or with neither its lobby."""
        self._go(lambda: address, Join(wish, address.code) if wish or address.code else Browse(), None)

    def _go(self, locate: Locator, request: Request, child: ChildServer | None) -> None:
        """Begin a visit."""
        self.open(self.page)
        self.visit, self._visited = Visit(self.identity, locate, request), child

    def open(self, page: Page) -> None:
        """Leave any server, which forfeits a live match, and show a page."""
        if self.visit is not None:
            self.visit.end()
            self._last_link = self.visit.link
        self.page, self.visit, self.question = page, None, None

    @property
    def is_hosting_here(self) -> bool:
        """Whether the visit is on our own server for friends."""
        return self.visit is not None and self.hosted is not None and self._visited is self.hosted

    def request_quit(self) -> None:
        """End the program, asking first only if that would stop a server that others are using."""
        others = (self.hosted.players if self.hosted else 0) - self.is_hosting_here
        if others > 0:
            who = "One other player is" if others == 1 else f"{others} other players are"
            self.question = Question("Quit and stop the server?", f"{who} using it.", "Quit", self.quit)
        else:
            self.quit()

    def quit(self) -> None:
        """End the program."""
        self.is_quitting = True

    def close(self) -> None:
        """Say goodbye, and stop our servers."""
        self.pump()
        self.open(Page.MENU)
        if self._last_link is not None:
            self._last_link.wait()
        for child in filter(None, (self._private, self.hosted)):
            child.stop()

    def pump(self) -> bool:
        """Let the visit hear from the network, and tell whether it did."""
        if self.visit is None:
            return False
        heard = self.visit.pump()
        for result in self.visit.session.take_results():
            self._record(result)
        return heard

    def _record(self, result: Result) -> None:
        """Keep a result if it is a best score, and print it."""
        try:
            if self._bests.submit(result.started.settings, result.finished.outcome):
                self.new_best_in = result.started.match_id
            self._known_bests.pop(best_name(result.started.settings) or "", None)
        except TroubleError as trouble:
            self._warn(str(trouble))
        print_result(result, self.launch.in_json)

    def best(self, settings: Settings) -> Decimal | None:
        """Give the best score for these settings, if there is one."""
        name = best_name(settings)
        return None if name is None else self._best_by_name(name)

    def _best_by_name(self, name: str) -> Decimal | None:
        """Read a best score once, and warn if its file is at fault."""
        if name not in self._known_bests:
            self._known_bests[name] = None
            try:
                self._known_bests[name] = self._bests.read(name)
            except TroubleError as trouble:
                self._warn(str(trouble))
        return self._known_bests[name]

    def _warn(self, warning: str | None) -> None:
        """Show a problem in the window and in the terminal."""
        if warning is not None:
            self.warning = printable(warning)
            print(self.warning, file=sys.stderr)
