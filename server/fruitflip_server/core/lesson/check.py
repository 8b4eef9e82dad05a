"""The check after a match. A pupil's questions follow from its items and from that pupil's answers so far."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from fruitflip_server.core.lesson.questions import Item
from fruitflip_shared.protocol.deck_messages import CardSide
from fruitflip_shared.protocol.lessons import AnswerQuestion, CheckState, MarkedAnswer, Question
from fruitflip_shared.text.sentence import Sentence, sentence

MAX_TRIES = 3  # How often one pair is asked in a check, at most.
NUMBERS_PER_CHECK = 100  # More than a check has questions.

Marks = dict[int, bool]  # By word: whether it was known. The word that was asked longest ago is first.


@dataclass
class Pupil:
    """What one player has answered."""

    marks: Marks = field(default_factory=dict)
    """Whether they were right at the first try, in the latest check that asked each word."""
    answers: list[bool] | None = None
    """Whether each answer in the present check was right. None if that check is not for them."""
    last: MarkedAnswer | None = None
    """Their latest answer in that check."""


class Check(NamedTuple):
    """The questions on one board."""

    serial: int
    """Tells the check apart from the others in its party or its room."""
    items: tuple[Item, ...]
    """One item for each pair that can be asked."""

    def cards(self) -> list[CardSide]:
        """List every card that the questions show."""
        return [card for item in self.items for card in (item.card, *item.choices)]

    def _order(self, key: bytes, answers: list[bool]) -> list[Item]:
        """List a pupil's questions. Each pupil has their own order. A wrong pair comes again at the end."""
        order = Random(str(self.serial).encode() + key).sample(self.items, len(self.items))
        for position, is_right in enumerate(answers):
            if not is_right and order.count(order[position]) < MAX_TRIES:
                order.append(order[position])
        return order

    def is_done(self, key: bytes, pupil: Pupil) -> bool:
        """Tell whether a pupil has no question left."""
        answers = pupil.answers or []
        return len(answers) >= len(self.items) and len(answers) == len(self._order(key, answers))

    def state(self, key: bytes, pupil: Pupil) -> CheckState:
        """Describe the check to its pupil."""
        answers, pairs = pupil.answers or [], len(self.items)
        number, left = self._number(answers), self._order(key, answers)[len(answers) :]
        if not left:
            return CheckState(number, None, _summary(sum(answers[:pairs]), pairs), pairs, pairs, pupil.last)
        heading = sentence("check.ask" if len(answers) < pairs else "check.ask-again")
        return CheckState(
            number, _question(left[0], key, number), heading, pairs - len(left), pairs, pupil.last
        )

    def _number(self, answers: list[bool]) -> int:
        """Give the number of the question that follows some answers."""
        return self.serial * NUMBERS_PER_CHECK + len(answers)

    def judge(self, key: bytes, pupil: Pupil, answer: AnswerQuestion) -> None:
        """Mark an answer, unless it is to a question that is no longer open. Only a first try counts."""
        answers = pupil.answers
        if answers is None or answer.number != self._number(answers) or self.is_done(key, pupil):
            return
        order = self._order(key, answers)
        item = order[len(answers)]
        question = _question(item, key, answer.number)
        if answer.choice >= len(question.choices):
            return
        right = question.choices.index(item.choices[0])
        if len(answers) < len(self.items):
            pupil.marks.pop(item.word, None)
            pupil.marks[item.word] = answer.choice == right
        answers.append(answer.choice == right)
        wrong = "check.wrong" if order.count(item) < MAX_TRIES else "check.wrong-again"
        pupil.last = MarkedAnswer(
            question, answer.choice, right, sentence("check.right" if answers[-1] else wrong)
        )


def _question(item: Item, key: bytes, number: int) -> Question:
    """Shuffle an item's choices, afresh for each pupil and each try.

    They are sorted first, since a pupil knows the seed and could otherwise work out the right position.
    """
    ordered = sorted(item.choices, key=lambda card: (card.text, card.picture or ""))
    choices = Random(key + str(number).encode()).sample(ordered, len(ordered))
    return Question(item.card, item.side, tuple(choices))


def _summary(known: int, pairs: int) -> Sentence:
    """Tell a pupil how many pairs they knew, in kind words."""
    if known == pairs:
        return sentence("check.knew-all")
    return sentence("check.knew-some", known=known, count=pairs) if known else sentence("check.knew-none")
