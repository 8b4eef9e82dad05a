"""Encoding a deck's pictures again for other players, and checking the pictures that a host has sent."""

import warnings
from hashlib import sha256
from io import BytesIO

from PIL import Image

from fruitflip_decks.deck import Deck, Side
from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_shared.protocol import deck_messages as wire
from fruitflip_shared.text.printable import printable

# The WebP qualities to try. At the last quality every picture is small enough, even noise.
QUALITIES = (80, 60, 40, 20, 0)
EFFORT = 2  # WebP's effort, from 0 to 6. More effort takes twice as long, and saves only 5%.


def to_share(deck: Deck) -> SharedDeck:
    """Give a deck in the form that a server hands out."""
    originals = {side.picture for pair in deck.pairs for side in pair if side.picture}
    remade = {original: _remade(original) for original in originals}

    def shared(side: Side) -> wire.CardSide:
        """Give one side's words, and its picture's id."""
        picture = _id_of(remade[side.picture]) if side.picture else None
        return wire.CardSide(printable(side.text)[: wire.MAX_CARD_LETTERS], picture)

    pairs = tuple(wire.CardPair(shared(front), shared(back)) for front, back in deck.pairs)
    return SharedDeck(pairs, {_id_of(data): data for data in remade.values()}, deck.languages)


def _id_of(data: bytes) -> str:
    """Name a picture by its bytes, so that it keeps its id on any server, and after a restart."""
    return sha256(data).hexdigest()[: wire.PICTURE_ID_LETTERS]


def _remade(card: bytes) -> bytes:
    """Give a card's pixels, and nothing else of its file, as the best WebP that is small enough."""
    image = Image.open(BytesIO(card)).convert("RGBA")
    image.thumbnail((wire.MAX_PICTURE_WIDTH, wire.MAX_PICTURE_HEIGHT))
    image.info.clear()
    attempts = (_encoded(image, "WEBP", quality=quality, method=EFFORT) for quality in QUALITIES)
    return next(data for data in attempts if len(data) <= wire.MAX_PICTURE_BYTES)


def checked_picture(data: bytes) -> bytes | None:
    """Give a host's picture as a new PNG. Give None if it is not a still WebP that fits a card."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=("WEBP",))
        is_too_large = image.width > wire.MAX_PICTURE_WIDTH or image.height > wire.MAX_PICTURE_HEIGHT
        if is_too_large or getattr(image, "is_animated", False):
            return None
        pixels = image.convert("RGBA")
    except (OSError, ValueError, EOFError, Image.DecompressionBombError):
        return None
    pixels.info.clear()
    return _encoded(pixels, "PNG", compress_level=0)


def _encoded(image: Image.Image, kind: str, **options: int) -> bytes:
    """Encode a picture in a format, and give the bytes."""
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
