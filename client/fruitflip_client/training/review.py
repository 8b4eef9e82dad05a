"""What a review of a match holds."""

from enum import StrEnum
from statistics import median
from typing import NamedTuple

from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.replay import Replay


class MomentKind(StrEnum):
    """The kinds of moment, as the JSON spells them."""

    LEAD = "lead"  # The winner went ahead, and stayed ahead.
    LEVEL = "level"  # In a draw, the scores became equal for the last time.
    FEWER_MISMATCHES = "fewer_mismatches"  # A race was won without a lead in pairs.
    HANDICAP = "handicap"  # A race was won only because the winner's score was divided.
    FORFEIT = "forfeit"  # The loser left.
    LONGEST_GAP = "longest_gap"  # A solo player's longest time with no pair and no fruit began.
    MISSED_PAIR = "missed_pair"  # A mismatch, although the open card's twin had been seen.
    CLOSE_LOSS = "close_loss"  # A click on a fruit that the other had just taken.
    FASTEST_HIT = "fastest_hit"  # A seat's shortest reaction time.


class Moment(NamedTuple):
    """Something in a match that is worth watching again."""

    kind: MomentKind
    """What happened."""
    tick: int
    """Its place in the replay."""
    played: int
    """The play time."""
    seat: int
    """The seat of the player that the moment is about."""
    ms: int | None = None
    """A length of time: without scoring, since the twin was seen, by which a fruit was lost, or to react."""
    fruit: int | None = None
    """The kind of fruit that was clicked."""
    face: int | None = None
    """The face of the pair that was missed."""
    twin: int | None = None
    """The card that would have made that pair."""


class Reaction(NamedTuple):
    """A hit on a fruit, timed from when that fruit appeared."""

    seat: int
    """The seat that hit the fruit."""
    fruit: int
    """The kind of fruit."""
    ms: int
    """The play time from the fruit's appearance to the hit."""


class Sample(NamedTuple):
    """The scores at one time."""

    tick: int
    """Its place in the replay."""
    played: int
    """The play time."""
    scorecards: tuple[Scorecard, ...]
    """Each seat's score and counts."""


class Review(NamedTuple):
    """What can be learnt from a finished match."""

    replay: Replay
    """The match."""
    samples: tuple[Sample, ...]
    """The scores at even intervals, from the start to the end."""
    deciding: Moment | None
    """The moment that decided the match, if any. In solo play it is the longest time without scoring."""
    others: tuple[Moment, ...]
    """Every other moment, in order."""
    reactions: tuple[Reaction, ...]
    """The hits. The first hit on each fruit is left out, since a player can aim before play starts."""
    has_fruit: bool
    """Whether the mode has a field."""

    @property
    def moments(self) -> tuple[Moment, ...]:
        """The deciding moment, and then the others."""
        return self.others if self.deciding is None else (self.deciding, *self.others)

    def number_of(self, kind: MomentKind, seat: int) -> int:
        """Count a seat's moments of one kind."""
        return sum(moment.kind is kind and moment.seat == seat for moment in self.others)

    def reactions_ms(self, seat: int, fruit: int | None = None) -> list[int]:
        """List a seat's times from a fruit's appearance to their hit, on one kind of fruit or on all."""
        return [hit.ms for hit in self.reactions if hit.seat == seat and fruit in (None, hit.fruit)]

    def median_reaction_ms(self, seat: int, fruit: int | None = None) -> int | None:
        """Give a seat's median reaction time, if they have any."""
        times = self.reactions_ms(seat, fruit)
        return round(median(times)) if times else None
