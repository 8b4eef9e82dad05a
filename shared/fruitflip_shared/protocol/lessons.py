"""Lessons on the wire: the pairs that a party studies, and the check of which pairs a pupil knows."""

from typing import Annotated

from msgspec import Meta

from fruitflip_shared.game.board import CARDS_PER_FACE
from fruitflip_shared.game.settings import MAX_CARDS
from fruitflip_shared.protocol.deck_messages import CardPair, CardSide
from fruitflip_shared.record import Count, Record
from fruitflip_shared.text.sentence import Sentence

CHOICES = 4
RIGHT_ANSWER_SECONDS = 0.9  # How long a client shows a right answer before the next question.
WRONG_ANSWER_SECONDS = 2.8  # After a wrong answer, there is the right card to read.

Choice = Annotated[int, Meta(ge=0, lt=CHOICES)]
BoardPairs = Annotated[tuple[CardPair, ...], Meta(max_length=MAX_CARDS // CARDS_PER_FACE)]


class Question(Record, frozen=True):
    """A question in a check. It shows one card of a pair, and offers choices for the other card."""

    card: CardSide
    """The card that is asked about."""
    side: Annotated[int, Meta(ge=0, le=1)]
    """0 if `card` is a front and the choices are backs. 1 if `card` is a back and the choices are fronts."""
    choices: Annotated[tuple[CardSide, ...], Meta(min_length=2, max_length=CHOICES)]
    """The choices, of which exactly one is right. Only a very small deck gives fewer than four."""


class MarkedAnswer(Record, frozen=True):
    """An answer, as the server has judged it."""

    question: Question
    """The question that was answered."""
    chosen: Choice
    """The position of the choice that the player made, counted from 0."""
    right: Choice
    """The position of the right choice, counted from 0."""
    comment: Sentence
    """A sentence that tells the player whether they were right."""


class CheckState(Record, frozen=True):
    """The state of a player's own check. No other player gets it."""

    number: Count
    """The number to send in `AnswerQuestion`. It goes up by one with each answer."""
    question: Question | None
    """The question to answer now, or None once the check is done."""
    heading: Sentence
    """A sentence that tells the player what to do. At the end, it says how many pairs they knew."""
    done: Count
    """How many pairs are finished, and will not be asked again."""
    pairs: Count
    """How many pairs the check has."""
    last: MarkedAnswer | None = None
    """The player's previous answer, marked right or wrong. Show it for a moment after sending that answer."""


class AnswerQuestion(Record, frozen=True, tag=28):
    """Answer the current question of a check. The server then sends `PartyState` or `RoomState` at once."""

    number: Count
    """The current `CheckState.number`. It stops a double tap from answering the next question too."""
    choice: Choice
    """The position of the chosen card in `Question.choices`, counted from 0."""


class LessonState(Record, frozen=True):
    """The state of the study and the check, at a party that has a deck."""

    study: BoardPairs = ()
    """The next round's pairs, while the host has everyone study them."""
    checked: Count = 0
    """How many members have a check after the latest round. It is 0 once the host has moved on."""
    done: Count = 0
    """How many of those members have finished their check."""
    recap: BoardPairs = ()
    """The few pairs that the class knew least, once the check is over. Only the host gets this."""
    has_answers: bool = False
    """Whether the check is over and someone answered. If it is True and `recap` is empty, everyone knew every
    pair. Only the host gets this.
    """
    pairs: Count = 0
    """How many pairs the deck has. Only the host gets this."""
    rounds_needed: Count = 0
    """How many rounds the party needs in all to play every pair. 11 means more than 10. Only the host gets
    this.
    """


def cards_in(lesson: LessonState | None, check: CheckState | None) -> list[CardSide]:
    """List the cards of a lesson and of a check, so that their pictures can be fetched."""
    pairs = (*lesson.study, *lesson.recap) if lesson else ()
    asked = [check.question.card, *check.question.choices] if check and check.question else []
    return [*asked, *(card for pair in pairs for card in (pair.front, pair.back))]
