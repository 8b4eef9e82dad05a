"""How cards turn on screen."""

from fruitflip_client.session.flips import DOWN, EDGE, UP, Card
from fruitflip_shared.game.snapshot import CardUp

FRAME = 1 / 60


def up(face):
    return CardUp(0, face, None)


def run(card, seconds):
    """Give every face that was fully shown."""
    shown = set()
    for _ in range(round(seconds / FRAME)):
        card.advance(FRAME)
        shown |= {card.face} if card.turn == UP else set()
    return shown


def test_a_turn_starts_on_the_click_and_waits_on_its_edge_for_a_late_answer():
    card = Card(click=1)
    card.advance(FRAME)
    assert DOWN < card.turn < EDGE
    run(card, 1)
    assert card.turn == EDGE
    card.receive(up(7), answered=1)
    assert run(card, 0.17) == {7}


def test_an_answer_before_halfway_costs_no_time():
    card = Card(click=1)
    run(card, 0.13)
    card.receive(up(7), answered=1)
    assert run(card, 0.19) == {7}


def test_a_refused_click_turns_back():
    card = Card(click=1)
    run(card, 0.2)
    card.receive(None, answered=1)
    assert not run(card, 0.2) and card.turn == DOWN


def test_a_face_is_seen_even_if_the_next_click_turns_its_card_down_during_the_flip():
    card = Card(click=1)
    card.receive(up(5), answered=1)
    card.advance(FRAME)
    card.receive(None, answered=2)
    assert run(card, 1) == {5} and card.turn == DOWN


def test_a_card_clicked_while_it_still_shows_the_last_deal_changes_face_only_on_its_edge():
    card = Card()
    card.receive(up(3), answered=0)
    run(card, 1)
    card.receive(up(9), answered=1)
    card.advance(FRAME)
    assert card.face == 3
    assert run(card, 0.5) == {9}
