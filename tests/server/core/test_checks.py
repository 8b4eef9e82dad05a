"""A check's questions, and the report that follows from its marks, with no party around them."""

from random import Random

import pytest

from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.lesson.check import MAX_TRIES, Check, Pupil
from fruitflip_server.core.lesson.questions import items_for
from fruitflip_server.core.lesson.word_report import MAX_UNASKED_WORDS, word_report
from fruitflip_shared.protocol.deck_messages import CardPair, CardSide
from fruitflip_shared.protocol.lesson_files import Mark
from fruitflip_shared.protocol.lessons import AnswerQuestion
from tests.decks.test_coverage import ARTICLES, PLAIN, SYNONYMS, TIMES_TABLE
from tests.simulator.decks import photos

KEY = b"pupil"


def items_of(pairs, seed=b""):
    """Ask about the first pairs of a deck. A card is given as its words, or as a CardSide."""
    cards = [[CardSide(card) if isinstance(card, str) else card for card in pair] for pair in pairs]
    deck = PlayableDeck(SharedDeck(tuple(CardPair(*pair) for pair in cards), {}))
    board = deck.chooser.fitting(range(len(pairs)), 20)
    return items_for(deck, {deck.pairs[index]: index for index in board}, seed)


def test_exactly_one_choice_is_right_in_any_deck():
    asked = 0
    for seed in range(150):
        random = Random(seed)
        tangle = [random.sample("abcdefghijklmnoABC", 2) for _ in range(random.randint(1, 14))]
        pairs = random.choice((SYNONYMS, TIMES_TABLE, ARTICLES, tangle, tangle))
        pairs = random.sample(pairs, len(pairs))
        right = {frozenset(map(str.lower, pair)) for pair in pairs}
        for item in items_of(pairs, bytes([seed])):
            card, choices = item.card.text.lower(), [choice.text.lower() for choice in item.choices]
            assert [choice for choice in choices if {card, choice} in right] == choices[:1], seed
            assert len(set(choices)) == len(choices) > 1 and card not in choices[1:], seed
            asked += 1
    assert asked > 500


@pytest.mark.parametrize("pairs", [PLAIN[:25], SYNONYMS, TIMES_TABLE, ARTICLES])
def test_an_ordinary_deck_gives_four_choices(pairs):
    assert {len(item.choices) for item in items_of(pairs)} == {4}


def test_a_picture_has_no_file_name_and_equal_cards_are_not_asked():
    pictures = [pair.front for pair in photos(6).pairs]
    items = items_of([(picture, f"one {n}") for n, picture in enumerate(pictures)])
    assert len(items) == 6 and ".jpg" not in repr(items)
    assert not items_of([(picture, picture) for picture in pictures]) and not items_of(PLAIN[:1])


def test_the_order_of_the_choices_does_not_depend_on_which_is_right():
    item = items_of(PLAIN[:4])[0]
    others = (item, item._replace(choices=item.choices[::-1]))
    assert len({Check(1, (each,)).state(KEY, Pupil()).question for each in others}) == 1


def test_a_wrong_pair_comes_again_and_only_the_first_try_and_the_first_tap_count():
    check, pupil, asked = Check(1, items_of(PLAIN[:4])), Pupil({2: False, 9: True}, []), []
    while question := (state := check.state(KEY, pupil)).question:
        asked.append(word := int(question.card.text.split()[1]))
        right = question.choices.index(CardSide(f"one {word}"))
        is_wrong = word == 0 or (word == 1 and asked.count(1) == 1)
        for choice in (right ^ is_wrong, right):
            check.judge(KEY, pupil, AnswerQuestion(state.number, choice))
        assert (pupil.last.chosen, pupil.last.right) == (right ^ is_wrong, right)
    assert sorted(asked[:4]) == [0, 1, 2, 3] and sorted(asked[4:]) == [0] * (MAX_TRIES - 1) + [1]
    assert pupil.marks == {0: False, 1: False, 2: True, 3: True, 9: True}
    assert (state.done, state.pairs) == (4, 4) and "2 of" in state.heading.english


def test_a_choice_that_a_question_lacks_is_ignored():
    check, pupil = Check(1, items_of(PLAIN[:2])), Pupil(answers=[])
    check.judge(KEY, pupil, AnswerQuestion(check.state(KEY, pupil).number, 2))
    assert pupil == Pupil(answers=[])


def test_a_word_that_was_not_asked_is_never_unknown():
    pupils = [("bo", {0: False, 1: True}), ("Cy", {}), ("Ann", {0: True})]
    report = word_report(PLAIN[:3], pupils)
    assert [(row.name, row.known, row.asked) for row in report.pupils] == [
        ("Ann", 1, 1),
        ("bo", 1, 2),
        ("Cy", 0, 0),
    ]
    assert report.pupils[1].marks == (Mark.NOT_KNOWN, Mark.KNOWN, Mark.NOT_ASKED)
    assert [word.front for word in report.teach_again] == ["un 0"] and report.need_help == report.pupils[1:2]
    assert len(word_report(PLAIN[: MAX_UNASKED_WORDS + 1], pupils).words) == 2
