"""The deck of `--deck`, and the file that keeps its pictures for a restart."""

import asyncio
import logging
from pathlib import Path

import msgspec

from fruitflip_decks.choices import ListOptions, read_columns
from fruitflip_decks.deck import DeckError
from fruitflip_decks.shared_deck import NO_DECK, SharedDeck, read_shared_deck, write_shared_deck
from fruitflip_server.config import Config
from fruitflip_server.errors import StartError
from fruitflip_server.net.gateway import Gateway

logger = logging.getLogger(__name__)


def load_host_deck(config: Config) -> SharedDeck:
    """Load the deck that the config names. The deck's libraries are imported only if there is a deck."""
    if config.deck is None:
        if config.columns or config.encoding:
            raise StartError("The columns and the encoding are for a list. Name the list with --deck.")
        return NO_DECK
    from fruitflip_decks.loading import load_deck
    from fruitflip_decks.sharing import to_share

    options = ListOptions(read_columns(config.columns) if config.columns else None, config.encoding)
    try:
        deck = load_deck(Path(config.deck).expanduser(), options=options)
    except DeckError as error:
        raise StartError(str(error)) from None
    if choices := deck.choices:
        front, back = (column.number for column in choices.columns)
        source = choices.encoding or "a workbook"
        logger.info("the deck is columns %d and %d of the list, read as %s", front, back, source)
    if deck.skipped:  # The reasons are not logged, since a picture's file may be named after a child.
        logger.warning("%d of the deck's entries are left out; `fruitflip deck` says why", len(deck.skipped))
    return to_share(deck)


class DeckFiles:
    """Gives the core its deck, and keeps a copy of the pictures that stored matches may need.

    A match's record has its words, but only the ids of its pictures, and the deck may have changed since.
    """

    def __init__(self, gateway: Gateway, deck: SharedDeck, kept: Path | None) -> None:
        """Remember where the file is, without reading it yet."""
        self._gateway = gateway  # Leads to the core.
        self._deck = deck  # The server's deck.
        self._kept = kept  # The file for the copy of the pictures; None if no match is stored.

    def prepare_recovery(self) -> None:
        """Give the core every picture that a stored match may name."""
        kept = NO_DECK if self._kept is None else _read(self._kept)
        self._gateway.set_deck(SharedDeck((), kept.pictures | self._deck.pictures))

    async def share(self) -> None:
        """Have new matches played with the server's deck."""
        if self._deck.pairs:
            logger.info("the shared deck has %d pairs", len(self._deck.pairs))
        self._gateway.set_deck(self._deck)
        await asyncio.to_thread(
            self._keep, self._gateway.server.sharing.pictures_in_use() | self._deck.pictures
        )

    def close(self) -> None:
        """Keep only the pictures that matches have, since the server is stopping."""
        self._keep(self._gateway.server.sharing.pictures_in_use())

    def _keep(self, pictures: dict[str, bytes]) -> None:
        """Replace the copy of the pictures. If that fails, the server still runs."""
        try:
            if self._kept is not None:
                write_shared_deck(self._kept, SharedDeck((), pictures))
        except OSError as error:
            logger.warning("a restart may lose the pictures of an earlier deck: %s", error)


def _read(path: Path) -> SharedDeck:
    """Read a shared deck's file. A damaged file gives no deck."""
    try:
        return read_shared_deck(path)
    except (OSError, msgspec.DecodeError) as error:
        logger.warning("%s cannot be read: %s", path, error)
        return NO_DECK
