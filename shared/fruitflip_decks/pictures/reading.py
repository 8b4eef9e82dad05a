"""Making a deck from the pictures in a folder or a zip. Repeated cards and unreadable files are skipped."""

from pathlib import Path

from PIL import Image

from fruitflip_decks.deck import Deck, DeckError, Pair, Progress, Side
from fruitflip_decks.pictures import faces
from fruitflip_decks.pictures.decoding import decode
from fruitflip_decks.pictures.repeats import SeenPictures
from fruitflip_decks.sources import Source, sources_in
from fruitflip_shared.protocol.library import MEGABYTE
from fruitflip_shared.text.catalogue import tr

MAX_PICTURE_BYTES = 200 * MEGABYTE


def load_pictures(path: Path, progress: Progress) -> Deck:
    """Read a folder or a zip, and pair each picture with itself."""
    deck, seen = Deck(path.resolve().name if path.is_dir() else path.stem, path=path), SeenPictures()
    with sources_in(path) as sources:
        for done, source in enumerate(sources):
            progress(done, len(sources))
            try:
                picture = read_source(source)
                if (original := seen.add(source.path.name, picture)) is not None:
                    raise DeckError(tr("pictures.repeat", original=original))
            except DeckError as reason:
                deck.skipped.append(f"{tr('pictures.skipped', file=source.path)} {reason}")
            else:
                side = Side(source.path.name, faces.as_card(picture))
                deck.pairs.append(Pair(side, side))
    if not deck.pairs:
        advice = deck.skipped[0] if deck.skipped else tr("pictures.add-some")
        raise DeckError(f"{tr('pictures.none', path=path)} {advice}")
    return deck


def read_source(source: Source) -> Image.Image:
    """Give a file's picture as its card will show it, or raise a DeckError that says why it cannot."""
    if source.size > MAX_PICTURE_BYTES:
        raise DeckError(tr("pictures.too-many-bytes", megabytes=MAX_PICTURE_BYTES // MEGABYTE))
    try:
        with source.open() as file:
            return faces.fitted(decode(file))
    except DeckError:
        raise
    except MemoryError:
        raise DeckError(tr("pictures.no-memory")) from None
    except Exception:  # Damaged pictures and zips raise many kinds of error.
        raise DeckError(tr("pictures.damaged")) from None
