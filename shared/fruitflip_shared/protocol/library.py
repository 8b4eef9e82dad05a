"""A host's library on the wire: uploading a deck, and listing, downloading and deleting decks and reports.

A client sends one of these requests at a time. Each has one answer, or else a `LibraryFailure`.
"""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from fruitflip_shared.game.settings import BOARD_SIZES, DEFAULT_CARDS, MAX_CARDS, Settings
from fruitflip_shared.protocol.constants import MAX_ITEMS
from fruitflip_shared.record import Count, Record

MEGABYTE = 1_000_000
MAX_UPLOAD_BYTES = 150 * MEGABYTE
PIECE_BYTES = 60_000
PIECES_IN_FLIGHT = 4  # The most pieces to send before the server has confirmed the first of them.
MAX_KEPT_DECKS = MAX_ITEMS
MAX_PRACTICES = MAX_ITEMS
MAX_REPORT_PAGES = 8
MAX_DECK_NAME_LETTERS = 40
MAX_FAILURE_LETTERS = 1000
MAX_LINK_LETTERS = 250
ITEM_ID_BYTES = 16

ItemId = Annotated[str, Meta(pattern=rf"^[0-9a-f]{{{2 * ITEM_ID_BYTES}}}\Z")]
DeckName = Annotated[str, Meta(max_length=MAX_DECK_NAME_LETTERS)]
Time = Annotated[int, Meta(ge=0, le=2**32)]
Piece = Annotated[bytes, Meta(max_length=PIECE_BYTES)]


class FileKind(StrEnum):
    """Something that a host can download."""

    PREVIEW = "preview"  # The connection's draft, as a packed DeckPreview.
    DECK = "deck"  # A stored deck, as a workbook. A deck with pictures comes as a zip.
    REPORT = "report"  # The report of a party or of a practice link, as a workbook.
    WORDS = "words"  # The part of a report that says who knows which words, as a packed WordReport.
    PLAN = "plan"  # A packed LessonPlan for the draft, after applying any uploaded DeckEdits.
    STANDINGS = "standings"  # A party's standings, as CSV.
    QR_CODE = "qr-code"  # A link's QR code, as a PNG. Asking here keeps a secret link out of proxy logs.


class ListLibrary(Record, frozen=True, tag=40):
    """Ask for the host's decks and reports. This also postpones their expiry. The answer is `Library`."""


class StartUpload(Record, frozen=True, tag=41):
    """Start an upload, and discard any earlier upload. The answer is `UploadProgress`."""

    size: Annotated[int, Meta(ge=1, le=2**32)]
    """The upload's length in bytes."""


class UploadPiece(Record, frozen=True, tag=42):
    """The next part of an upload. The answer is `UploadProgress`."""

    data: Piece
    """The next bytes of the upload. Every piece except the last has exactly 60,000 bytes."""


class ReadDeck(Record, frozen=True, tag=43):
    """Turn the finished upload, which is a packed DeckSource, into a draft. The answer is `Drafted`."""


class OpenDeck(Record, frozen=True, tag=44):
    """Open a stored deck as this connection's draft. The answer is `Drafted`."""

    deck: ItemId
    """The deck's id."""


class KeepDeck(Record, frozen=True, tag=45):
    """Store the draft as a deck, after applying any uploaded DeckEdits. The answer is `DeckKept`."""

    name: DeckName
    """The deck's name, as the host's list of decks shows it."""
    is_listed: bool = True
    """Whether the deck goes in the host's list. An unlisted deck is for one room only, and is deleted soon
    after that room has closed.
    """
    replaces: ItemId | None = None
    """The id of a stored deck to delete once the new deck is stored."""


class AskFile(Record, frozen=True, tag=46):
    """Start a download. The answer is the first `FilePiece`."""

    kind: FileKind
    """What to download."""
    item: ItemId | None = None
    """The id of the deck, the report or the practice link. A preview and a plan need no id."""
    link: Annotated[str, Meta(max_length=MAX_LINK_LETTERS)] = ""
    """The link to put in the picture, if `kind` is QR_CODE."""
    cards: Annotated[int, Meta(ge=min(BOARD_SIZES), le=MAX_CARDS)] = DEFAULT_CARDS
    """The number of cards on the board, if `kind` is PLAN."""


class AskPiece(Record, frozen=True, tag=47):
    """Ask for the next `FilePiece` of a download."""


class DeleteItem(Record, frozen=True, tag=48):
    """Delete one of the host's decks, reports or practice links. The answer is `Library`."""

    item: ItemId
    """The id of the deck, the report or the practice link."""


class OpenPractice(Record, frozen=True, tag=49):
    """Make a practice link for a deck, unless the deck has an open link. The answer is `Library`."""

    deck: ItemId
    """The deck's id."""


class ClosePractice(Record, frozen=True, tag=50):
    """Close a practice link, so that nobody can use it. Its report is kept. The answer is `Library`."""

    practice: ItemId
    """The practice link's id."""


class KeptDeck(Record, frozen=True):
    """One of a host's decks."""

    deck: ItemId
    """The deck's id. Whoever knows it can open a room with the deck."""
    name: DeckName
    """The deck's name."""
    pairs: Count
    """How many pairs the deck has."""


class KeptReport(Record, frozen=True):
    """The report of one of a host's parties."""

    report: ItemId
    """The report's id."""
    ended_at: Time
    """When the last round that was played ended, in seconds since 1970."""
    settings: Settings
    """The settings of the party's matches."""
    round: Count
    """How many rounds were played."""
    players: Count
    """How many members played."""
    deck_name: DeckName
    """The name of the party's deck. It is empty if the party had no deck."""
    has_words: bool = False
    """Whether anyone answered a check, so that the report says who knows which words."""


class KeptPractice(Record, frozen=True):
    """One of a host's practice links."""

    practice: ItemId
    """The link's id, which is secret."""
    code: str
    """The code with which pupils join the practice."""
    deck: ItemId
    """The deck's id."""
    deck_name: DeckName
    """The deck's name."""
    pupils: Count
    """How many pupils have answered a question."""
    is_open: bool
    """False once the host has closed the link."""


ReportPage = Annotated[tuple[KeptReport, ...], Meta(max_length=MAX_ITEMS)]


class Library(Record, frozen=True, tag=40):
    """Everything that the server keeps for a host."""

    decks: Annotated[tuple[KeptDeck, ...], Meta(max_length=MAX_KEPT_DECKS)]
    """The decks, newest first."""
    report_pages: Annotated[tuple[ReportPage, ...], Meta(max_length=MAX_REPORT_PAGES)]
    """The most recent reports, newest first. The list is split into arrays of at most 128."""
    examples: Annotated[tuple[DeckName, ...], Meta(max_length=MAX_ITEMS)]
    """The names of the example decks."""
    expires_at: Time | None
    """When the library will be deleted if the host does not use it again, in seconds since 1970. It is None
    if the library never expires.
    """
    is_durable: bool
    """False if the server has no database. The library is then lost when the server stops."""
    practices: Annotated[tuple[KeptPractice, ...], Meta(max_length=MAX_PRACTICES)] = ()
    """The practice links, newest first."""
    offers_practice: bool = False
    """Whether this server makes practice links. For that, the server must have a database, and must not have
    been started by a window.
    """


class UploadProgress(Record, frozen=True, tag=41):
    """How much of an upload has arrived."""

    received: Count
    """The number of bytes that have arrived so far."""


class Drafted(Record, frozen=True, tag=42):
    """The deck has been read, and is now this connection's draft."""


class DeckKept(Record, frozen=True, tag=43):
    """The draft has been stored as a deck."""

    deck: ItemId
    """The deck's id, for `Join`, `Host` or `UseDeck`."""


class FilePiece(Record, frozen=True, tag=44):
    """The next part of a download."""

    name: Annotated[str, Meta(max_length=MAX_FAILURE_LETTERS)]
    """A name to save the file under."""
    left: Count
    """How many bytes are still to come."""
    data: Piece
    """The bytes of this piece."""


class LibraryFailure(Record, frozen=True, tag=45):
    """A request to the library has failed. Nothing that was stored has changed."""

    reason: Annotated[str, Meta(max_length=MAX_FAILURE_LETTERS)]
    """What went wrong and what to do next, in English."""
    code: str
    """The error's code."""
    arguments: tuple[str, ...]
    """The values that fill the gaps in the error's sentence, such as a limit."""


LibraryRequest = (
    ListLibrary
    | StartUpload
    | UploadPiece
    | ReadDeck
    | OpenDeck
    | KeepDeck
    | AskFile
    | AskPiece
    | DeleteItem
    | OpenPractice
    | ClosePractice
)
LibraryAnswer = Library | UploadProgress | Drafted | DeckKept | FilePiece | LibraryFailure
