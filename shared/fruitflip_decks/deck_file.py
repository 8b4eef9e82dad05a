"""A whole deck as one file, which people can open and edit, and which reads back as the same deck."""

import re
import zipfile
from io import BytesIO
from pathlib import PurePath

from fruitflip_decks.deck import MAX_LETTERS
from fruitflip_decks.lists.languages import own_header
from fruitflip_decks.loading import LIST_IN_ZIP
from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_decks.spreadsheets import as_workbook
from fruitflip_shared.protocol.deck_files import SourceFile

NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*\s\x00-\x1f]+')
DEVICE_NAMES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)  # Windows reserves these.
MAX_STEM_BYTES = 200  # With a number and an ending, this fits a file's name.
MAX_STEM_LETTERS = MAX_LETTERS - len(" (500).webp")  # So that a list can name the file.


def safe_stem(text: str) -> str:
    """Make some text into a file's name, without its ending, that every system accepts."""
    encoded = NOT_IN_FILE_NAMES.sub(" ", text)[:MAX_STEM_LETTERS].encode(errors="ignore")
    stem = encoded[:MAX_STEM_BYTES].decode(errors="ignore").strip(". ")
    return f"_{stem}" if not stem or DEVICE_NAMES.match(stem) else stem


def unused_name(stem: str, suffix: str, taken: set[str]) -> str:
    """Give a file's name that is not taken in any letter case, and note it as taken."""
    name, number = stem + suffix, 1
    while name.casefold() in taken:
        number += 1
        name = f"{stem} ({number}){suffix}"
    taken.add(name.casefold())
    return name


def deck_file(name: str, deck: SharedDeck) -> SourceFile:
    """Give a deck of words as a workbook, and any other deck as a zip of that workbook and its pictures."""
    files = _picture_files(deck)
    rows = [
        [files.get(side.picture or "", side.text) for side in (pair.front, pair.back)] for pair in deck.pairs
    ]
    workbook = as_workbook({"Pairs": [own_header(deck.languages), *rows]})
    if not files:
        return SourceFile(f"{safe_stem(name)}.xlsx", workbook)
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(LIST_IN_ZIP, workbook)
        for picture, file in files.items():
            archive.writestr(file, deck.pictures[picture])
    return SourceFile(f"{safe_stem(name)}.zip", packed.getvalue())


def _picture_files(deck: SharedDeck) -> dict[str, str]:
    """Give each picture's id a file's name, which is like the name that the picture came with."""
    sides = {side.picture: side for pair in deck.pairs for side in (pair.front, pair.back) if side.picture}
    taken: set[str] = set()
    return {
        picture: unused_name(safe_stem(PurePath(side.text).stem), ".webp", taken)
        for picture, side in sides.items()
    }
