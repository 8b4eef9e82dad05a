"""Loading a deck from whatever a person has: a folder or a zip of pictures, or a list."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from fruitflip_decks.choices import AUTOMATIC, ListOptions
from fruitflip_decks.deck import Deck, DeckError, Progress, ignore_progress
from fruitflip_decks.sources import MAX_FILES, sources_in, unpack
from fruitflip_shared.text.catalogue import tr

LIST_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".md", ".markdown", ".xlsx", ".xlsm", ".xls", ".ods")
OTHER_DOCUMENTS = (".numbers", ".xlsb", ".doc", ".docx", ".odt", ".pages", ".rtf", ".pdf", ".json", ".html")
ANKI_PACKAGES = (".apkg", ".colpkg")
LIST_IN_ZIP = "fruitflip-pairs.xlsx"  # A zip with this file is a deck that Fruitflip wrote.


def load_deck(path: Path, progress: Progress = ignore_progress, options: ListOptions = AUTOMATIC) -> Deck:
    """Read a deck, which has at least one pair. Each reader is imported only when it is needed."""
    suffix = "" if path.is_dir() else path.suffix.lower()
    if suffix in ANKI_PACKAGES:
        raise DeckError(tr("list.anki-package", file=path.name))
    if suffix in OTHER_DOCUMENTS:
        raise DeckError(tr("list.wrong-kind", file=path.name))
    if suffix in LIST_SUFFIXES:
        from fruitflip_decks.lists.reading import load_list

        return load_list(path, progress, options)
    if options.columns or options.encoding:
        raise DeckError(tr("list.options-for-lists", file=path.name))
    from fruitflip_decks.pictures.reading import load_pictures

    return _load_deck_file(path, progress) or load_pictures(path, progress)


def _load_deck_file(path: Path, progress: Progress) -> Deck | None:
    """Read a zip that Fruitflip wrote, even if it has been unpacked. Give None for any other."""
    with sources_in(path, MAX_FILES + 1) as sources:
        if LIST_IN_ZIP not in (str(source.path) for source in sources):
            return None
        with TemporaryDirectory() as folder:
            unpack(sources, Path(folder))
            return replace(load_deck(Path(folder, LIST_IN_ZIP), progress), name=path.stem, path=path)
