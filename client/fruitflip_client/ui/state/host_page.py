"""Hosting a party from the window, which starts the server and opens the host's page in a browser."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

from msgspec.structs import asdict

from fruitflip_client.files.last_game import Game
from fruitflip_client.files.profiles import Profiles
from fruitflip_client.launch import Launch
from fruitflip_client.ui.state.connection import Connection
from fruitflip_client.ui.state.deck_choice import DeckChoice
from fruitflip_client.ui.state.deck_sharer import Sharing
from fruitflip_client.ui.state.language import LanguageChoice
from fruitflip_client.ui.state.toasts import Toasts
from fruitflip_client.ui.widgets.devices import Devices
from fruitflip_decks.deck import Deck
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.client_messages import Host
from fruitflip_shared.text.catalogue import tr

Query = dict[str, object]


class HostPage:
    """Opens the page on which a party is run: on our own server, or on the server whose lobby we are in."""

    def __init__(
        self,
        connection: Connection,
        profiles: Profiles,
        decks: DeckChoice,
        toasts: Toasts,
        devices: Devices,
        language: LanguageChoice,
    ) -> None:
        """Make the opener of the page."""
        self._connection = connection  # Starts our own server.
        self._profiles = profiles  # Has the secret.
        self._decks = decks  # Has the deck that was chosen.
        self._toasts = toasts  # Say when no browser could be opened.
        self._devices = devices  # Opens a browser.
        self._language = language  # Says whether the player has chosen a language.

    def open_library(self) -> None:
        """Start our server, and open the page at the host's decks and reports, or at their open party."""
        self._start(lambda: None, lambda _: self._open_own({}))

    def go_back(self, if_ended: Callable[[], object]) -> None:
        """Start our server, and open the page of the party that we were hosting, unless it has ended."""
        self._start(lambda: None, lambda _: self._open_own({}) if self._has_party else if_ended())

    @property
    def _has_party(self) -> bool:
        """Whether our server says that we have a party, which may be over."""
        session = self._connection.session
        return bool(session and session.state.hosting and session.state.hosting.party)

    def propose(self, game: Game) -> None:
        """Start our server, and open the page with a game and the deck in use, for the host to confirm."""
        choose = partial(self._deck_for, game.options, is_confirmed=True)
        self._start(choose, lambda deck: self._open_own(_proposal(game, deck)))

    def open_party(self, launch: Launch, options: MatchOptions) -> None:
        """Do what `host --party` asks. A deck that the window only remembers is used only if it is shared."""
        choose = partial(self._deck_for, options, is_confirmed=launch.deck is not None)
        self._start(choose, partial(self._ask_for_party, launch, options))

    def _deck_for(self, options: MatchOptions, is_confirmed: bool) -> Deck | None:
        """Give the deck for a party: the deck in use if the host confirms it, or else the shared deck."""
        deck = self._decks.deck if is_confirmed else self._decks.shared_deck
        return deck if MODES[options.mode].has_board else None

    def _ask_for_party(self, launch: Launch, options: MatchOptions, deck: str | None) -> None:
        """Open the party, and print the address of its page."""
        session = self._connection.session
        assert session is not None
        if session.state.party is not None and not session.state.party.is_over:
            self._toasts.tell(tr("hosting.still-open"))
        session.ask(Host(None, options, launch.rounds, deck, has_controls=False), self._devices.now())
        self._open_own({}, launch.opens_browser)
        print(f"host page: {self._connection.host_link}", flush=True)

    def _start(self, choose: Callable[[], Deck | None], then: Callable[[str | None], object]) -> None:
        """Start our server, and upload any deck to the host's library."""
        self._connection.host_group(Sharing(choose, then, is_listed=True))

    def _open_own(self, proposal: Query, opens_browser: bool = True) -> None:
        """Open the page on our own server. Only its first opening proposes a game."""
        assert self._connection.session is not None
        page = f"{read_address(self._connection.session.url).link}host"
        secret = self._profiles.host_secret.hex()
        self._connection.host_link = f"{page}{self._query({})}#{secret}"
        if opens_browser:
            self.open(f"{page}{self._query(proposal)}#{secret}")

    def open_elsewhere(self, game: Game) -> None:
        """Open the page of someone else's server. It is not given our secret, and makes one of its own."""
        session = self._connection.session
        assert session is not None
        if session.allows_browsers:
            self.open(f"{read_address(session.url).link}host{self._query(_proposal(game, None))}")
        else:
            self._toasts.warn(tr("hosting.no-page"))

    def _query(self, proposal: Query) -> str:
        """Give the query of the page's address. Unless a language was chosen, the page picks its own."""
        wanted = {
            name: value for name, value in (proposal | {"lang": self._language.chosen}).items() if value
        }
        return f"?{urlencode(wanted)}" if wanted else ""

    def open(self, link: str) -> None:
        """Open a link in the browser. If there is none, copy the link."""
        if not self._devices.open_link(link):
            self._devices.copy(link)
            self._toasts.warn(tr("hosting.no-browser"))


def _proposal(game: Game, deck: str | None) -> Query:
    """Give the part of the page's address that proposes a game."""
    return asdict(game.options) | {"players": None, "rounds": game.rounds, "deck": deck}
