"""Listing the files of a folder or a zip, in the order that a person expects."""

import os
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, NamedTuple

from fruitflip_decks.deck import DeckError
from fruitflip_shared.protocol.library import MEGABYTE
from fruitflip_shared.system.files import cause
from fruitflip_shared.text.catalogue import tr

MAX_ZIP_BYTES = 2000 * MEGABYTE
MAX_FILES = 500
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_ENTRIES = 20_000  # Junk and folders included.
UTF8_FLAG = 0x800
TEXT_AND_NUMBER = re.compile(r"(\D*)(\d{0,18})")  # A longer run of digits counts as several numbers.
JUNK = ("__macosx", "thumbs.db", "desktop.ini")


class Source(NamedTuple):
    """One file that may be a picture."""

    path: PurePosixPath
    """Its path within the folder or the zip."""
    size: int
    """Its size in bytes, unpacked."""
    open: Callable[[], IO[bytes]]
    """Opens the file."""


@contextmanager
def sources_in(path: Path, most: int = MAX_FILES) -> Iterator[list[Source]]:
    """List a deck's files. A zip stays open until the `with` block ends."""
    try:
        if path.is_dir():
            yield _in_order(_walk(path), path, most)
        elif path.stat().st_size > MAX_ZIP_BYTES:
            raise DeckError(tr("pictures.zip-too-large", path=path, megabytes=MAX_ZIP_BYTES // MEGABYTE))
        else:
            with zipfile.ZipFile(path) as archive:
                yield _in_order(_list_zip(archive), path, most)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError):
        raise DeckError(tr("pictures.not-a-deck", path=path)) from None
    except OSError as error:
        raise DeckError(tr("pictures.unreadable", path=path, cause=cause(error))) from None


def unpack(sources: list[Source], folder: Path) -> None:
    """Copy the files that lie at the top of a zip or a folder into another folder."""
    top = [source for source in sources if str(source.path) == PureWindowsPath(source.path).name]
    if sum(source.size for source in top) > MAX_UNPACKED_BYTES:
        raise DeckError(tr("list.unpacks-too-large", megabytes=MAX_UNPACKED_BYTES // MEGABYTE))
    for source in top:
        try:
            with source.open() as file:
                (folder / source.path).write_bytes(file.read(source.size))
        except Exception:  # Damaged zips raise many kinds of error.
            raise DeckError(f"{tr('pictures.skipped', file=source.path)} {tr('pictures.damaged')}") from None


def _walk(folder: Path) -> Iterator[Source | None]:
    """Go through a folder and its subfolders. An entry that is not a file gives None, and is counted too."""
    os.listdir(folder)  # The walk would take a folder that cannot be read for an empty one.
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _is_junk(name)]
        yield None
        for file in (Path(parent, name) for name in names):
            inside = PurePosixPath(file.relative_to(folder).as_posix())
            yield source_of(file, inside) if file.is_file() else None


def source_of(file: Path, name: PurePosixPath) -> Source:
    """Give a file on disk as a source."""
    return Source(name, file.stat().st_size, lambda: file.open("rb"))


def _list_zip(archive: zipfile.ZipFile) -> Iterator[Source | None]:
    """Go through a zip. Some Windows tools write its paths with backslashes."""
    for entry in archive.infolist():
        name = _name_of(entry).replace("\\", "/")
        yield (
            None
            if name.endswith("/")
            else Source(PurePosixPath(name), entry.file_size, partial(archive.open, entry))
        )


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Give an entry's name. Many tools write UTF-8 and do not say so, and zipfile then reads it as CP437."""
    try:
        return entry.filename if entry.flag_bits & UTF8_FLAG else entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename


def _is_junk(name: str) -> bool:
    """Tell whether a name is something that an operating system left behind."""
    return (name.startswith(".") and name != "..") or name.lower() in JUNK


def _in_order(entries: Iterator[Source | None], path: Path, most: int) -> list[Source]:
    """Drop the junk files, and sort the rest. Refuse a deck with too many files."""
    listed = list(islice(entries, MAX_ENTRIES + 1))
    sources = [entry for entry in listed if entry is not None and not any(map(_is_junk, entry.path.parts))]
    if len(sources) > most or len(listed) > MAX_ENTRIES:
        raise DeckError(tr("pictures.too-many-files", path=path, files=MAX_FILES))
    return sorted(
        sources, key=lambda source: ([*map(_natural, source.path.with_suffix("").parts)], source.path)
    )


def _natural(name: str) -> list[tuple[str, int]]:
    """Give a sort key by which p2 comes before p10, in any letter case."""
    return [(text.casefold(), int(digits or -1)) for text, digits in TEXT_AND_NUMBER.findall(name)]
