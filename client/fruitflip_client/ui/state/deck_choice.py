"""The deck that the player has chosen, their saved decks, and which deck a match is shown with."""

import os
from functools import partial
from pathlib import Path

from fruitflip_assets import example_lists
from fruitflip_client.errors import UserError
from fruitflip_client.files import decks
from fruitflip_client.launch import Launch
from fruitflip_client.session.pictures import Pictures
from fruitflip_client.ui.state.deck_loader import DeckLoader
from fruitflip_client.ui.state.faces import Faces
from fruitflip_client.ui.state.host_faces import HostFaces
from fruitflip_client.ui.state.preferences import Preferences
from fruitflip_client.ui.state.toasts import Toasts
from fruitflip_client.ui.widgets.devices import Devices
from fruitflip_decks.deck import Deck, DeckError, usual_deck
from fruitflip_shared.game.board import CARDS_PER_FACE
from fruitflip_shared.game.settings import DEFAULT_CARDS
from fruitflip_shared.protocol.server_messages import Started
from fruitflip_shared.text.catalogue import tr

NAMED_SKIPS = 2
MAX_RECENT_DECKS = 20


class DeckChoice:
    """Keeps the deck in use. The settings remember the deck, and whether it is shared."""

    def __init__(self, preferences: Preferences, toasts: Toasts, devices: Devices, launch: Launch) -> None:
        """Use the deck from the command line, or else start to load the deck that the settings name."""
        deck, values = launch.deck, preferences.values
        self.deck = deck  # The player's own cards, if any.
        self._as_loaded = deck  # That deck, before any pictures were paired with their names.
        self.loader: DeckLoader | None = None  # The deck that is loading, if any.
        self._host_faces: HostFaces | None = None  # The cards of the last match that had a host's deck.
        self._preferences = preferences  # Remembers the choice.
        self._devices = devices  # Opens the file picker.
        self._toasts = toasts  # Shows news and problems.
        # The path of the one deck that may be shared. Any other deck starts private.
        self._shared = decks.path_of(values.shared_deck) if values.shared_deck else None
        if launch.shares_deck and deck and deck.path:
            self._shared = deck.path.absolute()
        if deck is None and values.deck:
            self.loader = DeckLoader(partial(decks.path_of, values.deck), is_new=False)

    def note_match(self, started: Started, pictures: Pictures) -> None:
        """If a match has a host's cards, keep them for the match, its replay and its review."""
        if started.pairs and (self._host_faces is None or self._host_faces.started is not started):
            self._host_faces = HostFaces(started, pictures)

    def faces_for(self, started: Started) -> Faces | HostFaces:
        """Give a match's cards. This is the one place that decides which deck they come from."""
        if self._host_faces is not None and self._host_faces.started.match_id == started.match_id:
            return self._host_faces
        deck, cards = self.deck or usual_deck(), started.settings.cards
        if len(deck.pairs) < cards // CARDS_PER_FACE:
            self._toasts.tell(tr("decks.too-small", name=deck.name, count=len(deck.pairs)))
        elif deck.pairs_on_board(cards, started.match_id) < cards // CARDS_PER_FACE:
            self._toasts.tell(tr("decks.too-alike", name=deck.name))
        return Faces(deck, started.match_id, cards)

    @property
    def shared_deck(self) -> Deck | None:
        """The deck in use, if the rooms and parties that we host are to play with it."""
        deck = self.deck
        return deck if deck and deck.path and deck.path.absolute() == self._shared else None

    @property
    def will_share(self) -> bool:
        """Whether the deck in use is shared, or the remembered deck is shared and is still loading."""
        is_remembering = self.loader is not None and not self.loader.is_new
        return self.shared_deck is not None or (
            is_remembering and decks.path_of(self._preferences.values.deck) == self._shared
        )

    def share(self, path: Path | None) -> None:
        """Share a deck whenever it is in use. None stops the sharing."""
        self._shared = path and path.absolute()
        self._preferences.change(shared_deck="" if path is None else decks.setting_of(path))

    def saved_decks(self) -> list[Path]:
        """Give the lists that were typed here, and the other decks that were opened and are still there."""
        opened = (decks.path_of(setting) for setting in self._recent_decks())
        return list(dict.fromkeys([*decks.typed_lists(), *filter(os.path.exists, opened)]))

    def _recent_decks(self, *new: str) -> tuple[str, ...]:
        """List the opened decks, other than typed lists and examples, as the settings name them."""
        named = dict.fromkeys(
            filter(None, (*self._preferences.values.recent_decks, self._preferences.values.deck, *new))
        )
        listed_anyway = {*decks.typed_lists(), *example_lists()}
        return tuple(name for name in named if decks.path_of(name) not in listed_anyway)[-MAX_RECENT_DECKS:]

    def load_deck(self, path: Path) -> None:
        """Start to load a new deck. The old deck stays in use until the new deck has loaded."""
        self.loader = DeckLoader(lambda: path)

    def paste_deck(self, text: str) -> None:
        """Start to load a pasted list. It is kept as a file, unless it has no pairs."""
        if text.strip():
            self.loader = DeckLoader(partial(decks.save_pasted, text), is_pasted=True)
        else:
            self._toasts.warn(tr("decks.nothing-to-paste"))

    def pick_deck(self, is_folder: bool) -> None:
        """Open the file picker, unless it is open, and load what is chosen there."""
        if self.loader is None or self.loader.path is not None:
            self.loader = DeckLoader(partial(self._devices.pick_deck, is_folder))

    def use_usual_faces(self) -> None:
        """Go back to the game's own pictures."""
        self.deck = self._as_loaded = self.loader = None
        self._preferences.change(deck="", recent_decks=self._recent_decks())

    def remove_deck(self) -> None:
        """Take the deck in use off the list. Its file is deleted only if the list was typed here."""
        path = self.deck.path if self.deck else None
        with self._toasts.catching():
            if path in decks.typed_lists():
                decks.delete_typed(path)
            others = tuple(name for name in self._recent_decks() if decks.path_of(name) != path)
            self._preferences.change(deck="", recent_decks=others)
            self.share(None)
            self.use_usual_faces()

    @property
    def can_pair_with_names(self) -> bool:
        """Whether the deck is of pictures alone."""
        return self._as_loaded is not None and self._as_loaded.is_plain

    def pair_with_names(self, with_names: bool) -> None:
        """Pair each picture with its file's name, or with itself."""
        self._preferences.change(with_names=with_names)
        self._use(self._as_loaded)

    def _use(self, deck: Deck | None) -> None:
        """Play with a deck. If two pictures would get the same name, none is paired with its name."""
        self.deck = self._as_loaded = deck
        try:
            self.deck = deck.with_names() if deck and self._preferences.values.with_names else deck
        except DeckError as error:
            self._toasts.warn(str(error))

    def poll(self) -> bool:
        """Take a deck that has finished loading, and tell whether there is progress to show."""
        loader = self.loader
        if loader is None or not loader.is_done:
            return loader is not None and loader.path is not None
        self.loader = None
        if isinstance(loader.outcome, UserError):
            self._toasts.warn(str(loader.outcome))
        elif loader.outcome is not None and loader.path is not None:
            if loader.is_new:
                setting = decks.setting_of(loader.path)
                self._toasts.tell(_announcement(loader.outcome, loader.path == self._shared))
                self._preferences.change(deck=setting, recent_decks=self._recent_decks(setting))
            elif loader.outcome.skipped:  # What could be read last time may not be now.
                self._toasts.tell(" ".join(abridged(loader.outcome.skipped, NAMED_SKIPS)))
            self._use(loader.outcome)
        return True


def abridged(notes: list[str], shown: int) -> list[str]:
    """Give the first few notes on how a deck was read, and say where any others are."""
    more = len(notes) - shown
    return [*notes[:shown], tr("decks.more-notes", count=more)] if more > 0 else notes


def _announcement(deck: Deck, is_shared: bool) -> str:
    """Say that a deck has been loaded, and what was left out of it."""
    if deck.is_plain:
        key = "decks.pictures-shared" if is_shared else "decks.pictures-loaded"
    else:
        key = "decks.pairs-shared" if is_shared else "decks.pairs-loaded"
    sentences = [tr(key, count=len(deck.pairs))]
    if (filled := deck.pairs_on_board(DEFAULT_CARDS) * CARDS_PER_FACE) < DEFAULT_CARDS:
        sentences.append(tr("decks.fills-up-to", cards=filled))
    return " ".join(sentences + abridged(deck.skipped, NAMED_SKIPS))
