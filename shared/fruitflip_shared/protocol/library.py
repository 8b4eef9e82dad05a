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
    DECK = "deck"  # A kept deck: a workbook, or a zip if it has pictures.
    REPORT = "report"  # The report of a party or of a practice link, as a workbook.
    WORDS = "words"  # Who knows which words in such a report, as a packed WordReport.
    PLAN = "plan"  # A packed LessonPlan for the draft, corrected by any finished upload of DeckEdits.
    STANDINGS = "standings"  # A party's standings, as CSV.
    QR_CODE = "qr-code"  # A link as a PNG. A secret link must not be put in a URL, which a proxy may log.


class ListLibrary(Record, frozen=True, tag=40):
    """Ask for the host's decks and reports, which counts as using them. The answer is `Library`."""


class StartUpload(Record, frozen=True, tag=41):
    """Announce an upload, in place of any earlier one. The answer is `UploadProgress`."""

    size: Annotated[int, Meta(ge=1, le=2**32)]
    """The upload's length in bytes."""


class UploadPiece(Record, frozen=True, tag=42):
    """The next part of an upload. The answer is `UploadProgress`."""

    data: Piece
    """Exactly 60,000 bytes, except in the last piece."""


class ReadDeck(Record, frozen=True, tag=43):
    """Read the finished upload, a packed DeckSource, into the connection's draft. The answer is `Drafted`."""


class OpenDeck(Record, frozen=True, tag=44):
    """Make a kept deck the connection's draft. The answer is `Drafted`."""

    deck: ItemId
    """The deck's id."""


class KeepDeck(Record, frozen=True, tag=45):
    """Store the draft, corrected by any finished upload of packed DeckEdits. The answer is `DeckKept`."""

    name: DeckName
    """The name that the host's list shows."""
    is_listed: bool = True
    """False for a deck that is needed for one room only, and is deleted soon after that room has closed."""
    replaces: ItemId | None = None
    """A kept deck to delete once the new deck is stored."""


class AskFile(Record, frozen=True, tag=46):
    """Start a download. The answer is the first `FilePiece`."""

    kind: FileKind
    """What to download."""
    item: ItemId | None = None
    """The id of the deck, the report or the practice link. A preview and a plan need none."""
    link: Annotated[str, Meta(max_length=MAX_LINK_LETTERS)] = ""
    """The link for a QR code."""
    cards: Annotated[int, Meta(ge=min(BOARD_SIZES), le=MAX_CARDS)] = DEFAULT_CARDS
    """The size of the board, for a plan."""


class AskPiece(Record, frozen=True, tag=47):
    """Ask for the next `FilePiece` of a download."""


class DeleteItem(Record, frozen=True, tag=48):
    """Delete one of the host's decks, reports or practice links. The answer is `Library`."""

    item: ItemId
    """The item's id."""


class OpenPractice(Record, frozen=True, tag=49):
    """Make a practice link for a host's deck, unless it has an open one. The answer is `Library`."""

    deck: ItemId
    """The deck's id."""


class ClosePractice(Record, frozen=True, tag=50):
    """Let nobody use a practice link any more. Its report is kept. The answer is `Library`."""

    practice: ItemId
    """The practice link's id."""


class KeptDeck(Record, frozen=True):
    """One of a host's decks."""

    deck: ItemId
    """The deck's id. Whoever knows it can open a room with the deck."""
    name: DeckName
    """The deck's name."""
    pairs: Count
    """How many pairs it has."""


class KeptReport(Record, frozen=True):
    """The report of one of a host's parties."""

    report: ItemId
    """The report's id."""
    ended_at: Time
    """When the last round that was played ended, in seconds since 1970."""
    settings: Settings
    """What was played."""
    round: Count
    """How many rounds were played."""
    players: Count
    """How many members played."""
    deck_name: DeckName
    """The name of the party's deck; empty if it had none."""
    has_words: bool = False
    """Whether anyone answered a check, so that the report says who knows which words."""


class KeptPractice(Record, frozen=True):
    """One of a host's practice links."""

    practice: ItemId
    """The link's id, which is secret."""
    code: str
    """The code that pupils join."""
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
    """All that the server keeps for a host."""

    decks: Annotated[tuple[KeptDeck, ...], Meta(max_length=MAX_KEPT_DECKS)]
    """The decks, newest first."""
    report_pages: Annotated[tuple[ReportPage, ...], Meta(max_length=MAX_REPORT_PAGES)]
    """The newest reports, newest first, in arrays of 128."""
    examples: Annotated[tuple[DeckName, ...], Meta(max_length=MAX_ITEMS)]
    """The names of the example decks."""
    expires_at: Time | None
    """When it is all deleted unless it is used again, in seconds since 1970. None means never."""
    is_durable: bool
    """False if the server has no database, so that it is all lost when the server stops."""
    practices: Annotated[tuple[KeptPractice, ...], Meta(max_length=MAX_PRACTICES)] = ()
    """The practice links, newest first."""
    offers_practice: bool = False
    """Whether this server makes practice links. It must have a database, and not belong to a window."""


class UploadProgress(Record, frozen=True, tag=41):
    """How much of an upload has arrived."""

    received: Count
    """The bytes so far."""


class Drafted(Record, frozen=True, tag=42):
    """The connection has a new draft."""


class DeckKept(Record, frozen=True, tag=43):
    """The draft is stored."""

    deck: ItemId
    """The deck's id, for `Join`, `Host` or `UseDeck`."""


class FilePiece(Record, frozen=True, tag=44):
    """The next part of a download."""

    name: Annotated[str, Meta(max_length=MAX_FAILURE_LETTERS)]
    """A name to save the file under."""
    left: Count
    """How many bytes are still to come."""
    data: Piece
    """The bytes."""


class LibraryFailure(Record, frozen=True, tag=45):
    """A request to the library has failed. Nothing that was stored has changed."""

    reason: Annotated[str, Meta(max_length=MAX_FAILURE_LETTERS)]
    """The cause and the next step, in English."""
    code: str
    """The error's code."""
    arguments: tuple[str, ...]
    """What fills the gaps in that code's sentence."""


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
