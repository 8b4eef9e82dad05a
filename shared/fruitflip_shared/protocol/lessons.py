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
    """One card of a pair, and some choices for its other card."""

    card: CardSide
    """The card that is asked about."""
    side: Annotated[int, Meta(ge=0, le=1)]
    """0 if that card is a front and the choices are backs; 1 the other way round."""
    choices: Annotated[tuple[CardSide, ...], Meta(min_length=2, max_length=CHOICES)]
    """The choices, of which exactly one is right. Only a very small deck gives fewer than four."""


class MarkedAnswer(Record, frozen=True):
    """An answer, as the server has judged it."""

    question: Question
    """The question that was answered."""
    chosen: Choice
    """The choice that the player made."""
    right: Choice
    """The right choice."""
    comment: Sentence
    """What to tell the player."""


class CheckState(Record, frozen=True):
    """A player's own check. Nobody else is sent it."""

    number: Count
    """What `AnswerQuestion` must quote. It goes up by one with each answer."""
    question: Question | None
    """The question to answer now, or None once the check is done."""
    heading: Sentence
    """What the player is to do, or at the end how many pairs they knew."""
    done: Count
    """How many pairs will not be asked again."""
    pairs: Count
    """How many pairs the check has."""
    last: MarkedAnswer | None = None
    """The answer before this question. Show it for a moment, if this client has just sent it."""


class AnswerQuestion(Record, frozen=True, tag=28):
    """Answer the question of a check. The party's or the room's state follows at once."""

    number: Count
    """The check's `number`, so that a second tap cannot answer the next question."""
    choice: Choice
    """The position of the chosen card, from 0."""


class LessonState(Record, frozen=True):
    """What a party with a deck adds to its state."""

    study: BoardPairs = ()
    """The next round's pairs, while the host has everyone study them."""
    checked: Count = 0
    """How many members the latest round's check is for, until the host moves on."""
    done: Count = 0
    """How many of them have finished it."""
    recap: BoardPairs = ()
    """For the host, once that check is over: the few pairs that the class knew least."""
    has_answers: bool = False
    """For the host: whether that check is over and was answered. With no recap, everyone knew every pair."""
    pairs: Count = 0
    """For the host: how many pairs the deck has."""
    rounds_needed: Count = 0
    """For the host: how many rounds the party needs in all to play every pair. 11 stands for more than 10."""


def cards_in(lesson: LessonState | None, check: CheckState | None) -> list[CardSide]:
    """List the cards of a lesson and of a check, so that their pictures can be fetched."""
    pairs = (*lesson.study, *lesson.recap) if lesson else ()
    asked = [check.question.card, *check.question.choices] if check and check.question else []
    return [*asked, *(card for pair in pairs for card in (pair.front, pair.back))]
