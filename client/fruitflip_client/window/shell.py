"""Where the player is in the game, and the moves that take them elsewhere. Screens read it and call it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from fruitflip_client.files.profiles import Profiles
from fruitflip_client.files.recent import note_visit
from fruitflip_client.files.replays import load_replay
from fruitflip_client.launch import Launch
from fruitflip_client.network.child import ChildServer
from fruitflip_client.network.client import Client
from fruitflip_client.network.discovery import Search
from fruitflip_client.network.thread import Locator, NetworkThread
from fruitflip_client.session.replay_player import ReplayPlayer
from fruitflip_client.session.session import Session
from fruitflip_client.window.look import Look
from fruitflip_client.window.notes import Notes
from fruitflip_client.window.records import Records
from fruitflip_client.window.selections import Choice, Lesson, Page, Question, Tab
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.address import Address, KnownServer, read_address
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import Browse, Join, Request, Visibility, Watch
from fruitflip_shared.replay import SUFFIX
from fruitflip_shared.system.child_process import NO_DATABASE
from fruitflip_shared.system.paths import data_folder


class Shell:
    """The state that outlives any one screen."""

    def __init__(self, launch: Launch) -> None:
        """Claim a profile, and read the best score."""
        self.launch = launch  # What the command line asked for.
        self.page = Page.MENU  # Shown while there is no visit.
        self.tab = Tab.PLAY  # Shown in a server's lobby.
        self.choice = Choice()  # Kept from screen to screen.
        self.typed_address = ""  # Kept, so that a mistyped one can be corrected.
        self.client: Client | None = None  # The stay on a server, if any.
        self.replay_player: ReplayPlayer | None = None  # A replay, shown over anything but a live match.
        self.lesson: Lesson | None = None  # A mode's explanation, shown over anything else.
        self.question: Question | None = None  # Covers the screen until it is answered.
        self.notes = Notes()  # News that does not stop play.
        self.try_again: Callable[[], None] = self.follow_command  # Begins the last visit afresh.
        self.tables_watched = 0  # At parties, so that each visit can be to another table.
        self.is_quitting = False  # Set when the program is to end.
        self.hosted: ChildServer | None = None  # The server for friends. It runs until the program ends.
        self._private: ChildServer | None = None  # The server for solo and bot play.
        self._child_in_use: ChildServer | None = None  # Which of the two the visit is on, if either.
        self._hosted_wish: MatchOptions | None = None  # What we last tried to host.
        self._is_noted = False  # Whether the visit's server is among the recent ones yet.
        self._last_link: NetworkThread | None = None  # May still be saying goodbye.
        self.profiles = Profiles(data_folder() / "profiles")  # One is held until the program ends.
        self.password = launch.password  # For the next server that is joined.
        self.name = launch.name  # Stands in for the profile's, until another is chosen.
        if self.profiles.warning is not None:
            self.notes.warn(self.profiles.warning)
        self.records = Records(launch, self.notes)  # Best scores and replays.
        self.look = Look(self.notes, launch.deck)  # Settings and pictures.

    @property
    def identity(self) -> Identity:
        """Who this window plays as."""
        identity = self.profiles.identity
        return identity._replace(name=self.name or identity.name, password=self.password)

    def follow_command(self) -> None:
        """Go where the command line said. A command plays at once; only the menu asks for a name."""
        launch = self.launch
        if launch.command == "play" and launch.wish is not None:
            self.play(launch.wish, launch.rival)
        elif launch.command == "host":
            self.host(launch.wish)
        elif launch.command == "join":
            self.join(launch.address, launch.code, launch.wish, launch.watch)
        elif launch.replay is not None:
            self.show_replay(launch.replay)
        elif not (self.name or self.profiles.is_named):
            self.page = Page.NAME

    def open_dropped(self, path: Path) -> None:
        """Show a replay, unless a match of ours is on; anything else is taken for a deck."""
        play = self.client.session.state.match if self.client else None
        if path.suffix.lower() != SUFFIX:
            self.look.load_deck(path)
        elif play is None or not play.is_ours:
            self.show_replay(path)

    def once_explained(self, mode: str, action: Callable[[], object]) -> None:
        """Do something that starts a mode; the first time, after its lesson."""
        if mode in self.look.preferences.explained:
            action()
        else:
            self.lesson = Lesson(mode, action)

    def finish_lesson(self) -> None:
        """Go on to what the lesson came before."""
        lesson, self.lesson = self.lesson, None
        if lesson is not None:
            self.mark_explained(lesson.mode)
            lesson.then()

    def mark_explained(self, mode: str) -> None:
        """Note that the player knows a mode now."""
        if mode not in self.look.preferences.explained:
            self.look.change(explained=(*self.look.preferences.explained, mode))

    def play(self, wish: MatchOptions, rival: Level | None = None) -> None:
        """Play solo or against a bot, on a private server."""
        if self._private is None or not self._private.is_running:
            self._private = ChildServer.private()
        self._go(self._private.locate, Join(wish, bot=rival), self._private)

    def host(self, wish: MatchOptions | None, database: str | None = None) -> None:
        """Start a server for friends, unless ours is running, and open a room on it or go to its lobby."""
        launch, self._hosted_wish, self.password = self.launch, wish, self.launch.password
        if self.hosted is None or not self.hosted.is_running:
            title, database = f"{self.identity.name}'s game", database or launch.database
            self.hosted = ChildServer(
                launch.password, host=launch.host, port=launch.port, database=database, name=title
            )
        self._go(
            self.hosted.locate, Browse() if wish is None else Join(wish, door=Visibility.PUBLIC), self.hosted
        )
        self.tab = Tab.INVITE if wish is None else Tab.PLAY

    def host_without_saving(self) -> None:
        """Try hosting again, now with no database."""
        self.host(self._hosted_wish, NO_DATABASE)

    def join(
        self, address: Address | None, code: str | None, wish: MatchOptions | None = None, watch: bool = False
    ) -> None:
        """Join a server, or with no address look for one: a room, a quick match, or else its lobby."""
        request = Watch(code) if watch else Join(wish, code) if wish or code else Browse()
        self._go(Search() if address is None else lambda: address, request, None)

    def _go(self, locate: Locator, request: Request, child: ChildServer | None) -> None:
        """Begin a visit."""
        self.open(self.page)
        self.try_again = partial(self._go, locate, request, child)
        self.client, self._child_in_use, self._is_noted = Client(self.identity, locate, request), child, False

    def open(self, page: Page) -> None:
        """Leave any server, which forfeits a live match, and show a page."""
        if self.client is not None:
            self.client.end()
            self._last_link = self.client.link
        self.page, self.tab = page, Tab.PLAY
        self.client = self.question = self.replay_player = self.lesson = None

    def show_replay(self, path: Path) -> None:
        """Show a replay's file, or say what is wrong with it."""
        with self.notes.catching():
            self.replay_player = ReplayPlayer(load_replay(path))

    @property
    def is_hosting_here(self) -> bool:
        """Whether the visit is on our own server for friends."""
        return self.client is not None and self.hosted is not None and self._child_in_use is self.hosted

    @property
    def is_private(self) -> bool:
        """Whether the visit is on a server that nobody else can reach."""
        return self._private is not None and self._child_in_use is self._private

    @property
    def guests(self) -> int:
        """How many others are on our server for friends."""
        return max(0, (self.hosted.players if self.hosted else 0) - self.is_hosting_here)

    def request_quit(self) -> None:
        """End the program, asking first only if that would stop a server that others are using."""
        if self.guests:
            who = "One other player is" if self.guests == 1 else f"{self.guests} other players are"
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
        if self.client is None or not self.client.pump():
            return False
        session = self.client.session
        for result in session.state.take_results():
            self.records.keep(result)
        if session.state.online:
            self._while_online(session)
        return True

    def _while_online(self, session: Session) -> None:
        """Remember the server, show a refusal where we stand, and let a match of ours end any replay."""
        if not self._is_noted and self._child_in_use is None:
            self._is_noted = True
            note_visit(KnownServer(session.title, read_address(session.url)))
        if notice := session.take_notice():
            self.notes.tell(f"From the host: {notice}")
        if refusal := session.take_refusal():
            self.notes.warn(refusal)
        if session.state.match is not None and session.state.match.is_ours:
            self.replay_player = self.lesson = None
