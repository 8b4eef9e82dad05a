"""What one connection has in the library's memory: an upload, a draft and a download."""

import asyncio
import time
from dataclasses import dataclass, field

from fruitflip_server.core.errors import RefusalError
from fruitflip_server.library.limits import IDLE_SECONDS, SLOWEST_BYTES_PER_SECOND, UPLOAD_SECONDS
from fruitflip_server.library.tasks import Download, Draft
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.protocol.library import PIECE_BYTES, FilePiece, UploadProgress


@dataclass
class Upload:
    """An upload, which may still be arriving."""

    size: int
    """The bytes that were announced."""
    pieces: list[bytes] = field(default_factory=list)
    """The pieces so far."""
    received: int = 0
    """The bytes so far."""
    started_at: float = field(default_factory=time.monotonic)
    """When it was announced, on the steady clock."""

    @property
    def is_whole(self) -> bool:
        """Whether every piece has come."""
        return self.received == self.size

    @property
    def deadline(self) -> float:
        """When it is dropped unless more has come. Only bytes that have arrived earn more time."""
        return self.started_at + UPLOAD_SECONDS + self.received / SLOWEST_BYTES_PER_SECOND


@dataclass
class Transfers:
    """One connection's work in progress. It is all dropped when the connection closes."""

    address: str | None
    """Where the connection comes from; None if no limit for an address applies."""
    upload: Upload | None = None
    """The latest upload, until a request has used it."""
    draft: Draft | None = None
    """The deck that was last read or opened."""
    download: Download | None = None
    """The file that is being downloaded."""
    downloaded: int = 0
    """How many of that file's bytes have been sent."""
    held_bytes: int = 0
    """The memory that all of this takes, as of the last answer."""
    expires_at: float = 0
    """When it is all dropped, on the steady clock."""
    task: asyncio.Task[None] | None = None
    """The request that is being carried out."""
    is_closed: bool = False
    """Whether the connection has closed."""

    @property
    def is_uploading(self) -> bool:
        """Whether pieces are expected."""
        return self.upload is not None and not self.upload.is_whole

    def note_use(self) -> None:
        """Count the memory again, and put off the time at which it is freed."""
        self.held_bytes = self.upload.size if self.upload else 0
        self.held_bytes += self.draft.deck.size if self.draft else 0
        self.held_bytes += len(self.download.data) if self.download else 0
        self._put_off_expiry()

    def _put_off_expiry(self) -> None:
        """Set the time at which everything is freed, after a use."""
        self.expires_at = (
            self.upload.deadline if self.upload and self.is_uploading else time.monotonic() + IDLE_SECONDS
        )

    def add_piece(self, data: bytes) -> UploadProgress:
        """Take the upload's next piece, which must be exactly as long as the protocol says."""
        upload = self.upload
        if upload is None or upload.is_whole or len(data) != min(PIECE_BYTES, upload.size - upload.received):
            self.upload = None
            raise RefusalError(ErrorCode.NO_DRAFT)
        upload.pieces.append(data)
        upload.received += len(data)
        self._put_off_expiry()
        return UploadProgress(upload.received)

    def whole_upload(self) -> Upload:
        """Give the upload, if it has all arrived."""
        if self.upload is None or not self.upload.is_whole:
            raise RefusalError(ErrorCode.NO_DRAFT)
        return self.upload

    def present_draft(self) -> Draft:
        """Give the draft, if there is one."""
        if self.draft is None:
            raise RefusalError(ErrorCode.NO_DRAFT)
        return self.draft

    def next_piece(self) -> FilePiece:
        """Give the download's next piece."""
        if (download := self.download) is None:
            raise RefusalError(ErrorCode.NO_DRAFT)
        data = download.data[self.downloaded : self.downloaded + PIECE_BYTES]
        self.downloaded += len(data)
        left = len(download.data) - self.downloaded
        self.download = download if left else None
        return FilePiece(download.name, left, data)
