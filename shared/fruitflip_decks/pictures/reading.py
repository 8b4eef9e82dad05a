"""A deck of pictures: every one in a folder or a zip that can be read, once each."""

from pathlib import Path

from PIL import Image

from fruitflip_decks.deck import Deck, DeckError, Pair, Progress, Side
from fruitflip_decks.pictures import faces, heic
from fruitflip_decks.pictures.repeats import SeenPictures
from fruitflip_decks.sources import MEGABYTE, Source, sources_in

MAX_PICTURE_BYTES = 200 * MEGABYTE


def load_pictures(path: Path, progress: Progress) -> Deck:
    """Read a folder or a zip."""
    deck, seen = Deck(path.resolve().name if path.is_dir() else path.stem, path=path), SeenPictures()
    with sources_in(path) as sources:
        for done, source in enumerate(sources):
            progress(done, len(sources))
            try:
                picture = read_source(source)
                if (original := seen.add(source.path.name, picture)) is not None:
                    raise DeckError(f"it is the same picture as {original}")
            except DeckError as reason:
                deck.skipped.append(f"Skipped {source.path}: {reason}.")
            else:
                side = Side(source.path.name, faces.as_card(picture))
                deck.pairs.append(Pair(side, side))
    if not deck.pairs:
        advice = deck.skipped[0] if deck.skipped else "Add some."
        raise DeckError(f"{path} has no pictures that can be read. {advice}")
    return deck


def read_source(source: Source) -> Image.Image:
    """Read one file's picture, or say in a few words why not."""
    if source.size > MAX_PICTURE_BYTES:
        raise DeckError(f"it is over {MAX_PICTURE_BYTES // MEGABYTE} MB")
    try:
        with source.open() as file:
            return faces.read_picture(file)
    except faces.TooLargeError:
        raise DeckError(f"it is over {faces.MAX_MEGAPIXELS} megapixels") from None
    except heic.NoReaderError:
        raise DeckError(heic.advice()) from None
    except Exception:  # Damaged pictures and zips fail in every way that there is.
        raise DeckError(
            "it cannot be read as a JPEG, PNG, HEIC, WebP, AVIF, GIF, TIFF or BMP picture"
        ) from None
