"""What the server has worked out for a client to show, so that no client has to work it out again."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from fruitflip_shared.game.settings import MAX_SEATS, PER_SEAT
from fruitflip_shared.record import Count, Record
from fruitflip_shared.text.sentence import Sentence, Text

MAX_ROWS = 16


class RoomAction(StrEnum):
    """Something that a seated player can do now. `TakeAction` does all that need no argument."""

    REMATCH = "rematch"  # RequestRematch, after a match between two.
    PLAY_AGAIN = "play-again"  # RequestRematch, after a solo match.
    PRACTISE_AGAIN = "practise-again"  # RequestRematch, after practice at a party.
    WAIT_FOR_ANOTHER = "wait-for-another"  # RequestRematch, after the opponent has left.
    RESTART = "restart"  # RequestRematch, during a match.
    WITHDRAW_RESTART = "withdraw-restart"  # RequestRematch, after offering a restart.
    GIVE_UP = "give-up"  # RequestRematch, in a race that the opponent has won.
    EVEN_UP = "even-up"  # EvenUp, after lopsided results.
    NO_HANDICAP = "no-handicap"  # EvenUp with `evened` false, after a match with a handicap.
    READY = "ready"  # TakeAction, before the room's first match.
    NOT_READY = "not-ready"  # TakeAction, after asking for a match that has not started.
    NEXT_MATCH = "next-match"  # RequestRematch, during a series.
    NEW_SERIES = "new-series"  # RequestRematch, after a series has been decided.
    ACCEPT = "accept"  # TakeAction: agree to the other player's proposal, and be ready.
    DECLINE = "decline"  # TakeAction: refuse the other player's proposal.
    WITHDRAW = "withdraw"  # TakeAction: take one's own proposal back.
    PROPOSE = "propose"  # Propose, between matches.
    SAY = "say"  # SayPhrase, when the opponent is a person at another screen.
    STAND_IN = "stand-in"  # StandIn, while the other seat is free and no match is shown.


class BreakdownRow(Record, frozen=True):
    """One thing that went into the scores. Its figures are as English writes them, such as "12.0"."""

    label: Sentence
    """What was counted."""
    times: Annotated[tuple[Text, ...], PER_SEAT]
    """For each seat, how often it happened. It is empty if that is not shown."""
    points: Annotated[tuple[Text, ...], PER_SEAT]
    """For each seat, what it did to the score."""


class Conclusion(Record, frozen=True):
    """A result, as one viewer is to be shown it."""

    headline: Sentence
    """Who won, and by how much."""
    is_win: bool
    """Whether someone at this screen has won."""
    praise: Sentence | None
    """A kind word for a loser at this screen, or a comment on a solo match."""
    stars: Count | None
    """For a solo match, 0 to 3."""
    counts_as_best: bool
    """Whether it is this viewer's own solo match, and its score may be kept as their best."""
    race_counts: Annotated[tuple[Sentence, ...], Meta(max_length=MAX_SEATS)]
    """For a race that was not finished, each seat's count, to show in place of its score."""
    breakdown: Annotated[tuple[BreakdownRow, ...], Meta(max_length=MAX_ROWS)]
    """How the scores add up."""
    reason: Sentence | None = None
    """What made the difference, such as more pairs."""
    series_headline: Sentence | None = None
    """Who has won the series, if this match has decided it."""
