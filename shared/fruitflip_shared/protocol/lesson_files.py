"""The records about lessons that a host downloads as files. Their arrays may be of any length."""

from enum import IntEnum

from fruitflip_shared.record import Count, Record


class DeckPart(Record, frozen=True):
    """A run of consecutive pairs of a deck, which is enough for one lesson."""

    first: Count
    """The position of the part's first pair in the deck, counted from 0."""
    count: Count
    """How many pairs the part has."""
    rounds: Count
    """How many rounds it takes to play all the pairs of the part."""


class LessonPlan(Record, frozen=True):
    """The ways to play every pair of a deck, on one size of board."""

    parts: tuple[DeckPart, ...]
    """The deck, split into parts that each fit one lesson. A small deck has only one part."""
    whole: DeckPart | None
    """The whole deck as one part. It is given only if the deck has several parts, and one long party could
    still play every pair.
    """


class Mark(IntEnum):
    """Whether one pupil knows one pair."""

    NOT_ASKED = 0  # The pupil has answered no question on the pair.
    KNOWN = 1  # The pupil was right at the first try, in the latest check that asked about the pair.
    NOT_KNOWN = 2  # The pupil was wrong at the first try, in the latest check that asked about the pair.


class WordRow(Record, frozen=True):
    """How a class did on one pair."""

    front: str
    """One card's word, or its picture's name."""
    back: str
    """The other card's word, or its picture's name."""
    known: Count
    """How many pupils knew the pair."""
    asked: Count
    """How many pupils were asked about the pair."""


class PupilRow(Record, frozen=True):
    """How one pupil did."""

    name: str
    """The pupil's own name."""
    marks: tuple[Mark, ...]
    """The pupil's mark for each pair in `WordReport.words`, in the same order."""
    known: Count
    """How many pairs the pupil knew."""
    asked: Count
    """How many pairs the pupil was asked about."""


class WordReport(Record, frozen=True):
    """Who knows which words, from the checks of a party or of a practice link."""

    words: tuple[WordRow, ...]
    """The result for each pair."""
    pupils: tuple[PupilRow, ...]
    """The result for each pupil, sorted by name."""
    teach_again: tuple[WordRow, ...]
    """The pairs to teach again, with the least known pair first. A pair is here if at least a quarter of the
    pupils who were asked did not know it.
    """
    need_help: tuple[PupilRow, ...]
    """The pupils who need help, with the weakest first. A pupil is here if they knew less than two thirds of
    the pairs that they were asked.
    """
