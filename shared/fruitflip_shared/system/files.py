"""Reading files that people edit, and writing files so that a crash loses nothing."""

import json
import os
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from fruitflip_shared.text.catalogue import tr

PRIVATE = 0o600  # Only its owner can read such a file.
DRAFT_NAME_BYTES = 8
RETRY_SECONDS = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3) if os.name == "nt" else ()

Outcome = TypeVar("Outcome")


def _with_retries(action: Callable[[], Outcome]) -> Outcome:
    """Do something to a file, and retry if Windows refuses because another program has the file open."""
    for seconds in RETRY_SECONDS:
        with suppress(PermissionError):
            return action()
        time.sleep(seconds)
    return action()


def read_text(path: Path) -> str:
    """Read UTF-8 or UTF-16 text. No other encoding is guessed, as a wrong guess could change a password."""
    text = _with_retries(lambda: path.read_text(json.detect_encoding(path.read_bytes()), errors="replace"))
    # A byte that is not text becomes NUL, which no reader accepts, so that the fault is named with its line.
    return text.replace("\ufffd", "\0")


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file whole, or not at all. Only its owner can read the new file."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():  # A rename would ignore that the file itself is read-only.
        _with_retries(lambda: path.open("r+b")).close()
    draft = path.with_name(f".{secrets.token_hex(DRAFT_NAME_BYTES)}.part")
    write_new(draft, data)  # Not mkstemp, which on Windows tries a forbidden folder two billion times.
    try:
        _with_retries(lambda: os.replace(draft, path))
    finally:
        draft.unlink(missing_ok=True)


def write_new(path: Path, data: bytes) -> None:
    """Make a new file that only its owner can read. If writing fails, no file is left behind."""
    handle = open_private(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0))
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def open_private(path: str | Path, flags: int) -> int:
    """Open a file as `os.open` does. If that makes the file, only its owner can read it."""
    return os.open(path, flags, PRIVATE)


def cause(error: OSError) -> str:
    """Give the system's words for a failure, to stand inside a sentence."""
    return error.strerror.lower() if error.strerror else tr("file.in-use")
