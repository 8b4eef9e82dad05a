"""Loading a deck: every picture that can be read, once each."""

from collections.abc import Callable
from pathlib import Path

from PIL import Image

from fruitflip_decks import faces
from fruitflip_decks.deck import Deck, DeckError, Pair, Side
from fruitflip_decks.sources import MEGABYTE, Source, sources_in

MAX_PICTURE_BYTES = 200 * MEGABYTE

Progress = Callable[[int, int], object]  # Told how many files are done, of how many.


def load_deck(path: Path, progress: Progress = lambda done, total: None) -> Deck:
    """Read a folder or a zip. The deck has at least one pair."""
    deck, thumbnails = Deck(path.stem, path=path), list[Image.Image]()
    with sources_in(path) as sources:
        for done, source in enumerate(sources):
            progress(done, len(sources))
            try:
                _add(deck, thumbnails, source)
            except DeckError as reason:
                deck.skipped.append(f"Skipped {source.path}: {reason}.")
    if not deck.pairs:
        raise DeckError(" ".join([f"{path} has no pictures.", *deck.skipped[:1]]))
    return deck


def _add(deck: Deck, thumbnails: list[Image.Image], source: Source) -> None:
    """Add one file's picture, unless the deck has it already."""
    window = _read(source)
    thumbnail = faces.thumbnail(window)
    for pair, other in zip(deck.pairs, thumbnails, strict=True):
        if faces.look_alike(thumbnail, other):
            raise DeckError(f"it is the same picture as {pair.front.text}")
    thumbnails.append(thumbnail)
    side = Side(source.path.name, faces.as_card(window))
    deck.pairs.append(Pair(side, side))


def _read(source: Source) -> Image.Image:
    """Read one file's picture, or say why not."""
    if source.size > MAX_PICTURE_BYTES:
        raise DeckError(f"it is over {MAX_PICTURE_BYTES // MEGABYTE} MB")
    try:
        with source.open() as file:
            return faces.read_picture(file)
    except faces.TooLargeError:
        raise DeckError(f"it is over {faces.MAX_MEGAPIXELS} megapixels") from None
    except Exception:  # Damaged pictures and zips fail in every way that there is.
        raise DeckError("it cannot be read as a JPEG, PNG, WebP, GIF or BMP picture") from None
