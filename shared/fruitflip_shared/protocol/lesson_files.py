"""The records about lessons that a host downloads as files. Their arrays may be of any length."""

from enum import IntEnum

from fruitflip_shared.record import Count, Record


class DeckPart(Record, frozen=True):
    """Some neighbouring pairs of a deck, which are enough for one lesson."""

    first: Count
    """The position of the first pair, from 0."""
    count: Count
    """How many pairs there are."""
    rounds: Count
    """How many rounds it takes to play them all."""


class LessonPlan(Record, frozen=True):
    """The ways to play every pair of a deck, on one size of board."""

    parts: tuple[DeckPart, ...]
    """The deck in parts, or in one part if it fits one lesson."""
    whole: DeckPart | None
    """The whole deck, if it has several parts and one long party could still play it."""


class Mark(IntEnum):
    """What is known of one pupil and one pair."""

    NOT_ASKED = 0  # The pupil has answered no question on the pair.
    KNOWN = 1  # They were right at the first try, in the latest check that asked it.
    NOT_KNOWN = 2  # They were wrong at that try.


class WordRow(Record, frozen=True):
    """How a class did on one pair."""

    front: str
    """One card's word, or its picture's name."""
    back: str
    """The other card's word, or its picture's name."""
    known: Count
    """How many pupils knew the pair."""
    asked: Count
    """How many pupils were asked it."""


class PupilRow(Record, frozen=True):
    """How one pupil did."""

    name: str
    """The pupil's own name."""
    marks: tuple[Mark, ...]
    """A mark for each of the report's words."""
    known: Count
    """How many pairs the pupil knew."""
    asked: Count
    """How many pairs they were asked."""


class WordReport(Record, frozen=True):
    """Who knows which words, from the checks of a party or of a practice link."""

    words: tuple[WordRow, ...]
    """The pairs."""
    pupils: tuple[PupilRow, ...]
    """The pupils, by name."""
    teach_again: tuple[WordRow, ...]
    """The pairs that at least a quarter of those who were asked did not know, least known first."""
    need_help: tuple[PupilRow, ...]
    """The pupils who knew less than two thirds of what they were asked, weakest first."""
