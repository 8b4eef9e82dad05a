"""Reading files that people edit, and writing files so that a crash loses nothing."""

import json
import os
import secrets
from pathlib import Path

PRIVATE = 0o600  # Only its owner can read such a file.
DRAFT_NAME_BYTES = 8


def read_text(path: Path) -> str:
    """Read text as any editor saves it: UTF-8 or UTF-16, with or without a mark, with any line ends."""
    text = path.read_text(json.detect_encoding(path.read_bytes()), errors="replace")
    # A byte that is not text becomes NUL, which no reader accepts, so that the fault is named with its line.
    return text.replace("\ufffd", "\0")


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file whole, or not at all. Only its owner can read the new one."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        path.open("r+b").close()  # A rename would ignore that the file itself is read-only.
    draft = path.with_name(f".{secrets.token_hex(DRAFT_NAME_BYTES)}.part")
    # Not mkstemp, which on Windows tries a forbidden folder two billion times.
    handle = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), PRIVATE)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def cause(error: OSError) -> str:
    """Give the system's words for a failure, to stand inside a sentence."""
    return (error.strerror or "it is in use").lower()
