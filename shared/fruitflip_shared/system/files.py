"""Reading files that people edit, and writing files so that a crash loses nothing."""

import json
import os
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

PRIVATE = 0o600  # Only its owner can read such a file.
DRAFT_NAME_BYTES = 8
RETRY_SECONDS = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3) if os.name == "nt" else ()

Outcome = TypeVar("Outcome")


def _patiently(action: Callable[[], Outcome]) -> Outcome:
    """Do something to a file. Windows forbids that while a reader or a virus scanner has it, so try again."""
    for seconds in RETRY_SECONDS:
        with suppress(PermissionError):
            return action()
        time.sleep(seconds)
    return action()


def read_text(path: Path) -> str:
    """Read text as any editor saves it: UTF-8 or UTF-16, with or without a mark, with any line ends."""
    text = _patiently(lambda: path.read_text(json.detect_encoding(path.read_bytes()), errors="replace"))
    # A byte that is not text becomes NUL, which no reader accepts, so that the fault is named with its line.
    return text.replace("\ufffd", "\0")


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file whole, or not at all. Only its owner can read the new one."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():  # A rename would ignore that the file itself is read-only.
        _patiently(lambda: path.open("r+b")).close()
    draft = path.with_name(f".{secrets.token_hex(DRAFT_NAME_BYTES)}.part")
    # Not mkstemp, which on Windows tries a forbidden folder two billion times.
    handle = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), PRIVATE)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _patiently(lambda: os.replace(draft, path))
    finally:
        draft.unlink(missing_ok=True)


def cause(error: OSError) -> str:
    """Give the system's words for a failure, to stand inside a sentence."""
    return (error.strerror or "it is in use").lower()
