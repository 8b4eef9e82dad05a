"""What a mode is: the scoring of one way to play, with no countdown, pause or connection in it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import IntEnum
from typing import ClassVar

from fruitflip_shared.game.board import Board, FlipResult
from fruitflip_shared.game.fruit import SPECIES, Fruits
from fruitflip_shared.game.inputs import Input
from fruitflip_shared.game.settings import DUEL, NO_HANDICAP, SOLO, Prices, Settings
from fruitflip_shared.game.snapshot import BoardView, Rest, Scorecard, TurnView
from fruitflip_shared.game.trajectory import NO_FRUIT, Trajectory


class News(IntEnum):
    """What a tick did. A higher value includes the lower values."""

    NONE = 0
    PENALTY = 1  # Fruit bounced or collided, as anyone could have predicted from the last snapshot.
    CHANGE = 2  # Something happened that a client can only learn from a new snapshot.


@dataclass(slots=True)
class Tally:
    """The counts from which one seat's score is computed."""

    pairs: int = 0
    """Pairs taken by this seat."""
    mismatches: int = 0
    """Mismatches made by this seat."""
    hits: list[int] = field(default_factory=lambda: [0] * len(SPECIES))
    """Hits on each kind of fruit."""
    bounces: int = 0
    """Bounces charged to this seat."""
    collisions: int = 0
    """Collisions charged to this seat."""
    cleared_at: int | None = None
    """The play time at which this seat cleared a board of its own."""
    waived: int = 0
    """Points that gentle play did not take, since the score was at zero."""
    missed: list[int] = field(default_factory=list)
    """For each mismatch that was made although the open card's twin had been seen, that card's face."""

    def count(self, turn: FlipResult) -> None:
        """Count the result of a click on a card."""
        self.pairs += turn is FlipResult.PAIR
        self.mismatches += turn is FlipResult.MISMATCH

    def scorecard(self, score: int) -> Scorecard:
        """Give these counts and a score as a scorecard."""
        orange, apple, melon = self.hits
        hits = (orange, apple, melon)
        return Scorecard(
            score, self.pairs, self.mismatches, hits, self.bounces, self.collisions, self.cleared_at
        )


def earnings(counts: Tally | Scorecard, prices: Prices) -> int:
    """Give what a seat's pairs and fruit are worth, before any handicap or penalty."""
    (oranges, apples, melons), (orange, apple, melon) = counts.hits, prices.fruits
    return oranges * orange + apples * apple + melons * melon + counts.pairs * prices.pair


class Mode(ABC):
    """One way to play. By default, events are worth points, and the most points win."""

    name: ClassVar[str]
    """The mode's name, as commands and results spell it."""
    players: ClassVar[tuple[int, ...]] = (SOLO, DUEL)
    """The numbers of players that the mode allows."""
    has_board: ClassVar[bool] = False
    """Whether the number of cards is a setting."""
    scores_time: ClassVar[bool] = False
    """Whether a score is the tenths of a second taken to clear a board, of which fewer are better."""
    has_field: ClassVar[bool] = False
    """Whether the mode has fruit."""
    has_private_boards: ClassVar[bool] = False
    """Whether each seat has a board of its own, which the other cannot see."""
    has_turns: ClassVar[bool] = False
    """Whether one seat plays at a time, so that two people can share a mouse."""
    prices: ClassVar[Prices] = Prices()
    """What each event is worth, unless play is gentle."""

    def __init__(self, settings: Settings, seed: bytes, tallies: list[Tally]) -> None:
        """Create the mode at play time zero."""
        self.settings = settings  # Fixed for the match.
        self.seed = seed  # The source of every random number.
        self.tallies = tallies  # One for each seat.
        self.is_over = False  # Set when the match has ended, after which nothing is secret.

    @classmethod
    @abstractmethod
    def default_seconds(cls, players: int, cards: int) -> int:
        """Give the length of a match when none is asked for."""

    @abstractmethod
    def click(self, click: Input, now: int) -> bool:
        """Take a seat's click at a play time, and tell whether it did anything."""

    @abstractmethod
    def advance(self, now: int) -> News:
        """Run the part of a tick that follows its clicks, and say what happened."""

    def quiet_ticks(self, now: int) -> int:
        """Count the coming ticks without a CHANGE, which `skip` can run. With 0, `advance` runs each."""
        return 0

    def skip(self, ticks: int) -> None:  # noqa: B027
        """Do at once what `advance` would do over a number of quiet ticks."""

    def boards(self, viewer: int | None) -> tuple[BoardView, ...]:
        """Give the boards that a seat sees, or with None a spectator."""
        return ()

    def fruits(self) -> Fruits:
        """Give the fruit, which everyone sees."""
        return ()

    def trajectory(self) -> Trajectory:
        """Give where the fruit will be if nobody clicks. Clicks in the field are judged against this."""
        return NO_FRUIT

    def turn(self) -> TurnView | None:
        """Say whose turn it is, if there are turns."""
        return None

    def rest(self) -> Rest | None:
        """Give the latest rest after a fruit, if there has been one."""
        return None

    def flip(self, board: Board, card: int, seat: int, now: int) -> FlipResult:
        """Turn a card for a seat, and score the result."""
        hand = 0 if self.has_private_boards else seat
        known = board.known_pair(hand)
        turn = board.flip(card, hand)
        self.count(seat, turn, now)
        if turn is FlipResult.MISMATCH and known is not None:
            self.tallies[seat].missed.append(known)
        return turn

    def count(self, seat: int, turn: FlipResult, now: int) -> None:
        """Score a click on a card. In gentle play a mismatch never takes a score below zero."""
        self.tallies[seat].count(turn)
        if self.settings.gentle:
            self.tallies[seat].waived -= min(0, self.score(seat, now))

    def is_cleared(self, now: int) -> bool:
        """Tell whether the match is over before its time. It is asked after each CHANGE."""
        return False

    def decided(self, now: int) -> int | None:
        """Give the seat that has won already, whatever else happens."""
        return None

    def score(self, seat: int, now: int) -> int:
        """Give a seat's score, from its counts and the prices. A handicap multiplies only earnings."""
        tally, prices = self.tallies[seat], self.settings.prices
        return (
            earnings(tally, prices) * self.settings.handicaps[seat] // NO_HANDICAP
            + tally.bounces * prices.bounce
            + tally.collisions * prices.collision
            + tally.mismatches * prices.mismatch
            + tally.waived
        )

    def scorecard(self, seat: int, now: int, viewer: int | None) -> Scorecard:
        """Give a seat's score and counts, as a seat sees them, or with None a spectator."""
        return self.tallies[seat].scorecard(self.score(seat, now))

    def merit(self, seat: int, now: int) -> tuple[int, ...]:
        """Give the values by which seats are ranked. More is better."""
        return (self.score(seat, now),)

    def winner(self, now: int) -> int | None:
        """Give the better seat, or None for a draw or solo play."""
        merits = [self.merit(seat, now) for seat in range(self.settings.players)]
        return merits.index(max(merits)) if len(set(merits)) > 1 else None
