"""What the server asks of a worker process, and what the worker answers."""

from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_server.core.report_records import StoredReport
from fruitflip_shared.protocol.deck_files import Reading
from fruitflip_shared.protocol.lesson_files import WordReport
from fruitflip_shared.record import Record

WORKER_FLAG = "--worker"  # Makes `fruitflip-server` a worker, in a bundle that has no other program for that.
TASK_FILE = "task"
UPLOAD_FILE = "upload"


class ReadUpload(Record, frozen=True, tag=True):
    """Read the file UPLOAD_FILE, which should hold a DeckSource. The answer is a Draft."""


class WriteDeck(Record, frozen=True, tag=True):
    """Make a deck's file. The answer is a Download."""

    name: str
    """The deck's name."""
    deck: SharedDeck
    """The deck."""


class WriteReport(Record, frozen=True, tag=True):
    """Make a report's file. The answer is a Download."""

    report: StoredReport
    """The report."""
    ended_at: float
    """When its last round ended, in seconds since 1970."""
    is_standings: bool
    """Whether to write only the standings, as CSV."""
    language: str = ""
    """The code of the headings' language. A blank means English."""


class WritePractice(Record, frozen=True, tag=True):
    """Make the file of a practice link's report. The answer is a Download."""

    code: str
    """The link's code."""
    words: WordReport
    """Who knows which words."""
    language: str = ""
    """The code of the headings' language. A blank means English."""


class WriteQrCode(Record, frozen=True, tag=True):
    """Draw a link's QR code. The answer is a Download."""

    link: str
    """The link."""


class Draft(Record, frozen=True, tag=True):
    """A deck that has been read, and is not stored yet."""

    deck: SharedDeck
    """The deck."""
    reading: Reading
    """How it was read."""


class Download(Record, frozen=True, tag=True):
    """A file for a host to save."""

    name: str
    """A name for the file."""
    data: bytes
    """The file's bytes."""


class Unreadable(Record, frozen=True, tag=True):
    """An upload gives no deck."""

    reason: str
    """The cause and the next step, in the host's language."""


Task = ReadUpload | WriteDeck | WriteReport | WritePractice | WriteQrCode
Outcome = Draft | Download | Unreadable
