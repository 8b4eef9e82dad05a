"""Finding and reading the pictures that a list names."""

import os
from pathlib import Path, PurePosixPath, PureWindowsPath

from fruitflip_decks.choices import MAX_QUOTED_LETTERS, shortened
from fruitflip_decks.deck import DeckError, Side
from fruitflip_decks.lists.tables import RowError, tidy
from fruitflip_decks.pictures import faces
from fruitflip_decks.pictures.reading import read_source
from fruitflip_decks.pictures.repeats import SeenPictures
from fruitflip_decks.sources import source_of
from fruitflip_shared.text.sentence import sentence

MAX_REASON_LETTERS = 3 * MAX_QUOTED_LETTERS


class ListPictures:
    """The pictures that a list names. A list may come from anyone, so none outside its folder is read."""

    def __init__(self, folder: Path) -> None:
        """Create a loader for the pictures in a folder."""
        self._folder = folder.resolve()  # The folder that the list is in.
        self._seen = SeenPictures()  # Finds copies.
        self._sides: dict[str, Side] = {}  # Each picture, by the cell that first named it.

    def side(self, cell: str) -> Side:
        """Give the picture that a cell names. For a copy of an earlier picture, give the earlier picture."""
        if cell in self._sides:
            return self._sides[cell]
        file = self._find(cell)
        try:
            picture = read_source(source_of(file, PurePosixPath(cell)))
        except DeckError as error:
            why = shortened(str(error), MAX_REASON_LETTERS)
            raise RowError(sentence("list.picture-unusable", file=shortened(cell), reason=why)) from None
        if (original := self._seen.add(cell, picture)) is None:
            self._sides[cell] = Side(PureWindowsPath(cell).name, faces.as_card(picture))
        return self._sides[original or cell]

    def _find(self, cell: str) -> Path:
        """Find a file as Windows would: with either slash, and in any letter case."""
        named, file = PureWindowsPath(cell), self._folder
        outside = RowError(sentence("list.picture-outside", file=shortened(cell)))
        if named.anchor or ".." in named.parts:
            raise outside
        try:
            for part in named.parts:
                alike = (name for name in os.listdir(file) if tidy(name).casefold() == part.casefold())
                file = (file / (part if (file / part).exists() else next(alike, part))).resolve()
                if not file.is_relative_to(self._folder):
                    raise outside
            if file.is_file():
                return file
        except (OSError, RuntimeError):  # The second is a loop of links.
            pass
        raise RowError(sentence("list.picture-missing", file=shortened(cell)))
