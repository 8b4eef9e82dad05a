"""The player's preferences: their settings, and their own card pictures."""

import threading
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from fruitflip_client.errors import UserError
from fruitflip_client.files.preferences import PreferenceValues, read_preferences, write_preferences
from fruitflip_client.ui.devices import Devices, Sound
from fruitflip_client.ui.faces import Faces
from fruitflip_client.ui.toasts import Toasts
from fruitflip_decks.deck import Deck, DeckError, usual_deck
from fruitflip_shared.game.board import CARDS_PER_FACE
from fruitflip_shared.protocol.server_messages import Started
from fruitflip_shared.system.paths import settings_file

NAMED_SKIPS = 2


class DeckLoader:
    """The loading of one deck, on a thread so that the window goes on drawing."""

    def __init__(self, path: Path, is_new: bool) -> None:
        """Start the thread."""
        self.is_new = is_new  # False for the deck in the settings, which is loaded quietly.
        self.progress = (0, 0)  # Files done, of how many.
        self.outcome: Deck | UserError | None = None  # Set when it has finished.
        threading.Thread(target=self._load, args=(path,), name="deck", daemon=True).start()

    def _load(self, path: Path) -> None:
        """Load the deck, and keep it or the error."""
        from fruitflip_decks.loading import load_deck

        try:
            self.outcome = load_deck(path, lambda *progress: setattr(self, "progress", progress))
        except DeckError as error:
            self.outcome = UserError(str(error))


class Preferences:
    """The owner of the settings and the deck. A change takes effect at once, even if it cannot be saved."""

    def __init__(self, toasts: Toasts, devices: Devices, deck: Deck | None) -> None:
        """Read the settings, and start on their deck unless the command line gave one."""
        self.values = PreferenceValues()  # The current settings.
        self.deck = deck  # The player's own pictures, if any.
        self.loader: DeckLoader | None = None  # The deck that is loading, if any.
        self._devices = devices  # Play the sounds.
        self._toasts = toasts  # Show a problem.
        with toasts.catching():
            self.values, remarks = read_preferences(settings_file())
            if remarks:
                toasts.warn(remarks[0])
        if deck is None and self.values.deck:
            self.loader = DeckLoader(Path(self.values.deck).expanduser(), is_new=False)

    @property
    def reduced_motion(self) -> bool:
        """Whether needless movement is left out."""
        return self.values.reduced_motion

    def change(self, **changes: Any) -> None:
        """Change settings, now and in the file."""
        self.values = replace(self.values, **changes)
        with self._toasts.catching():
            write_preferences(settings_file(), changes)

    def toggle(self, name: str) -> None:
        """Switch a setting on or off."""
        self.change(**{name: not getattr(self.values, name)})

    def mark_explained(self, mode: str) -> None:
        """Note that the player knows a mode, and needs no lesson in it."""
        if mode not in self.values.explained:
            self.change(explained=(*self.values.explained, mode))

    def play_sound(self, name: Sound) -> None:
        """Play a sound."""
        self._devices.play_sound(name, 0 if self.values.muted else self.values.volume)

    def faces_for(self, started: Started) -> Faces:
        """Give a match's cards. This is the one place that decides which deck they come from."""
        deck, cards = self.deck or usual_deck(), started.settings.cards
        if len(deck.pairs) < cards // CARDS_PER_FACE:
            self._toasts.tell(f"{deck.name} has {len(deck.pairs)} pairs. The usual faces fill up the board.")
        return Faces(deck, started.match_id, cards, self._toasts)

    def load_deck(self, path: Path) -> None:
        """Start to load a new deck. The old one stays until that has worked."""
        self.loader = DeckLoader(path.absolute(), is_new=True)

    def forget_deck(self) -> None:
        """Go back to the game's own pictures."""
        self.deck = self.loader = None
        self.change(deck="")

    def poll(self) -> bool:
        """Take a deck that has finished loading, and tell whether there is progress to show."""
        loader = self.loader
        if loader is not None and loader.outcome is not None:
            self.loader = None
            with self._toasts.catching():
                self._adopt(loader.outcome, loader.is_new)
        return loader is not None

    def _adopt(self, outcome: Deck | UserError, is_new: bool) -> None:
        """Use a deck, and say what came of it."""
        if isinstance(outcome, UserError):
            raise outcome
        more = len(outcome.skipped) - NAMED_SKIPS
        skipped = " ".join(outcome.skipped[:NAMED_SKIPS]) + (
            f" And {more} more: `fruitflip deck` lists them." if more > 0 else ""
        )
        self.deck = outcome
        if is_new:
            self._toasts.tell(
                f"Your {len(outcome.pairs)} pictures are on the cards from the next match. {skipped}"
            )
            self.change(deck=str(outcome.path))
