"""Handing the host's deck to the window's own server, through a file that the server follows."""

import secrets
import threading
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from fruitflip_client.files.profiles import Profiles
from fruitflip_client.hosting.child_server import ChildServer
from fruitflip_client.ui.state.deck_choice import DeckChoice
from fruitflip_client.ui.state.toasts import Toasts
from fruitflip_decks.deck import Deck
from fruitflip_decks.shared_deck import NO_DECK, NO_STAMP, stamp_of, write_shared_deck
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.system.files import cause
from fruitflip_shared.system.paths import data_folder
from fruitflip_shared.text.catalogue import tr

NAME_BYTES = 8  # Each hosting window has its own file.


class DeckSharer:
    """Writes the shared deck's file. The file outlives the server, so a restarted server finds the deck."""

    def __init__(self, decks: DeckChoice, profiles: Profiles, toasts: Toasts) -> None:
        """Make the sharer. It writes nothing until a server is hosted."""
        self._decks = decks  # Says which deck is shared.
        self._profiles = profiles  # Says who shares it.
        self._toasts = toasts  # Show a failure.
        self._path: Path | None = None  # The file, once a server is hosted. With no shared deck it is absent.
        self._written: Deck | None = None  # The deck that the file has, or that it failed to take.
        self._owner = b""  # The key whose rooms the file says that the deck is for.
        self._writer: threading.Thread | None = None  # The thread that is writing the file, if any.
        self._failure = ""  # Why the last writing failed, until that has been shown.
        self._stamp = NO_STAMP  # The file's stamp, as of the last writing.
        self.is_busy = False  # Whether the server has yet to take a change.

    def needs_code(self, options: MatchOptions) -> bool:
        """Tell whether a room would play with the shared deck, so that only its code may find it."""
        return self._decks.will_share and MODES[options.mode].has_board

    def start(self) -> Path:
        """Begin to keep the file up to date for a new server, and give its path."""
        self._path = (
            self._path or data_folder().absolute() / "server" / f"{secrets.token_hex(NAME_BYTES)}.deck"
        )
        if stamp_of(self._path) == NO_STAMP:  # A server that stops deletes it.
            self._written, self._stamp = None, NO_STAMP
        self._follow_choice(self._path)
        return self._path

    def wait(self) -> None:
        """Wait, on any thread, until the file is written."""
        if (writer := self._writer) is not None:
            writer.join()

    def poll(self, server: ChildServer | None) -> bool:
        """Follow the host's choice while their server runs, and tell whether to redraw."""
        was_busy, self.is_busy = self.is_busy, False
        if self._path is not None and server is not None and server.is_running:
            self._follow_choice(self._path)
            self.is_busy = self._writer is not None or server.deck_stamp != self._stamp
        return self.is_busy != was_busy

    def _follow_choice(self, path: Path) -> None:
        """Start to write the chosen deck if the file has another, unless some writing is under way."""
        if self._writer is not None and self._writer.is_alive():
            return
        if self._failure:
            self._toasts.warn(self._failure)
        self._writer, self._failure = None, ""
        deck, owner = self._decks.shared_deck, self._profiles.identity.key
        if deck is not self._written or (deck is not None and owner != self._owner):
            writer = threading.Thread(
                target=self._write, args=(path, deck, owner), name="sharing", daemon=True
            )
            writer.start()
            self._writer = writer

    def _write(self, path: Path, deck: Deck | None, owner: bytes) -> None:
        """Make a deck's pictures afresh and write them, unless the host has chosen otherwise meanwhile."""
        from fruitflip_decks.sharing import to_share

        shared = NO_DECK if deck is None else replace(to_share(deck), owner=owner)
        if deck is self._decks.shared_deck:
            self._written, self._owner = deck, owner
            try:
                write_shared_deck(path, shared)
                self._stamp = stamp_of(path)
            except OSError as error:
                self._failure = tr("decks.not-shared", cause=cause(error))

    def close(self) -> None:
        """Delete the file."""
        if self._path is not None:
            with suppress(OSError):
                self._path.unlink()
