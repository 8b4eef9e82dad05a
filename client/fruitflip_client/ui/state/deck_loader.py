"""Choosing and loading a deck on a thread, so that drawing and networking do not have to wait."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from fruitflip_client.errors import UserError
from fruitflip_decks.deck import Deck, DeckError
from fruitflip_decks.loading import load_deck


class DeckLoader:
    """The loading of one deck."""

    def __init__(
        self,
        choose: Callable[[], Path | None],
        is_new: bool = True,
        on_failure: Callable[[Path], object] = lambda _: None,
    ) -> None:
        """Start the thread. `choose` gives the deck's path, or None if the player cancels a file picker."""
        self.is_new = is_new  # False for the deck in the settings, which is loaded quietly.
        self._on_failure = on_failure  # Is called with the path of a deck that cannot be used.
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
            if self.path is not None:
                with suppress(OSError):
                    self._on_failure(self.path)
