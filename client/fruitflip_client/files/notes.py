"""Notes are JSON files that only save the player some clicks. A failure to read or write one is ignored."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from fruitflip_shared.system.files import write_atomically

Note = TypeVar("Note", bound=msgspec.Struct)


def read_note(path: Path, kind: type[Note]) -> Note | None:
    """Give a note, unless it is missing or damaged."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, ValueError):
        return None


def write_note(path: Path, note: msgspec.Struct) -> None:
    """Replace a note, if that can be done."""
    with suppress(OSError):
        write_atomically(path, msgspec.json.encode(note))
