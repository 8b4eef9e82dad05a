"""Loading a deck: every picture that can be read, once each."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

from fruitflip_client.deck import faces
from fruitflip_client.deck.sources import MEGABYTE, Source, sources_in
from fruitflip_client.errors import UserError
from fruitflip_shared.game.board import CARDS_PER_FACE
from fruitflip_shared.game.settings import DEFAULT_CARDS

MAX_PICTURE_BYTES = 200 * MEGABYTE

Progress = Callable[[int, int], object]  # Told how many files are done, of how many.


@dataclass
class Deck:
    """Someone's own faces."""

    path: Path
    """The folder or the zip."""
    names: list[str] = field(default_factory=list)
    """The file that each face came from."""
    faces: list[bytes] = field(default_factory=list)
    """The faces, as PNGs."""
    skipped: list[str] = field(default_factory=list)
    """A sentence for each file that gave no face."""

    def check_enough_for(self, cards: int = DEFAULT_CARDS) -> None:
        """Say how many pictures a board needs, if that is more than there are."""
        needed = cards // CARDS_PER_FACE
        if len(self.faces) < needed:
            raise UserError(
                f"A board of {cards} cards needs {needed} different pictures, and {self.path} has "
                f"{len(self.faces)}. Add {needed - len(self.faces)} more."
            )


def load_deck(path: Path, progress: Progress) -> Deck:
    """Read a folder or a zip."""
    deck, thumbnails = Deck(path), list[Image.Image]()
    with sources_in(path) as sources:
        for done, source in enumerate(sources):
            progress(done, len(sources))
            try:
                _add(deck, thumbnails, source)
            except UserError as reason:
                deck.skipped.append(f"Skipped {source.path}: {reason}.")
    return deck


def _add(deck: Deck, thumbnails: list[Image.Image], source: Source) -> None:
    """Add one file's picture, unless the deck has it already."""
    window = _read(source)
    thumbnail = faces.thumbnail(window)
    for name, other in zip(deck.names, thumbnails, strict=True):
        if faces.look_alike(thumbnail, other):
            raise UserError(f"it is the same picture as {name}")
    thumbnails.append(thumbnail)
    deck.names.append(source.path.name)
    deck.faces.append(faces.as_card(window))


def _read(source: Source) -> Image.Image:
    """Read one file's picture, or say why not."""
    if source.size > MAX_PICTURE_BYTES:
        raise UserError(f"it is over {MAX_PICTURE_BYTES // MEGABYTE} MB")
    try:
        with source.open() as file:
            return faces.read_picture(file)
    except faces.TooLargeError:
        raise UserError(f"it is over {faces.MAX_MEGAPIXELS} megapixels") from None
    except Exception:  # Damaged pictures and zips fail in every way that there is.
        raise UserError("it cannot be read as a JPEG, PNG, WebP, GIF or BMP picture") from None
