"""The rolling mismatch rule."""

from hypothesis import given
from hypothesis import strategies as st

from fruitflip_shared.game.board import Board, FlipResult, deal, deal_sides
from fruitflip_shared.game.rng import RandomStream

A, B = 0, 1


def test_the_example_in_the_rules():
    board, mismatches = Board([A, B, B, A]), 0
    for click, up, held, expected in [
        (0, {0}, 0, 0),
        (0, {0}, 0, 0),
        (1, {1}, 1, 1),
        (2, {1, 2}, None, 1),
        (1, {1, 2}, None, 1),
        (3, {1, 2, 3}, 3, 1),
        (0, {0, 1, 2, 3}, None, 1),
    ]:
        mismatches += board.flip(click) is FlipResult.MISMATCH
        assert (set(board.faces_up()), board.open, mismatches) == (up, [held], expected)
    assert board.cleared


def test_a_double_click_does_not_pair_a_card_with_itself():
    board = Board([A, A])
    assert [board.flip(0), board.flip(0)] == [FlipResult.OPENED, FlipResult.NOTHING]
    assert not board.matched


def test_a_click_on_no_card_does_nothing():
    board = Board([A, A])
    assert [board.flip(2), board.flip(-1)] == [FlipResult.NOTHING, FlipResult.NOTHING]


def test_the_kth_card_turned_takes_the_kth_face_wherever_it_lies():
    first, second = Board([A, B, B, A]), Board([A, B, B, A])
    first.flip(0)
    first.flip(1)
    second.flip(3)
    second.flip(2)
    assert (first.faces_up(), second.faces_up()) == ({1: B}, {2: B})


@given(st.binary(min_size=32, max_size=32), st.sampled_from([8, 12, 16, 20, 24, 30, 36]))
def test_a_deal_has_each_face_twice(seed, cards):
    assert sorted(deal(cards, RandomStream(seed, "deal"))) == sorted(2 * list(range(cards // 2)))


@given(st.binary(min_size=32, max_size=32))
def test_each_face_has_a_front_and_a_back(seed):
    sequence = deal(20, RandomStream(seed, "deal"))
    cards = zip(sequence, deal_sides(sequence, RandomStream(seed, "sides")), strict=True)
    assert sorted(cards) == [(face, side) for face in range(10) for side in (0, 1)]


def test_a_side_does_not_tell_whether_its_twin_has_been_turned():
    draws = RandomStream(bytes(32), "sides")
    firsts = [side for _ in range(500) for side in deal_sides([A, B, B, A], draws)[:2]]
    assert 450 < firsts.count(0) < 550


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 1)), max_size=60))
def test_whatever_two_hands_click_faces_stay_put_and_pairs_stay_up(clicks):
    board, faces, matched = Board([0, 1, 2, 1, 0, 2], hands=2), {}, set()
    for card, hand in clicks:
        board.flip(card, hand)
        assert all(faces.setdefault(card, face) == face for card, face in board.faces_up().items())
        assert matched <= set(board.matched) and not set(board.open) & set(board.matched)
        matched = set(board.matched)
        assert all([faces[card] for card in matched].count(faces[card]) == 2 for card in matched)
