"""A deck from a list of two columns, in which a cell may name a picture beside the list."""

import csv
import os
import re
from collections.abc import Iterable
from io import StringIO
from pathlib import Path, PurePosixPath, PureWindowsPath

from fruitflip_decks.deck import MAX_LETTERS, Deck, DeckError, Pair, Progress, Side, ignore_progress
from fruitflip_decks.lists.headers import PICTURE_NAME
from fruitflip_decks.lists.tables import HEADER, SIDES, Row, about_rows, tidy, two_columns
from fruitflip_decks.lists.text_tables import decode, read_rows, split_typed
from fruitflip_decks.pictures import faces
from fruitflip_decks.pictures.reading import read_source
from fruitflip_decks.pictures.repeats import SeenPictures
from fruitflip_decks.sources import MAX_FILES, MEGABYTE, source_of
from fruitflip_shared.system.files import cause
from fruitflip_shared.text.catalogue import tr

MAX_LIST_BYTES = 2 * MEGABYTE
NAMED_CLASHES = 3
FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|DIV/0!|(VALUE|REF|NUM|NULL|SPILL|CALC|ERROR)!)")  # As a CSV has it.


def load_list(path: Path, progress: Progress) -> Deck:
    """Read a list's file."""
    try:
        rows, remarks = read_list(path)
        deck = deck_of(path, rows, progress)
    except DeckError as error:
        raise DeckError(f"{tr('list.unusable', file=path.name)} {error}") from None
    deck.remarks += remarks
    return deck


def read_list(path: Path) -> tuple[list[Row], list[str]]:
    """Give the two columns of a file, and remarks on how it was read."""
    try:
        if path.exists() and not path.is_file():
            raise DeckError(tr("list.not-a-file"))
        with path.open("rb") as file:
            data = file.read(MAX_LIST_BYTES + 1)
    except OSError as error:
        raise DeckError(tr("list.unreadable", cause=cause(error), path=path)) from None
    if len(data) > MAX_LIST_BYTES:
        raise DeckError(tr("list.too-large", megabytes=MAX_LIST_BYTES // MEGABYTE))
    if path.suffix.lower() == ".xlsx":
        from fruitflip_decks.lists.workbooks import read_workbook

        rows, remarks = read_workbook(data)
    else:
        text, remarks = decode(data)
        rows = read_rows(text, is_table=path.suffix.lower() != ".txt")
    rows, left_out = two_columns(rows if any(row.filled >= SIDES for row in rows) else split_typed(rows))
    return rows, remarks + left_out


def as_csv(pairs: Iterable[Iterable[str]]) -> bytes:
    """Write a list as Excel would. It has a header, so that the first pair is not taken for the header."""
    text = StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([HEADER, *pairs])
    return text.getvalue().encode("utf-8-sig")


def deck_of(path: Path, rows: list[Row], progress: Progress = ignore_progress) -> Deck:
    """Make the deck of a list that is kept at a path."""
    _check_limits(rows)
    deck, pictures = Deck(path.stem, path=path), ListPictures(path.parent)
    numbers: dict[frozenset[Side], int] = {}  # The row of each pair.
    for done, row in enumerate(rows):
        progress(done, len(rows))
        try:
            pair = _pair_of(row, pictures)
            if (first := numbers.setdefault(frozenset(pair), row.number)) != row.number:
                raise DeckError(tr("list.repeat", row=first))
            deck.pairs.append(pair)
        except DeckError as reason:
            deck.skipped.append(f"{tr('list.skipped', row=row.number)} {reason}")
    if not deck.pairs:
        raise DeckError(" ".join([tr("list.no-pairs"), *deck.skipped[:1]]))
    _check_unambiguous(numbers)
    return deck


def _pair_of(row: Row, pictures: "ListPictures") -> Pair:
    """Give a row's pair, or raise a DeckError that says why the row has none."""
    if row.filled < SIDES:
        raise DeckError(tr("list.one-side"))
    if error := next(filter(FORMULA_ERROR.fullmatch, row.cells), None):
        raise DeckError(tr("list.formula-error", error=error))
    return Pair(*(pictures.side(cell) if PICTURE_NAME.search(cell) else Side(cell) for cell in row.cells))


def _check_limits(rows: list[Row]) -> None:
    """Refuse text that no card could show, and more pictures than a deck may have."""
    cells = [(row.number, cell) for row in rows if row.filled == SIDES for cell in row.cells]
    if long := sorted({number for number, cell in cells if len(cell) > MAX_LETTERS}):
        raise DeckError(about_rows("list.long-rows", long, most=MAX_LETTERS))
    if garbled := sorted({number for number, cell in cells if "\N{REPLACEMENT CHARACTER}" in cell}):
        raise DeckError(about_rows("list.garbled-rows", garbled))
    if sum(bool(PICTURE_NAME.search(cell)) for _, cell in cells) > MAX_FILES:
        raise DeckError(tr("list.too-many-pictures", most=MAX_FILES))


def _check_unambiguous(numbers: dict[frozenset[Side], int]) -> None:
    """Refuse a list in which one card belongs to two pairs, since a right answer could then be a mismatch."""
    rows: dict[Side, list[int]] = {}
    for sides, number in numbers.items():
        for side in sorted(sides, key=lambda side: side.text):
            rows.setdefault(side, []).append(number)
    clashes = [about_rows("list.clash", found, card=side.text) for side, found in rows.items() if found[1:]]
    if unnamed := clashes[NAMED_CLASHES:]:
        clashes[NAMED_CLASHES:] = [tr("list.more-clashes", count=len(unnamed))]
    if clashes:
        raise DeckError(" ".join([*clashes, tr("list.mend-clash")]))


class ListPictures:
    """The pictures that a list names. A list may come from anyone, so none outside its folder is read."""

    def __init__(self, folder: Path) -> None:
        """Create a loader for the pictures in a folder."""
        self._folder = folder.resolve()  # The folder that the list is in.
        self._seen = SeenPictures()  # Finds copies.
        self._sides: dict[str, Side] = {}  # Each picture, by the cell that first named it.

    def side(self, cell: str) -> Side:
        """Give the picture that a cell names. For a copy of an earlier picture, give the earlier picture."""
        file = self._find(cell)
        try:
            picture = read_source(source_of(file, PurePosixPath(cell)))
        except DeckError as reason:
            raise DeckError(f"{tr('list.picture-unusable', file=cell)} {reason}") from None
        if (original := self._seen.add(cell, picture)) is None:
            self._sides[cell] = Side(PureWindowsPath(cell).name, faces.as_card(picture))
        return self._sides[original or cell]

    def _find(self, cell: str) -> Path:
        """Find a file as Windows would: with either slash, and in any letter case."""
        named, file = PureWindowsPath(cell), self._folder
        outside = DeckError(tr("list.picture-outside", file=cell))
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
        raise DeckError(tr("list.picture-missing", file=cell))
