"""Choosing and loading a deck on a thread, so that drawing and networking do not have to wait."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from fruitflip_client.errors import UserError
from fruitflip_client.languages.english import replaced
from fruitflip_decks.deck import Deck, DeckError
from fruitflip_decks.loading import load_deck
from fruitflip_shared.text.catalogue import tr


class DeckLoader:
    """The loading of one deck."""

    def __init__(
        self,
        choose: Callable[[], Path | None],
        is_new: bool = True,
        is_pasted: bool = False,
    ) -> None:
        """Start the thread. `choose` gives the deck's path, or None if the player cancels a file picker."""
        self.is_new = is_new  # False for the deck in the settings, which is loaded quietly.
        self._is_pasted = is_pasted  # Whether the file was written for a pasted list.
        self.path: Path | None = None  # The deck's path, once it has been chosen.
        self.progress = (0, 0)  # The number of files or rows done, and the total.
        self.outcome: Deck | UserError | None = None  # The deck or the error, once loading has ended.
        # The thread that chooses and loads the deck.
        self._thread = threading.Thread(target=self._load, args=(choose,), name="deck", daemon=True)
        self._thread.start()

    @property
    def is_done(self) -> bool:
        """Whether loading has ended."""
        return not self._thread.is_alive()

    def _load(self, choose: Callable[[], Path | None]) -> None:
        """Load the deck, and keep it or the error."""
        try:
            if (path := choose()) is not None:
                self.path = path.absolute()
                self.outcome = load_deck(self.path, lambda *progress: setattr(self, "progress", progress))
        except (DeckError, UserError) as error:
            self.outcome = UserError(str(error))
            if self._is_pasted and self.path is not None:
                self._discard(self.path)

    def _discard(self, path: Path) -> None:
        """Delete the file of a pasted list that cannot be used, and take its name out of the error."""
        self.outcome = UserError(replaced(str(self.outcome), path.name, tr("decks.pasted-name")))
        with suppress(OSError):
            path.unlink()
