"""Everything that is chosen before a match starts."""

from enum import IntEnum
from typing import Annotated

from msgspec import Meta

from fruitflip_shared.game.fruit import GENTLE_REACH, REACH
from fruitflip_shared.game.ticks import TICKS_PER_SECOND
from fruitflip_shared.record import Count, Record, Signed

SOLO = 1
DUEL = 2
MAX_SEATS = 2
PER_SEAT = Meta(min_length=1, max_length=MAX_SEATS)  # Bounds a list with an item for each seat.
BOARD_SIZES = (8, 12, 16, 20, 24, 30, 36)
DEFAULT_CARDS = 20
MAX_CARDS = BOARD_SIZES[-1]
ENDLESS = 0
MIN_SECONDS = 5
MAX_SECONDS = 600
UNTIMED_LIMIT_SECONDS = 3600
MAX_MODE_LETTERS = 24
# A handicap is a factor, counted in halves so that the rules stay in whole numbers.
NO_HANDICAP = 2
MAX_HANDICAP = 40
AUTO_HANDICAP = 0  # In a request: whatever factor would have evened out the last matches.
NO_HANDICAPS = (NO_HANDICAP, NO_HANDICAP)  # For both seats.

ModeName = Annotated[str, Meta(pattern=r"^[a-z0-9-]+\Z", max_length=MAX_MODE_LETTERS)]
MatchId = Annotated[str, Meta(pattern=r"^[0-9a-f]{1,64}\Z")]
Players = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
CardNumber = Annotated[int, Meta(ge=0, lt=MAX_CARDS)]
Handicap = Annotated[int, Meta(ge=NO_HANDICAP, le=MAX_HANDICAP)]
Handicaps = tuple[Handicap, Handicap]


class Venue(IntEnum):
    """Where a match's two players are. Pauses and turns are limited only if they keep someone waiting."""

    NETWORK = 0  # The players are at two screens, or the match is part of a party's round.
    LOCAL = 1  # One person plays against the server's bot, so nobody else is kept waiting.
    TOGETHER = 2  # Two people share one window. Every click counts for the player whose turn it is.


class Prices(Record, frozen=True):
    """The points that each event is worth. A log stores its own prices, so old matches never change."""

    fruits: tuple[Signed, Signed, Signed] = (75, 50, 25)
    """The points for a hit on the orange, the apple and the melon."""
    bounce: Signed = -5
    """The change to every player's score when a fruit bounces off a boundary."""
    collision: Signed = -10
    """The change to every player's score when two fruits collide."""
    pair: Signed = 200
    """The points for a pair on a shared board."""
    mismatch: Signed = -40
    """The change to a player's score for a mismatch on a shared board."""


class MatchOptions(Record, frozen=True):
    """What a player asks to play. An option that is not given takes the mode's default."""

    mode: ModeName
    """The mode's name, such as "memory" or "fruit"."""
    players: Players = DUEL
    """How many seats the match has."""
    seconds: Signed | None = None
    """The length of the match in seconds, or 0 for an endless match."""
    cards: Signed | None = None
    """The number of cards on the board."""
    gentle: bool = False
    """Whether to use gentle play. A client needs the feature `gentle` for this."""


class Settings(Record, frozen=True):
    """A match's complete settings. Players whose settings are equal can be paired."""

    mode: ModeName
    """The mode's name, such as "memory" or "fruit"."""
    players: Players
    """How many seats the match has."""
    seconds: Annotated[int, Meta(ge=ENDLESS, le=MAX_SECONDS)]
    """The length of the match in seconds, or 0 for an endless match."""
    cards: Annotated[int, Meta(ge=0, le=MAX_CARDS)]
    """The number of cards on the board, or 0 in a mode that has no board."""
    prices: Prices = Prices()
    """The points that each event is worth."""
    gentle: bool = False
    """Whether play is gentle. Then no score falls below zero, and a click may miss a fruit by 8 px."""
    handicaps: Handicaps = NO_HANDICAPS
    """For each seat, twice the factor that multiplies its points. So 2 means no handicap, and 5 means 2.5
    times.
    """
    auto_handicap: bool = False
    """Whether the server chooses the handicaps from the players' last matches."""
    rest_ticks: Count = 0
    """The number of ticks for which the seat with the smaller handicap factor must wait after each fruit."""
    venue: Venue = Venue.NETWORK
    """Whether the players are at two screens or at one screen."""
    untimed_turns: bool = False
    """Whether this is gentle Turns with no turn clock. Such a match may also be endless."""

    @property
    def has_handicap(self) -> bool:
        """Whether a seat has a factor, or may be given one in a rematch."""
        return self.auto_handicap or self.handicaps != NO_HANDICAPS

    @property
    def reach(self) -> int:
        """How far outside a fruit a click still hits, in subpixels."""
        return GENTLE_REACH if self.gentle else REACH

    @property
    def limits_pauses(self) -> bool:
        """Whether pauses are few and short, since someone elsewhere is waiting."""
        return self.players == DUEL and self.venue is Venue.NETWORK

    @property
    def limit_ticks(self) -> int:
        """The play time at which the match ends, whatever else happens."""
        return (self.seconds or UNTIMED_LIMIT_SECONDS) * TICKS_PER_SECOND


def options_for(settings: Settings) -> MatchOptions:
    """Give the options that ask for these settings, apart from the handicaps and the venue."""
    return MatchOptions(
        settings.mode, settings.players, settings.seconds, settings.cards or None, settings.gentle
    )
