"""Dealing a deck round by round, and planning its lessons."""

import pytest

from fruitflip_decks.boards import PairChooser
from fruitflip_decks.coverage import LESSON_ROUNDS, next_board, plan_lessons, rounds_needed
from fruitflip_shared.protocol.deck_messages import CardSide
from fruitflip_shared.protocol.lesson_files import DeckPart, LessonPlan

PLAIN = [(f"un {n}", f"one {n}") for n in range(2000)]
SYNONYMS = [("big", "grand"), ("large", "grand"), ("big", "gros"), ("fat", "gros"), *PLAIN[:12]]
TIMES_TABLE = [(f"{a} x {b}", str(a * b)) for a in range(2, 8) for b in range(2, 8)]
ARTICLES = [(f"Nomen {n}", ("der", "die", "das")[n % 3]) for n in range(20)]


def chooser_of(pairs):
    return PairChooser((CardSide(front), CardSide(back)) for front, back in pairs)


def boards_of(pairs, cards):
    """Deal until every pair has been dealt."""
    chooser, boards, dealt = chooser_of(pairs), [], []
    while unplayed := [index for index in range(len(pairs)) if index not in dealt]:
        boards.append(next_board(chooser, unplayed, dealt, cards))
        dealt += boards[-1]
    return boards


@pytest.mark.parametrize(
    ("pairs", "rounds"), [(PLAIN[:25], 3), (PLAIN[:3], 1), (SYNONYMS, 3), (TIMES_TABLE, 4), (ARTICLES, 7)]
)
def test_no_pair_comes_twice_before_the_last_round_and_no_card_has_two_partners(pairs, rounds):
    boards = boards_of(pairs, 20)
    assert len(boards) == rounds_needed(chooser_of(pairs), range(len(pairs)), 20) == rounds
    earlier = [index for board in boards[:-1] for index in board]
    assert len(earlier) == len(set(earlier))
    for board in boards:
        fronts, backs = zip(*(pairs[index] for index in board), strict=True)
        assert sum((front, back) in pairs for front in fronts for back in backs) == len(board) <= 10


@pytest.mark.parametrize("pairs", [PLAIN[:25], PLAIN[:51], PLAIN, TIMES_TABLE, ARTICLES])
@pytest.mark.parametrize("cards", [12, 20])
def test_a_plan_has_every_pair_once_and_each_part_takes_the_rounds_that_it_says(pairs, cards):
    plan = plan_lessons(chooser_of(pairs), len(pairs), cards)
    parts = [pairs[part.first : part.first + part.count] for part in plan.parts]
    assert [pair for part in parts for pair in part] == pairs
    assert [len(boards_of(part, cards)) for part in parts] == [part.rounds for part in plan.parts]
    assert max(part.rounds for part in plan.parts) <= LESSON_ROUNDS
    assert plan.whole is None or plan.whole.rounds == len(boards_of(pairs, cards))


def test_a_deck_is_offered_whole_only_if_one_party_can_play_it():
    def plan(size):
        return plan_lessons(chooser_of(PLAIN[:size]), size, 20)

    assert plan(25) == LessonPlan((DeckPart(0, 25, 3),), None)
    assert plan(60) == LessonPlan((DeckPart(0, 30, 3), DeckPart(30, 30, 3)), DeckPart(0, 60, 6))
    assert plan(101).whole is None
