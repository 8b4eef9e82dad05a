"""Which of a deck's pairs a match is played with."""

from itertools import combinations
from random import Random

import pytest

from fruitflip_decks.boards import USUAL_NAMES
from fruitflip_decks.deck import Deck, Pair, Side, usual_deck
from fruitflip_decks.sharing import to_share
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_shared.game.modes.__init__ import settings_for
from fruitflip_shared.game.settings import BOARD_SIZES, MatchOptions
from fruitflip_shared.game.snapshot import pictures_for


def deck_of(pairs):
    return Deck("Words", [Pair(Side(front), Side(back)) for front, back in pairs])


def sums(count):
    return deck_of((f"{number} + 1", str(number + 1)) for number in range(count))


def own_board(deck, match_id, cards):
    return [(front.text, back.text) for front, back in deck.pairs_for(match_id, cards)]


def servers_board(deck, match_id, cards):
    dealt = PlayableDeck(to_share(deck)).deal(match_id, settings_for(MatchOptions("memory", 1, cards=cards)))
    return dealt.names(pictures_for(match_id, cards))


def assert_unambiguous(board, deck):
    listed = {frozenset((front.text, back.text)) for front, back in deck.pairs}
    for one, other in combinations(board, 2):
        assert not any(a == b or {a, b} in listed for a in one for b in other), (one, other)


def test_a_deck_that_fills_the_board_gives_the_pairs_that_the_first_release_chose():
    deck = sums(12)
    assert deck.pairs_for("match", 20) == [deck.pairs[index] for index in pictures_for("match", 20, 12)]


@pytest.mark.parametrize("cards", BOARD_SIZES)
def test_the_usual_faces_fill_up_a_small_deck_and_none_of_its_own_pairs_is_left_out(cards):
    pairs = sums(3).pairs_for("match", cards)
    assert len(set(pairs)) == len(pairs) == cards // 2
    assert set(pairs) - set(usual_deck().pairs) == set(sums(3).pairs)


@pytest.mark.parametrize("board_of", [own_board, servers_board])
def test_no_board_is_ambiguous(board_of):
    for seed in range(300):
        random = Random(seed)
        words = [f"word {number}" for number in range(random.randint(1, 80))]
        words.append(random.choice([name for name in USUAL_NAMES if " " not in name]))
        deck = deck_of(random.choices(words, k=2) for _ in range(random.randint(1, 60)))
        cards = random.choice(BOARD_SIZES)
        board = board_of(deck, f"match {seed}", cards)
        assert len(board) == cards // 2
        assert_unambiguous(board, deck)


@pytest.mark.parametrize("board_of", [own_board, servers_board])
def test_a_times_table_fills_the_largest_board_and_every_sum_gets_its_turn(board_of):
    deck = deck_of((f"{a} × {b}", str(a * b)) for a in range(1, 11) for b in range(1, 11))
    boards = [board_of(deck, f"match {seed}", 36) for seed in range(80)]
    assert all(len({back for _, back in board}) == 18 for board in boards)
    assert {front for board in boards for front, _ in board} == {front.text for front, _ in deck.pairs}


def test_a_board_is_full_even_if_one_pair_would_rule_out_others():
    deck = deck_of([("a", "1"), ("b", "2"), ("c", "3"), ("d", "4"), ("a", "5"), ("b", "5")])
    assert {deck.pairs_on_board(8, f"match {seed}") for seed in range(20)} == {4}


def test_no_two_of_a_chain_of_synonyms_share_a_board():
    assert deck_of([("big", "grande"), ("Large", "grande"), ("large", "amplio")]).pairs_on_board(8) == 1


def test_a_word_replaces_the_usual_picture_that_it_names():
    deck = deck_of([("the cat", "el gato"), ("Ice cream", "helado")])
    fronts = {front for front, _ in servers_board(deck, "match", 36)}
    assert fronts == {"the cat", "Ice cream", *USUAL_NAMES} - {"cat", "ice cream"}
