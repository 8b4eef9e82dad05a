"""The window's connection to a server, and the servers that it starts itself."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from time import perf_counter

from msgspec.structs import replace

from fruitflip_client.files.profiles import Profiles
from fruitflip_client.files.recent import remember_server
from fruitflip_client.files.unfinished import forget_match, note_match
from fruitflip_client.hosting.child_server import ChildServer
from fruitflip_client.hosting.deck_upload import WAIT_FOR_UPLOAD
from fruitflip_client.launch import Launch
from fruitflip_client.network.client import Client
from fruitflip_client.network.discovery import find_server
from fruitflip_client.network.thread import Locator
from fruitflip_client.session.session import Session
from fruitflip_client.ui.state.deck_choice import DeckChoice
from fruitflip_client.ui.state.deck_sharer import DeckSharer, Sharing
from fruitflip_client.ui.state.navigation import LobbyPage, Navigation
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import DUEL, NO_HANDICAP, SOLO, MatchOptions
from fruitflip_shared.protocol.address import Address, KnownServer, read_address, read_code, read_invite
from fruitflip_shared.protocol.client_messages import (
    SINGLE_MATCHES,
    Browse,
    Destination,
    Join,
    Visibility,
    Watch,
    host_key,
)
from fruitflip_shared.protocol.party_commands import CloseParty
from fruitflip_shared.system.child_process import NO_DATABASE, UNNAMED_TITLE
from fruitflip_shared.text.catalogue import tr

# A code as servers make them. Few computers have such a name, since it has no I, L or O.
ROOM_CODE = re.compile("[A-HJKMNP-Z2-9]{6}", re.IGNORECASE)


class Connection:
    """The connection to one server at a time: our private server, our server for friends, or another."""

    def __init__(
        self,
        launch: Launch,
        profiles: Profiles,
        navigation: Navigation,
        decks: DeckChoice,
        sharer: DeckSharer,
    ) -> None:
        """Create the window's connection, which is not yet connected to any server."""
        self.password = ""  # The password that is tried on the present server.
        self.host_link = ""  # The host's page on our own server, with its secret, while we host a group.
        self.typed_invite = ""  # The last invite that was typed, so that a mistake can be corrected.
        self.hosted: ChildServer | None = None  # The server for friends. It runs until the program ends.
        self._passwords: dict[Address, str] = {}  # Each server's password, until the program ends.
        self._first_password = launch.password  # The command line's password, until it has been used once.
        self._joined: Address | None = None  # The last server that was joined, if it was named.
        self._noted_profile: int | None = None  # Whose unfinished match is noted on disk.
        self._launch = launch  # Says how to host.
        self._profiles = profiles  # Says who connects.
        self._navigation = navigation  # Is reset by each new connection.
        self._decks = decks  # Says which deck is shared.
        self._sharer = sharer  # Uploads a deck before the room that needs it is opened.
        self._client: Client | None = None  # The present connection.
        self._last_client: Client | None = None  # The previous connection, which may still be closing.
        self._private: ChildServer | None = None  # The server for solo and bot play.
        self._child_in_use: ChildServer | None = None  # Which of our two servers we are on, if either.
        self._host_again: Callable[[str | None], None] = lambda _: None  # Hosts again, on another database.
        self._others_to_try: list[Address] = []  # The listed games that may have a typed room code.
        self._retry: Callable[[], None] = lambda: None  # Repeats the last attempt to connect.
        self._is_remembered = False  # Whether the server is among the recent ones yet.

    @property
    def session(self) -> Session | None:
        """The session, while there is a connection."""
        return self._client.session if self._client else None

    @property
    def is_hosting_here(self) -> bool:
        """Whether we are on our own server for friends."""
        return self.hosted_here is not None

    @property
    def hosted_here(self) -> ChildServer | None:
        """Our own server for friends, while we are on it."""
        return self.hosted if self._client is not None and self._child_in_use is self.hosted else None

    @property
    def is_private(self) -> bool:
        """Whether we are on a server that nobody else can reach."""
        return self._private is not None and self._child_in_use is self._private

    @property
    def guests(self) -> int:
        """How many others are on our server for friends, apart from this window and the host's page."""
        return max(0, (self.hosted.players if self.hosted else 0) - self.is_hosting_here - self.hosts_group)

    def play(
        self,
        options: MatchOptions,
        bot: Level | None = None,
        handicap: int = NO_HANDICAP,
        best_of: int = SINGLE_MATCHES,
    ) -> None:
        """Play on a private server: solo, or against a bot."""
        handicap = handicap if options.players == DUEL else NO_HANDICAP
        self._play(Join(options, bot=bot, handicap=handicap, best_of=best_of))

    def play_together(
        self, options: MatchOptions, partner: str, handicaps: Sequence[int], best_of: int
    ) -> None:
        """Play on a private server, with two people in this window. The second handicap is the partner's."""
        own, other = handicaps
        self._play(Join(options, handicap=own, partner=partner, best_of=best_of, partner_handicap=other))

    def _play(self, request: Join) -> None:
        """Start our private server if need be, and send it a request."""
        if self._private is None or not self._private.is_running:
            self._private = ChildServer.private()
        self.password = ""
        self._connect(self._private.locate, request, self._private)

    def host(
        self, options: MatchOptions | None, handicap: int = NO_HANDICAP, best_of: int = SINGLE_MATCHES
    ) -> None:
        """Open a room on our server for friends; or with no options go to its lobby."""
        if options is None:
            self._host(Browse(), None, self._launch.database)
        elif self._decks.will_share and MODES[options.mode].has_board:
            request = Join(options, visibility=Visibility.PRIVATE, handicap=handicap, best_of=best_of)
            self._host(WAIT_FOR_UPLOAD, self._with_deck(request), self._launch.database)
        else:
            request = Join(options, visibility=Visibility.PUBLIC, handicap=handicap, best_of=best_of)
            self._host(request, None, self._launch.database)

    def host_group(self, sharing: Sharing) -> None:
        """Start our server for a party, which is run from the browser."""
        self._host(WAIT_FOR_UPLOAD, sharing, self._launch.database)

    def _with_deck(self, request: Join) -> Sharing:
        """Plan to upload the shared deck, and then to open a room with it."""
        return Sharing(lambda: self._decks.shared_deck, partial(self._open_room, request))

    def _open_room(self, request: Join, deck: str | None) -> None:
        """Open a room with a deck that has been uploaded."""
        assert self.session is not None
        self.session.ask(replace(request, deck=deck), perf_counter())

    def _host(self, request: Destination, sharing: Sharing | None, database: str | None) -> None:
        """Start a server for friends, unless ours is running, and send it a request."""
        self.password, self._host_again = self._launch.password, partial(self._host, request, sharing)
        owner = f"{self._profiles.identity.key.hex()},{host_key(self._profiles.host_secret).hex()}"
        if self.hosted is not None and self.hosted.owner != owner and not self.guests:
            self.stop_hosting()
        if self.hosted is None or not self.hosted.is_running:
            is_public = request == Browse() or getattr(request, "visibility", None) is Visibility.PUBLIC
            self.hosted = self._start_server(owner, database, is_public)
        self._connect(self.hosted.locate, request, self.hosted, sharing)
        self._navigation.show_lobby_page(LobbyPage.INVITE if isinstance(request, Browse) else LobbyPage.PLAY)

    def _start_server(self, owner: str, database: str | None, is_public: bool) -> ChildServer:
        """Start a server for friends. Its title names the player only if they open something public."""
        launch, name = self._launch, self._profiles.identity.name
        return ChildServer(
            launch.password,
            host=launch.host,
            port=launch.port,
            database=database,
            name=tr("own-server.title", name=name) if is_public else UNNAMED_TITLE,
            owner=owner,
            profile=str(self._profiles.own_folder.absolute()),
            invite=launch.public_url.url if launch.public_url and not launch.tunnel else None,
        )

    def host_without_saving(self) -> None:
        """Try hosting again, now with no database."""
        self._host_again(NO_DATABASE)

    @property
    def hosts_group(self) -> bool:
        """Whether we are on our own server as a party's host."""
        return self.is_hosting_here and bool(self.host_link)

    @property
    def is_preparing(self) -> bool:
        """Whether we are logged in only to upload a deck, before a room or the host's page is opened."""
        return self.session is not None and self.session.state.hosting is not None and not self.hosts_group

    def stop_hosting(self) -> None:
        """Close our party, leave, wait until that has been sent, and stop our server for friends."""
        if self.hosts_group and self.session is not None:
            self.session.say(CloseParty(), perf_counter())
        self.leave()
        if self._last_client is not None:
            self._last_client.thread.wait()
        if self.hosted is not None:
            self.hosted.stop()
            self.hosted = None

    def join_with_deck(self, address: Address | None, request: Join) -> None:
        """Upload the shared deck to a server, and open a private room with it."""
        self._join(address, WAIT_FOR_UPLOAD, self._with_deck(request))

    def join(
        self,
        address: Address | None,
        code: str | None,
        options: MatchOptions | None = None,
        watch: bool = False,
        handicap: int = NO_HANDICAP,
        best_of: int = SINGLE_MATCHES,
    ) -> None:
        """Join a server, or with no address look for one: a room, a quick match, or else its lobby."""
        join = Join(options, code, handicap=handicap, best_of=best_of)
        request = Watch(code) if watch else join if options or code else Browse()
        self._join(address, request)

    def go_back(self, url: str | None, request: Destination) -> None:
        """Ask for an earlier place again. With no URL its server was ours, and so is started again."""
        if url is None:
            self._host(request, None, self._launch.database)
        else:
            self._join(read_address(url), request)

    def _join(self, address: Address | None, request: Destination, sharing: Sharing | None = None) -> None:
        """Connect to someone else's server. It is never sent another server's password."""
        self._joined = address and address._replace(code=None)
        self._use_password(self._passwords.get(self._joined, "") if self._joined else "")
        self._connect(cache(find_server) if address is None else lambda: address, request, None, sharing)

    def _use_password(self, password: str) -> None:
        """Choose the password for the server being joined. Only the first server gets the --password flag."""
        self.password, self._first_password = password or self._first_password, ""
        if self._joined is not None:
            self._passwords[self._joined] = self.password

    def join_invite(self, text: str, listed: Sequence[Address] = ()) -> None:
        """Join by a typed invite, or look for a server if it is blank. Raises ValueError if it is malformed.

        A room code alone is tried on each of the games that are listed on this network.
        """
        self.typed_invite, typed = text, text.strip()
        if typed.startswith("#") or (listed and ROOM_CODE.fullmatch(typed)):
            self._try_code(read_code(typed), listed)
        else:
            address = read_invite(text) if typed else None
            self.join(address, address and address.code)

    def _try_code(self, code: str, servers: Sequence[Address]) -> None:
        """Ask the first of some servers for a room, and keep the others in case it has no such room."""
        self.join(next(iter(servers), None), code)
        self._others_to_try = [server._replace(code=code) for server in servers[1:]]

    def retry_with(self, password: str) -> None:
        """Connect again, with a password."""
        self._use_password(password)
        self._retry()

    def _connect(
        self,
        locate: Locator,
        request: Destination,
        child: ChildServer | None,
        sharing: Sharing | None = None,
    ) -> None:
        """Leave any server, and connect to another."""
        self.leave()
        self.host_link = ""
        self._navigation.reset()
        self._retry = partial(self._connect, locate, request, child, sharing)
        self._sharer.begin(sharing)
        identity = self._profiles.identity
        self._client = Client(identity._replace(password=self.password), locate, request)
        self._child_in_use, self._is_remembered = child, False

    def poll(self) -> bool:
        """Give the session what the network has brought, and tell whether there was anything."""
        if self._client is None or not self._client.pump():
            return False
        session = self._client.session
        if self._others_to_try and (session.refusal or session.error):
            self._try_code(self._others_to_try[0].code or "", self._others_to_try)
            return True
        if session.state.room or session.state.party:
            self._others_to_try = []
        if session.state.online and not self._is_remembered and self._child_in_use is None:
            self._is_remembered = True
            remember_server(KnownServer(session.title, read_address(session.url)))
        self._note_match(session)
        return True

    def _note_match(self, session: Session) -> None:
        """Keep a note on disk for as long as we have a live match on a server that others can use."""
        if not self._is_in_duel:
            self._forget_match()
        elif self._noted_profile is None:
            self._noted_profile = self._profiles.number
            note_match(self._noted_profile, None if self.is_hosting_here else session.url)

    def _forget_match(self) -> None:
        """Remove the note of an unfinished match, if we have made such a note."""
        if self._noted_profile is not None:
            forget_match(self._noted_profile)
            self._noted_profile = None

    @property
    def _is_in_duel(self) -> bool:
        """Whether we have a live match against a real opponent, on a server that is not private."""
        if self.session is None or self.session.error is not None or self.is_private:
            return False
        match, room = self.session.state.match, self.session.state.room
        is_for_fun = room is None or room.has_stand_in or room.settings.players == SOLO
        return match is not None and match.is_ours and not is_for_fun

    def keep_seat(self) -> None:
        """If we have a live match on someone else's server, hang up without giving it up."""
        if self._client is not None and self._is_in_duel and not self.is_hosting_here:
            self._client.hang_up()
            self._last_client, self._client, self._noted_profile = self._client, None, None

    def flush(self) -> None:
        """Send the session's messages now, without waiting for the next frame."""
        if self._client is not None:
            self._client.flush()

    def leave(self) -> None:
        """Leave any server, which forfeits a live match."""
        self._forget_match()
        self._others_to_try = []
        if self._client is not None:
            self._client.end()
            self._last_client, self._client = self._client, None

    def close(self) -> None:
        """Leave, and stop our servers."""
        self.stop_hosting()
        if self._private is not None:
            self._private.stop()
