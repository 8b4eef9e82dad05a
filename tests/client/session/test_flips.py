"""How cards turn on screen."""

from fruitflip_client.session.flips import DOWN, EDGE, UP, Flips
from fruitflip_shared.game.snapshot import BoardView, CardUp

FRAME = 1 / 60


def board(deal=0, **faces):
    up = tuple(CardUp(int(name[1:]), face, None) for name, face in faces.items())
    return BoardView(deal, up, (None,))


def run(flips, seconds):
    """Give every face that was fully shown, with its card."""
    shown = set()
    for _ in range(round(seconds / FRAME)):
        flips.advance(FRAME)
        shown |= {(index, card.face) for index, card in enumerate(flips.cards) if card.turn == UP}
    return shown


def test_a_turn_starts_on_the_click_and_waits_on_its_edge_for_a_late_answer():
    flips = Flips(2)
    flips.clicked(0, serial=1)
    flips.advance(FRAME)
    assert DOWN < flips.cards[0].turn < EDGE
    run(flips, 1)
    assert flips.cards[0].turn == EDGE
    flips.receive(board(c0=7), answered=1)
    assert run(flips, 0.17) == {(0, 7)}


def test_an_answer_before_halfway_costs_no_time():
    flips = Flips(2)
    flips.clicked(0, serial=1)
    run(flips, 0.13)
    flips.receive(board(c0=7), answered=1)
    assert run(flips, 0.19) == {(0, 7)}


def test_a_refused_click_turns_back():
    flips = Flips(2)
    flips.clicked(0, serial=1)
    run(flips, 0.2)
    flips.receive(board(), answered=1)
    assert not run(flips, 0.2) and flips.cards[0].turn == DOWN


def test_a_third_click_during_a_flip_is_not_blocked_and_no_face_goes_unseen():
    flips = Flips(3)
    for card in range(3):
        flips.clicked(card, serial=card + 1)
        flips.receive(board(**{f"c{card}": card + 5}), answered=card + 1)
        flips.advance(FRAME)
    assert run(flips, 1) == {(0, 5), (1, 6), (2, 7)}
    assert [card.turn for card in flips.cards] == [DOWN, DOWN, UP]


def test_a_card_clicked_while_it_still_shows_the_last_deal_changes_face_only_on_its_edge():
    flips = Flips(1)
    flips.receive(board(c0=3), answered=0)
    run(flips, 1)
    flips.receive(board(deal=1, c0=9), answered=1)
    flips.advance(FRAME)
    assert flips.cards[0].face == 3
    assert run(flips, 0.5) == {(0, 9)}
