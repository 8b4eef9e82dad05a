"""The store jobs for hosts' decks and reports. A job that fails is answered with None.

A job that is refused is answered with a Problem.
"""

from typing import NamedTuple

from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_server.core.effects import StoreJob
from fruitflip_server.core.report_records import StoredReport
from fruitflip_shared.protocol.client_messages import Host, Join, Propose, UseDeck
from fruitflip_shared.protocol.lesson_files import WordReport


class LibraryJob(StoreJob, frozen=True):
    """The base of these jobs. Even a server with no database does them, in memory."""


class Keeper(NamedTuple):
    """The host for whom something is stored."""

    key: bytes
    """The host's key."""
    expires: bool
    """False for the player whose window has started the server."""


class LoadDeck(LibraryJob, frozen=True):
    """Read a deck for a room or a party. It is answered with a PlayableDeck."""

    deck_id: str
    """The deck's id."""
    connection: int
    """The connection that asked."""
    request: Join | Host | UseDeck | Propose
    """The request that waits for the deck."""
    is_interactive = True


class SaveReport(LibraryJob, frozen=True):
    """Store a party's report, in place of its earlier state. It is answered with True."""

    host: Keeper
    """The party's host."""
    report_id: str
    """The report's id."""
    report: StoredReport | None
    """The report, or None to delete it, since its only round is to be played again."""
    ended_at: float | None = None
    """When its last round ended. None means now, if that round is new."""


class ReadLibrary(LibraryJob, frozen=True):
    """List a host's decks and reports, and put off their expiry. It is answered with a Library."""

    host: Keeper
    """The host."""


class SaveDeck(LibraryJob, frozen=True):
    """Store a deck, if the limits allow. It is answered with the deck's id."""

    host: Keeper
    """Who has uploaded the deck."""
    name: str
    """The deck's name."""
    deck: SharedDeck
    """The deck."""
    is_listed: bool
    """Whether the host's library lists the deck. Any other deck is deleted soon after its last use."""
    replaces: str | None
    """The id of a deck of the same host, which the library no longer lists afterwards."""


class FoundDeck(NamedTuple):
    """One of a host's decks."""

    name: str
    """The deck's name."""
    deck: SharedDeck
    """The deck."""


class FoundReport(NamedTuple):
    """One of a host's reports."""

    report: StoredReport
    """The report."""
    ended_at: float
    """When its last round ended, in seconds since 1970."""


class FoundPractice(NamedTuple):
    """One of a host's practice links, with what its pupils have answered."""

    code: str
    """The link's code."""
    words: WordReport
    """Who knows which words."""


class ReadItem(LibraryJob, frozen=True):
    """Read one of a host's items. It is answered with a FoundDeck, a FoundReport or a FoundPractice."""

    host: bytes
    """The host's key."""
    item: str
    """The id of the deck, the report or the practice link."""


class RemoveItem(LibraryJob, frozen=True):
    """Delete one of a host's decks or reports. A deck that is in use goes later. It is answered with True."""

    host: bytes
    """The host's key."""
    item: str
    """The id of the deck, the report or the practice link."""


class Sweep(LibraryJob, frozen=True):
    """Delete whatever has expired, and the pictures that no deck has. It is answered with True."""


class DeckSummary(NamedTuple):
    """One uploaded deck, as an admin sees it."""

    deck_id: str
    """The deck's id."""
    name: str
    """The deck's name."""
    pairs: int
    """How many pairs it has."""
    size: int
    """The bytes that its words and pictures take."""
    saved_at: float
    """When it was uploaded, in seconds since 1970."""
    host: bytes
    """The key of whoever uploaded it."""


class ListDecks(LibraryJob, frozen=True):
    """List every uploaded deck, for an admin. It is answered with a list of DeckSummary."""


class DestroyDeck(LibraryJob, frozen=True):
    """Delete anyone's deck at once, for an admin. It is answered with whether there was such a deck."""

    deck_id: str
    """The deck's id."""
