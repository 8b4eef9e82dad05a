"""A party's lesson: the pairs of each round, the study before it, and the check after it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from fruitflip_decks.coverage import next_board, rounds_needed
from fruitflip_server.core.deck import Board, PlayableDeck
from fruitflip_server.core.lesson.check import Check, Pupil
from fruitflip_server.core.lesson.questions import items_for
from fruitflip_shared.protocol.deck_messages import CardPair, CardSide
from fruitflip_shared.protocol.lessons import AnswerQuestion, CheckState

RECAP_PAIRS = 4


@dataclass
class Lesson:
    """What a party has played of its decks, and what its members have answered."""

    words: dict[CardPair, int] = field(default_factory=dict)
    """Every pair that has been chosen for a round, with the number under which its marks are kept."""
    boards: list[Board] = field(default_factory=list)
    """The pairs of each round that has been started."""
    upcoming: Board = ()
    """The next round's pairs, once they are fixed: by studying them, or since a round is played again."""
    is_studying: bool = False
    """Whether everyone is shown the upcoming pairs."""
    check: Check | None = None
    """The latest round's check, until the host ends it or moves on."""
    pupils: dict[bytes, Pupil] = field(default_factory=dict)
    """Each member's answers, by key."""

    def _unplayed(self, deck: PlayableDeck) -> list[int]:
        """List the pairs of a deck that no round has had."""
        played = {index for board in self.boards for index in deck.indexes(board)}
        return [index for index in deck.index_of.values() if index not in played]

    def rounds_to_go(self, deck: PlayableDeck, cards: int) -> int:
        """Count the rounds that it would take to play the rest of a deck."""
        return rounds_needed(deck.chooser, self._unplayed(deck), cards)

    def _marks_of(self, pair: CardPair) -> list[bool]:
        """Give a pair's mark from each pupil who was asked it."""
        word = self.words[pair]
        return [pupil.marks[word] for pupil in self.pupils.values() if word in pupil.marks]

    def _share_known(self, pair: CardPair) -> float:
        """Say which share of those who were asked a pair knew it. It is 0 if nobody was asked."""
        marks = self._marks_of(pair)
        return sum(marks) / len(marks) if marks else 0

    def follow(self, deck: PlayableDeck, cards: int) -> None:
        """End any study, check or recap whose pairs a changed deck no longer has. The marks stay."""
        if len(deck.chooser.fitting(deck.indexes(self.upcoming), cards)) < len(self.upcoming):
            self.upcoming, self.is_studying = (), False
        if self.boards and len(deck.indexes(self.boards[-1])) < len(self.boards[-1]):
            self.check = None
            self._clear_answers()

    def _fix_upcoming(self, deck: PlayableDeck, cards: int) -> None:
        """Choose the next round's pairs, unless that is done. Spare places go to the least known pairs."""
        self.follow(deck, cards)
        if not self.upcoming:
            dealt = Counter(pair for board in self.boards for pair in board)
            spare = deck.indexes(sorted(dealt, key=lambda pair: (self._share_known(pair), dealt[pair])))
            chosen = next_board(deck.chooser, self._unplayed(deck), spare, cards)
            self.upcoming = tuple(deck.pairs[index] for index in chosen)
        for pair in self.upcoming:
            self.words.setdefault(pair, len(self.words))

    def study(self, deck: PlayableDeck, cards: int) -> None:
        """End any check, and show the next round's pairs."""
        self._fix_upcoming(deck, cards)
        self.check, self.is_studying = None, True

    def start_round(self, deck: PlayableDeck, cards: int, seed: bytes) -> None:
        """Play the upcoming pairs, and prepare their check."""
        self._fix_upcoming(deck, cards)
        self.boards.append(self.upcoming)
        items = items_for(deck, {pair: self.words[pair] for pair in self.upcoming}, seed)
        self.stop()
        self.check = Check(len(self.boards), items) if items else None
        self._clear_answers()

    def set_asked(self, key: bytes, is_asked: bool) -> None:
        """Say whether the round's check is for a member. It is for those who have a table."""
        if is_asked and self.check is not None:
            self.pupils.setdefault(key, Pupil()).answers = []
        elif key in self.pupils:
            self.pupils[key].answers = None

    def _clear_answers(self) -> None:
        """Forget the latest check. The marks that it gave stay."""
        for pupil in self.pupils.values():
            pupil.answers = pupil.last = None

    def drop_round(self) -> None:
        """Take back the latest round, so that the next round has its pairs."""
        self.stop()
        self._clear_answers()
        self.upcoming = self.boards.pop() if self.boards else ()

    def stop(self) -> None:
        """End any study and any check, and leave the next round's pairs open."""
        self.upcoming, self.is_studying, self.check = (), False, None

    def check_of(self, key: bytes) -> CheckState | None:
        """Describe the open check to a member, if it is for them."""
        pupil = self.pupils.get(key)
        return self.check.state(key, pupil) if self.check and pupil and pupil.answers is not None else None

    def cards(self) -> list[CardSide]:
        """List the cards that the party may be shown now: in the study, the check or the recap."""
        pairs = (*(self.upcoming if self.is_studying else ()), *(self.boards[-1] if self.boards else ()))
        asked = self.check.cards() if self.check else []
        return [*asked, *(card for pair in pairs for card in (pair.front, pair.back))]

    def judge(self, key: bytes, answer: AnswerQuestion) -> bool:
        """Mark a member's answer, and tell whether they have now finished the check."""
        if self.check is None or key not in self.pupils:
            return False
        self.check.judge(key, self.pupils[key], answer)
        return self.check.is_done(key, self.pupils[key])

    def progress(self, present: Iterable[bytes]) -> tuple[int, int]:
        """Count those of some members whom the open check is for, and those of them who have finished it."""
        check = self.check
        pupils = ((key, self.pupils[key]) for key in present if key in self.pupils)
        done = [check.is_done(key, pupil) for key, pupil in pupils if check and pupil.answers is not None]
        return len(done), sum(done)

    @property
    def has_answers(self) -> bool:
        """Whether anyone has answered in the latest round's check."""
        return any(pupil.answers for pupil in self.pupils.values())

    def recap(self) -> Board:
        """Give the few pairs of the latest round that the class knew least, of those that anyone missed."""
        missed = (
            [pair for pair in self.boards[-1] if not all(self._marks_of(pair))] if self.has_answers else []
        )
        return tuple(sorted(missed, key=self._share_known)[:RECAP_PAIRS])
