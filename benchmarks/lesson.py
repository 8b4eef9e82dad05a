"""Is a lesson's report right? Simulated classes, whose knowledge is given, play through the real core.

It measures the report, and says nothing about whether children learn.
"""

import argparse
import sys
from collections.abc import Iterable, Mapping
from math import exp
from pathlib import Path
from random import Random
from statistics import correlation, mean
from typing import Any, cast

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The simulator lives with the tests.

from msgspec.structs import replace

from fruitflip_server.core.lesson.word_report import HELP_SHARE, TEACH_AGAIN_SHARE, party_words
from fruitflip_server.core.report_records import StoredReport
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS, Level
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import BoardView, Snapshot
from fruitflip_shared.protocol.client_messages import Host, Join, StartRound
from fruitflip_shared.protocol.deck_messages import CardSide
from fruitflip_shared.protocol.lesson_files import Mark, WordReport
from fruitflip_shared.protocol.lessons import AnswerQuestion
from fruitflip_shared.protocol.party_commands import SetRounds, StudyRound
from fruitflip_shared.protocol.server_messages import Started
from tests.simulator.decks import words
from tests.simulator.world import World

WORDS = 25
PUPILS = 24
CLASSES = 10
OPTIONS = MatchOptions("memory", 2, cards=20)
MEAN_ABILITY = 1.0  # In log odds. A middling pupil knows a middling word about three times in four.
SPREAD = 1.2  # The standard deviation of the pupils' abilities, and of the words' difficulties.
MEMORY_SECONDS = (10, 35)  # The range of the pupils' memories for positions. It is unrelated to ability.
ANSWER_SECONDS = 2
LONGEST_ROUND_SECONDS = 900
TOP = 5

Scores = Mapping[Any, float]  # By word or by pupil. A higher score says that more help is needed.
Figures = dict[str, float]


def word_on(card: CardSide | str) -> int:
    """Give the number of a card's word. The deck pairs "un 1" with "one 1"."""
    return int((card if isinstance(card, str) else card.text).split()[-1])


class Learner(Bot):
    """A bot that sees two cards as a pair only if it knows their word. It finds other pairs by trial."""

    def __init__(self, started: Started, known: set[int], memory_seconds: float, random: Random) -> None:
        """Create the player of one match."""
        assert started.seat is not None
        skill = SKILLS[Level.MEDIUM]._replace(memory_seconds=memory_seconds)
        super().__init__(skill, started.seat, started.settings, random)
        self._faces = {
            face for face, pair in enumerate(started.pairs) if pair and word_on(pair.front) in known
        }
        self._pairs = len(started.pairs)  # How many faces the board has.

    def notice(self, snapshot: Snapshot) -> None:
        """Take in a snapshot in which the two cards of an unknown word have nothing in common."""
        super().notice(replace(snapshot, boards=tuple(map(self._as_understood, snapshot.boards))))

    def _as_understood(self, board: BoardView) -> BoardView:
        """Give the back of each unknown word a face of its own."""
        up = (
            card if card.face in self._faces else replace(card, face=card.face + card.side * self._pairs)
            for card in board.up
        )
        return replace(board, up=tuple(up))

    def pick_cards(self, now: int) -> tuple[int | None, int | None]:
        """Choose as any bot does. With no card left to discover, try one that may go with the open card."""
        sure, new = super().pick_cards(now)
        if sure is None and new is None and (untaken := self._recall._clickable(now)):
            seen, held = self._recall._known(now), self._recall.board.open[self._seat]
            is_back = held is not None and seen.get(held, 0) >= self._pairs
            others = [card for card in untaken if (seen[card] >= self._pairs) != is_back]
            new = self._random.choice(others or untaken)
        return sure, new


def knowledge(random: Random) -> dict[str, set[int]]:
    """Give each pupil the words that they know, by their ability and each word's difficulty."""
    difficulties = [random.gauss(0, SPREAD) for _ in range(WORDS)]
    abilities = {f"Pupil {number}": random.gauss(MEAN_ABILITY, SPREAD) for number in range(PUPILS)}
    return {
        name: {word for word, hard in enumerate(difficulties) if random.random() < 1 / (1 + exp(hard - able))}
        for name, able in abilities.items()
    }


class Classroom:
    """A host and a class, joined to one server core."""

    def __init__(self, seed: int) -> None:
        """Open the party, and let the pupils in."""
        self.random = Random(seed)  # Makes the class, and its guesses.
        self.known = knowledge(self.random)  # The truth, by name.
        self.world = cast(Any, World)(seed)  # The simulator, which has no types.
        deck = self.world.upload(words(WORDS))  # type: ignore[no-untyped-call]
        self.host = self.world.add("Teacher", Host(b"a teacher's link", OPTIONS, 1, deck))  # Runs the party.
        self.world.until(lambda: self.party)
        self.pupils = {name: self._add(name) for name in self.known}  # The clients, by name.
        self.world.until(lambda: len(self.party.rows) == PUPILS)

    @property
    def party(self) -> Any:
        """The party's state, as its host sees it."""
        return self.host.session.state.party

    def _add(self, name: str) -> Any:
        """Let one pupil join."""
        known, memory = self.known[name], self.random.uniform(*MEMORY_SECONDS)
        return self.world.add(
            name,
            Join(code=self.party.code),
            bots=lambda started, random: Learner(started, known, memory, random),
        )

    def play(self) -> StoredReport:
        """Play as many rounds as the server proposes, each with its study and check, and give the report."""
        self.host.do("say", SetRounds(rounds := self.party.lesson.rounds_needed))
        for number in range(1, rounds + 1):
            self.host.do("say", StudyRound(number))
            self.host.do("say", StartRound(number))
            self.world.until(lambda: self.party.match_rooms)
            deadline = self.world.now + LONGEST_ROUND_SECONDS
            while not self.party.lesson.has_answers:
                assert self.world.now < deadline, "a round did not end"
                self._answer()
                self.world.run(ANSWER_SECONDS)
        self.world.until(lambda: not self.world.server.persistence.reports.unanswered)
        report: StoredReport = self.world.reports[self.party.report]
        return report

    def _answer(self) -> None:
        """Have each pupil answer any open question: rightly if they know its word, and else by a guess."""
        for name, pupil in self.pupils.items():
            if (check := pupil.session.state.party.check) and check.question:
                word, choices = word_on(check.question.card), list(map(word_on, check.question.choices))
                is_known = word in self.known[name]
                choice = choices.index(word) if is_known else self.random.randrange(len(choices))
                pupil.do("say", AnswerQuestion(check.number, choice))


def ranks_of(scores: Scores, keys: Iterable[Any]) -> list[float]:
    """Rank some keys. Equal scores share the mean of their ranks."""
    values = sorted(scores.values())
    return [values.index(scores[key]) + (values.count(scores[key]) - 1) / 2 for key in keys]


def chance_in_top(scores: Scores, key: Any) -> float:
    """Give the chance that a key is among the highest few, if ties are broken at random."""
    above = sum(score > scores[key] for score in scores.values())
    return min(1, max(0, TOP - above) / list(scores.values()).count(scores[key]))


def agreement(label: str, found: Scores, truth: Scores) -> Figures:
    """Compare a ranking with the true one. A key that ties with the last of the true top counts as in it."""
    hits = sum(chance_in_top(found, key) for key in truth if chance_in_top(truth, key))
    return {
        f"{label}: rank correlation": correlation(ranks_of(found, truth), ranks_of(truth, truth)),
        f"{label}: right in its top {TOP}": hits,
    }


def listing(label: str, found: set[Any], truth: set[Any]) -> Figures:
    """Compare one of the report's lists with the list that the truth would give."""
    return {
        f"{label}: truly there are": len(truth),
        f"{label}: of those, listed": len(found & truth),
        f"{label}: wrongly listed": len(found - truth),
    }


def cells(grid: WordReport, known: dict[str, set[int]]) -> Figures:
    """Compare the report's grid with the truth."""
    marks = [
        (word_on(word.front) in known[row.name], mark)
        for row in grid.pupils
        for word, mark in zip(grid.words, row.marks, strict=True)
    ]
    return {
        "cells that are truly known": mean(is_known for is_known, _ in marks),
        "cells asked": sum(mark is not Mark.NOT_ASKED for _, mark in marks) / (PUPILS * WORDS),
        "known, and marked known": mean(mark is Mark.KNOWN for is_known, mark in marks if is_known),
        "unknown, and marked not known": mean(
            mark is Mark.NOT_KNOWN for is_known, mark in marks if not is_known
        ),
    }


def by_word(report: StoredReport, grid: WordReport, known: dict[str, set[int]]) -> Figures:
    """Judge the rankings of the words: by the checks, and by the misses on the boards."""
    truth = {word: sum(word not in each for each in known.values()) for word in range(WORDS)}
    checks = {word_on(word.front): 1 - word.known / word.asked for word in grid.words}
    misses = {word_on(pair.front): pair.missed for pair in report.pairs}
    rates = {word_on(pair.front): pair.missed / pair.dealt for pair in report.pairs}
    due = {word for word, count in truth.items() if PUPILS - count <= PUPILS * TEACH_AGAIN_SHARE}
    return (
        agreement("words by checks", checks, truth)
        | agreement("words by misses", misses, truth)
        | agreement("words by misses for each deal", rates, truth)
        | listing("words to teach again", {word_on(word.front) for word in grid.teach_again}, due)
    )


def by_pupil(report: StoredReport, grid: WordReport, known: dict[str, set[int]]) -> Figures:
    """Judge the rankings of the pupils: by the checks, and by their mismatches."""
    truth = {name: WORDS - len(each) for name, each in known.items()}
    checks = {row.name: 1 - row.known / row.asked for row in grid.pupils}
    mismatches = {each.own_name: sum(match.mismatches for match in each.matches) for each in report.members}
    due = {name for name, each in known.items() if len(each) < WORDS * HELP_SHARE}
    return (
        agreement("pupils by checks", checks, truth)
        | agreement("pupils by mismatches", mismatches, truth)
        | listing("pupils who need help", {row.name for row in grid.need_help}, due)
    )


def measure(seed: int) -> Figures:
    """Play one class's lesson, and compare its report with the truth."""
    room = Classroom(seed)
    report = room.play()
    grid = party_words(report)
    met = (
        {pair for started in pupil.heard_of(Started) for pair in started.pairs}
        for pupil in room.pupils.values()
    )
    lesson = {"rounds": report.round, "fewest words that a pupil met": min(map(len, met))}
    return (
        lesson
        | cells(grid, room.known)
        | by_word(report, grid, room.known)
        | by_pupil(report, grid, room.known)
    )


def main() -> None:
    """Print each figure's mean over the classes, and its range."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=CLASSES, help="how many classes play")
    classes = [measure(seed) for seed in range(parser.parse_args().classes)]
    for label in classes[0]:
        values = [figures[label] for figures in classes]
        print(f"{label}: {mean(values):.2f} ({min(values):.2f} to {max(values):.2f})")


if __name__ == "__main__":
    main()
