"""The host's deck on the wire: what a match's cards show, and how their pictures are fetched."""

from typing import Annotated

from msgspec import Meta

from fruitflip_shared.game.settings import MAX_CARDS
from fruitflip_shared.record import Count, Record

MAX_CARD_LETTERS = 200
MAX_BOARD_BYTES = 2_000_000
MAX_PICTURE_BYTES = MAX_BOARD_BYTES // MAX_CARDS  # So that a board fits, whichever pairs it has.
MAX_PICTURE_WIDTH = 300
MAX_PICTURE_HEIGHT = 450
PICTURE_ID_LETTERS = 16
SAMPLE_PAIRS = 2
PICTURES_IN_FLIGHT = 2  # The most pictures to ask for at once, since a server's send buffer is small.
PICTURE_SILENCE_SECONDS = 10.0  # On a slow link, nothing else arrives while a picture does.
LOADING_SECONDS = 12  # The longest that a match waits for a player's pictures.

PictureId = Annotated[str, Meta(min_length=PICTURE_ID_LETTERS, max_length=PICTURE_ID_LETTERS)]
CardLanguage = Annotated[str, Meta(pattern=r"^([a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2})?\Z")]


class CardSide(Record, frozen=True):
    """What one card of the host's deck shows: words, or a picture."""

    text: Annotated[str, Meta(max_length=MAX_CARD_LETTERS)]
    """The words on the card, as plain text. If the card is a picture, players are sent no words."""
    picture: PictureId | None = None
    """The picture's id, or None for a card with words. A picture has the same id in every match."""
    language: CardLanguage = ""
    """The language of the words, as a BCP 47 code such as "de" or "es-MX". Empty if it is not known."""


class CardPair(Record, frozen=True):
    """The two cards that match each other."""

    front: CardSide
    """The card that is shown when `CardUp.side` is 0."""
    back: CardSide
    """The card that is shown when `CardUp.side` is 1."""


class AskPicture(Record, frozen=True, tag=23):
    """Ask for a picture from the sender's match, sample pairs or lesson. The answer is `Picture`."""

    picture: PictureId
    """The picture's id, from a `CardSide`."""


class PicturesLoaded(Record, frozen=True, tag=24):
    """Say that this player has all the pictures that `Started` named, so that the match can begin."""

    match: Count
    """The match's number, from `Started`."""


class Picture(Record, frozen=True, tag=23):
    """The answer to each `AskPicture`."""

    picture: PictureId
    """The picture's id."""
    data: Annotated[bytes, Meta(max_length=MAX_PICTURE_BYTES)]
    """The picture of a whole card, as a still WebP in the extended format. It is empty if the match has no
    such picture.
    """


DeckMessage = AskPicture | PicturesLoaded
MatchPairs = tuple[CardPair | None, ...]
SamplePairs = Annotated[tuple[CardPair, ...], Meta(max_length=SAMPLE_PAIRS)]


def pictures_in(pairs: MatchPairs) -> list[str]:
    """List the ids of the pictures on some pairs, once each."""
    sides = (side for pair in pairs if pair for side in (pair.front, pair.back))
    return list(dict.fromkeys(side.picture for side in sides if side.picture))
