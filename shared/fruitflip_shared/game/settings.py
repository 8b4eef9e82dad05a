"""Everything that is chosen before a match starts."""

from typing import Annotated

from msgspec import Meta

from fruitflip_shared.game.ticks import TICKS_PER_SECOND
from fruitflip_shared.record import Record, Signed

SOLO = 1
DUEL = 2
MAX_SEATS = 2
PER_SEAT = Meta(min_length=1, max_length=MAX_SEATS)  # Bounds a list with an item for each seat.
BOARD_SIZES = (20, 24, 30, 36)
DEFAULT_CARDS = BOARD_SIZES[0]
MAX_CARDS = BOARD_SIZES[-1]
ENDLESS = 0
MIN_SECONDS = 5
MAX_SECONDS = 600
UNTIMED_LIMIT_SECONDS = 3600
MAX_MODE_LETTERS = 24

ModeName = Annotated[str, Meta(pattern=r"^[a-z0-9-]+\Z", max_length=MAX_MODE_LETTERS)]
MatchId = Annotated[str, Meta(pattern=r"^[0-9a-f]{1,64}\Z")]
Players = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
CardNumber = Annotated[int, Meta(ge=0, lt=MAX_CARDS)]


class Prices(Record, frozen=True):
    """What each event is worth. A log keeps its own, so that a change here alters no old match."""

    fruits: tuple[Signed, Signed, Signed] = (75, 50, 25)
    """A click on the orange, the apple and the melon."""
    bounce: Signed = -5
    """A fruit off a boundary, for every player."""
    collision: Signed = -10
    """Two fruits off each other, for every player."""
    pair: Signed = 200
    """A pair taken from a shared board."""
    mismatch: Signed = -40
    """A mismatch on a shared board."""


class MatchOptions(Record, frozen=True):
    """What a player asks to play. Whatever is left as None takes the mode's default."""

    mode: ModeName
    """A key of the registry of modes."""
    players: Players = DUEL
    """How many seats the match has."""
    seconds: Signed | None = None
    """The length, or ENDLESS."""
    cards: Signed | None = None
    """The size of the board."""


class Settings(Record, frozen=True):
    """A match's complete settings. Players whose settings are equal can be paired."""

    mode: ModeName
    """A key of the registry of modes."""
    players: Players
    """How many seats the match has."""
    seconds: Annotated[int, Meta(ge=ENDLESS, le=MAX_SECONDS)]
    """The length, or ENDLESS."""
    cards: Annotated[int, Meta(ge=0, le=MAX_CARDS)]
    """The size of the board, or 0 in a mode without one."""
    prices: Prices = Prices()
    """What each event is worth."""

    @property
    def limit_ticks(self) -> int:
        """The play time at which the match ends, whatever else happens."""
        return (self.seconds or UNTIMED_LIMIT_SECONDS) * TICKS_PER_SECOND


def options_for(settings: Settings) -> MatchOptions:
    """Give the options that ask for just these settings."""
    return MatchOptions(settings.mode, settings.players, settings.seconds, settings.cards or None)
