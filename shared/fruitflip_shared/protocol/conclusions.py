"""What the server has worked out for a client to show, so that no client has to work it out again."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from fruitflip_shared.game.settings import MAX_SEATS, PER_SEAT
from fruitflip_shared.record import Count, Record
from fruitflip_shared.text.sentence import Sentence, Text

MAX_ROWS = 16


class RoomAction(StrEnum):
    """Something that a seated player can do. `TakeAction` can take any action that needs no argument."""

    REMATCH = "rematch"  # Play the same opponent again. `RequestRematch` does the same.
    PLAY_AGAIN = "play-again"  # Play another solo match. `RequestRematch` does the same.
    PRACTISE_AGAIN = "practise-again"  # Practise again at a party. `RequestRematch` does the same.
    WAIT_FOR_ANOTHER = "wait-for-another"  # Wait for a new opponent. `RequestRematch` does the same.
    RESTART = "restart"  # Ask to restart the live match. `RequestRematch` does the same.
    WITHDRAW_RESTART = "withdraw-restart"  # Withdraw a restart offer. `RequestRematch` does the same.
    GIVE_UP = "give-up"  # Give up a race that the opponent has won. `RequestRematch` does the same.
    EVEN_UP = "even-up"  # Ask for automatic handicaps, after one-sided results. `EvenUp` does the same.
    NO_HANDICAP = "no-handicap"  # Ask to drop the handicap. `EvenUp` with `evened` false does the same.
    READY = "ready"  # Say that the player is ready for the room's first match.
    NOT_READY = "not-ready"  # Withdraw the request for a match that has not started.
    NEXT_MATCH = "next-match"  # Play the next match of a series. `RequestRematch` does the same.
    NEW_SERIES = "new-series"  # Start another series. `RequestRematch` does the same.
    ACCEPT = "accept"  # Agree to the other player's proposal, and be ready to play.
    DECLINE = "decline"  # Refuse the other player's proposal.
    WITHDRAW = "withdraw"  # Withdraw this player's own proposal.
    PROPOSE = "propose"  # Propose other terms between matches. Send `Propose` for this.
    SAY = "say"  # Say a phrase to a person at another screen. Send `SayPhrase` for this.
    STAND_IN = "stand-in"  # Play a bot while waiting for an opponent. Send `StandIn` for this.


class BreakdownRow(Record, frozen=True):
    """One row of the table that explains the scores. Its numbers are in English form, such as "12.0"."""

    label: Sentence
    """The name of the event that the row counts, such as pairs."""
    times: Annotated[tuple[Text, ...], PER_SEAT]
    """For each seat, how often the event happened. A text is empty if no count is shown."""
    points: Annotated[tuple[Text, ...], PER_SEAT]
    """For each seat, how much the event added to the score or took from the score."""


class Conclusion(Record, frozen=True):
    """A result in words, written for one viewer."""

    headline: Sentence
    """A sentence that says who won, and by how much."""
    is_win: bool
    """Whether someone at this screen has won."""
    praise: Sentence | None
    """A kind word for a loser at this screen, or a comment on a solo match."""
    stars: Count | None
    """The stars that a solo match has earned, from 0 to 3. It is None for any other match."""
    counts_as_best: bool
    """Whether this is the viewer's own solo match, whose score may be kept as their best score."""
    race_counts: Annotated[tuple[Sentence, ...], Meta(max_length=MAX_SEATS)]
    """For an unfinished race, each seat's pairs or mismatches. Show them in place of the scores."""
    breakdown: Annotated[tuple[BreakdownRow, ...], Meta(max_length=MAX_ROWS)]
    """The rows of a table that shows how the scores add up."""
    reason: Sentence | None = None
    """A sentence that says what decided the match, such as that the winner found more pairs."""
    series_headline: Sentence | None = None
    """A sentence that says who has won the series, if this match has decided the series."""
