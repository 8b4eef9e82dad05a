"""Which of a deck's pairs a match is played with."""

import pytest

from fruitflip_decks.deck import Deck, Pair, Side, choose_pairs, usual_deck
from fruitflip_shared.game.settings import BOARD_SIZES
from fruitflip_shared.game.snapshot import pictures_for


def sums(count):
    return Deck("Sums", [Pair(Side(f"{number} + 1"), Side(str(number + 1))) for number in range(count)])


def test_a_deck_that_fills_the_board_gives_the_pairs_that_the_first_release_chose():
    assert choose_pairs("match", 20, 12) == pictures_for("match", 20, 12)


@pytest.mark.parametrize("cards", BOARD_SIZES)
def test_the_usual_faces_fill_up_a_small_deck_and_none_of_its_own_pairs_is_left_out(cards):
    pairs = sums(3).pairs_for("match", cards)
    assert len(set(pairs)) == len(pairs) == cards // 2
    assert set(pairs) - set(usual_deck().pairs) == set(sums(3).pairs)
