"""Reading the files that a host has uploaded, with the same reader as the window and the terminal use."""

import re
from contextlib import chdir
from pathlib import Path, PurePath

from fruitflip_assets import example_lists
from fruitflip_decks.choices import ListOptions, read_encoding
from fruitflip_decks.deck import Deck, DeckError
from fruitflip_decks.deck_file import safe_stem, unused_name
from fruitflip_decks.loading import ANKI_PACKAGES, LIST_SUFFIXES, OTHER_DOCUMENTS, load_deck
from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_decks.sharing import to_share
from fruitflip_decks.sources import MAX_FILES
from fruitflip_shared.protocol.deck_files import ColumnChoice, DeckSource, Reading, SourceFile
from fruitflip_shared.text.catalogue import tr

WHOLE_DECKS = (*LIST_SUFFIXES, *OTHER_DOCUMENTS, *ANKI_PACKAGES, ".zip")  # Any other file may be a picture.
PLAIN_SUFFIX = re.compile(r"\.[A-Za-z0-9]{1,10}")
MAX_NOTES = 200


def read_upload(source: DeckSource, scratch: Path) -> tuple[SharedDeck, Reading]:
    """Read an upload into a deck whose pictures are made afresh. Its files go in a scratch folder."""
    with chdir(scratch):  # So that no sentence names a path of the server.
        path = _written(source.files) if source.example is None else _example(source.example)
        deck = load_deck(path, options=_options(source))
    return to_share(deck.with_names() if source.with_names else deck), _reading(deck)


def _example(name: str) -> Path:
    """Find an example deck by its name."""
    for path in example_lists():
        if path.stem == name:
            return path
    raise DeckError(tr("error.no-such-item"))


def _written(files: tuple[SourceFile, ...]) -> Path:
    """Write the files into a new folder. Give the one list or zip among them, or else that folder."""
    folder, taken, paths = Path(safe_stem(tr("pictures.upload"))), set[str](), []
    if len(files) > MAX_FILES + 1:
        raise DeckError(tr("pictures.too-many-files", path=folder, files=MAX_FILES))
    folder.mkdir()
    for file in files:
        name = PurePath(file.name)
        suffix = name.suffix if PLAIN_SUFFIX.fullmatch(name.suffix) else ""
        paths.append(folder / unused_name(safe_stem(name.name.removesuffix(suffix)), suffix, taken))
        paths[-1].write_bytes(file.data)
    decks = [path for path in paths if path.suffix.lower() in WHOLE_DECKS]
    if decks[1:] or (paths[1:] and decks and decks[0].suffix.lower() not in LIST_SUFFIXES):
        raise DeckError(tr("list.one-at-a-time"))
    return decks[0] if decks else folder


def _options(source: DeckSource) -> ListOptions:
    """Give the choices that the host has made."""
    try:
        encoding = source.encoding and read_encoding(source.encoding)
    except ValueError as error:
        raise DeckError(str(error)) from None
    columns = (str(source.columns[0]), str(source.columns[1])) if source.columns else None
    return ListOptions(columns, encoding, source.locale, source.sheet)


def _reading(deck: Deck) -> Reading:
    """Say how a deck was read, and what was left out."""
    notes, choices = [*deck.remarks, *deck.skipped], deck.choices
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES:] = [tr("list.more-left-out", count=len(notes) - MAX_NOTES)]
    if choices is None:
        return Reading(can_use_names=True, notes=tuple(notes))
    sheets = () if choices.sheet is None else (choices.sheet, *choices.other_sheets)
    columns = (ColumnChoice(each.number, each.header) for each in (*choices.columns, *choices.other_columns))
    return Reading(sheets, tuple(columns), choices.encoding, deck.is_plain, tuple(notes))
