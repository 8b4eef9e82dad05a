"""Uploading a deck: sending its file in pieces, having the server read it, and having it stored."""

from fruitflip_shared.errors import Problem
from fruitflip_shared.protocol import library
from fruitflip_shared.protocol.library import (
    PIECE_BYTES,
    PIECES_IN_FLIGHT,
    KeepDeck,
    LibraryAnswer,
    LibraryRequest,
)
from fruitflip_shared.text.printable import printable


class Upload:
    """One deck on its way to a server. It has no I/O: give it each answer, and send what it gives back."""

    def __init__(self, source: bytes, keep: KeepDeck) -> None:
        """Prepare to upload a packed DeckSource."""
        self.deck_id: str | None = None  # The deck's id, once it is stored.
        self.failure: Problem | None = None  # Why the server has refused the deck, if it has.
        self._source = source  # The bytes to send.
        self._keep = keep  # The request that stores the deck.
        self._sent = 0  # How many of the bytes have been sent.

    @property
    def is_done(self) -> bool:
        """Whether the deck has been stored or refused."""
        return self.deck_id is not None or self.failure is not None

    def start(self) -> list[LibraryRequest]:
        """Begin, or on a new connection begin again."""
        self._sent = 0
        return [] if self.is_done else [library.StartUpload(len(self._source))]

    def receive(self, answer: LibraryAnswer) -> list[LibraryRequest]:
        """Take the server's answer, and give the requests that follow it."""
        if isinstance(answer, library.UploadProgress):
            return (
                [library.ReadDeck()]
                if answer.received == len(self._source)
                else self._pieces(answer.received)
            )
        if isinstance(answer, library.DeckKept):
            self.deck_id = answer.deck
        elif isinstance(answer, library.LibraryFailure):
            self.failure = Problem(
                printable(answer.reason), answer.code, tuple(map(printable, answer.arguments))
            )
        return [self._keep] if isinstance(answer, library.Drafted) else []

    def _pieces(self, received: int) -> list[LibraryRequest]:
        """Give the pieces that may be on their way, now that some bytes have arrived."""
        starts = range(
            self._sent, min(len(self._source), received + PIECES_IN_FLIGHT * PIECE_BYTES), PIECE_BYTES
        )
        self._sent += len(starts) * PIECE_BYTES
        return [library.UploadPiece(self._source[start : start + PIECE_BYTES]) for start in starts]
