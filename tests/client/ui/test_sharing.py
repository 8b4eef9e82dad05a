"""Giving one's deck to one's own room: on the window's own server, and on someone else's."""

import pytest

from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.protocol.client_messages import Join, Visibility
from tests.client.ui.test_decks import PAIRS, TABLE, WORDS, settle, texts, turn_up, with_saved_list
from tests.pseudo_language import plain
from tests.server.duels import arrive
from tests.simulator.world import World

SHARING_ON_JOINING = {"command": "join", "options": TABLE, "code": "ROOM", "deck": WORDS, "shares_deck": True}

pytestmark = pytest.mark.own_text("Words")


def room(ui):
    """Give the window's room, as the server has it."""
    ui.until(lambda: ui.app.connection.session.state.room)
    return ui.world.server.registry.rooms[ui.app.connection.session.state.room.code]


def deck_of_room(ui):
    """Give the name of the room's own deck, once all that is on its way has arrived."""
    settle(ui)
    ui.frame(0.5)
    ui.until(lambda: ui.app.sharer.sharing is None)
    ui.frame(0.5)
    return room(ui).own_deck and plain(room(ui).own_deck.name)


def pairs_for_a_guest(ui):
    guest = arrive(ui.world, Join(code=room(ui).code), name="Bo")[0].session.state
    ui.frame(0.5)
    if ui.app.navigation.question:
        ui.press("Keep it private")
    ui.until_playing()
    return sorted((pair.front.text, pair.back.text) for pair in guest.match.started.pairs)


def open_room(ui, *labels):
    ui.app.preferences.mark_explained("memory")
    ui.press(*labels)
    ui.sees("Waiting for a player")


def in_private_room_elsewhere(start):
    ui = start(command="join", deck=WORDS)
    open_room(ui, "Invite a friend")
    ui.press("Keep it private")
    return ui


@pytest.mark.parametrize("shares", [False, True])
def test_the_command_lines_deck_is_private_unless_it_says_to_share(start, shares):
    ui = start(command="host", options=TABLE, deck=WORDS, shares_deck=shares)
    assert (room(ui).visibility is Visibility.PRIVATE) == shares
    assert pairs_for_a_guest(ui) == sorted(PAIRS) * shares
    assert ui.library.kept == [("Words", False)] * shares and not ui.app.preferences.values.shared_deck
    ui.until_playing()
    assert turn_up(ui, 0).text in {word for pair in PAIRS for word in pair}


def test_three_clicks_put_a_pasted_list_on_a_guests_cards_and_make_the_room_private(start):
    ui = start(command="host", options=TABLE)
    ui.clipboard.append("\n".join(map("\t".join, PAIRS)))
    ui.press("Deck", "Paste a list")
    settle(ui)
    ui.press("Share with my guests")
    assert deck_of_room(ui) == "Pasted list" and room(ui).visibility is Visibility.PRIVATE
    assert pairs_for_a_guest(ui) == sorted(PAIRS)


def test_another_deck_starts_private_and_can_be_shared_and_unshared(start):
    ui = start(command="host", options=TABLE, deck=WORDS, shares_deck=True)
    ui.press("Deck", "Example: Times tables")
    assert deck_of_room(ui) is None and len(ui.library.kept) == 1
    ui.press("Share it")
    assert deck_of_room(ui) == "Times tables"
    ui.press("Keep it private")
    ui.keys("ESCAPE")
    assert deck_of_room(ui) is None and pairs_for_a_guest(ui) == []


def test_the_next_window_shares_only_the_deck_that_was_shared(start):
    ui = with_saved_list(start)
    ui.press("Share it", "Example: Times tables")
    settle(ui)
    again = start(command="host", options=TABLE)
    assert deck_of_room(again) is None and room(again).visibility is Visibility.PUBLIC
    assert again.app.decks.deck.name == "Times tables"
    again.press("Keep it private", "Deck", "Pasted list")
    assert deck_of_room(again) == "Pasted list" and texts(again.app.decks.shared_deck) == PAIRS


@pytest.mark.parametrize(
    ("labels", "name"),
    [(["Invite a friend"], "Words"), (["More", "Public room"], None), (["Quick match"], None)],
)
def test_in_ones_own_lobby_only_a_private_room_gets_the_shared_deck(start, labels, name):
    ui = start(command="host", deck=WORDS, shares_deck=True)
    open_room(ui, "Lobby", *labels)
    assert deck_of_room(ui) == name and (room(ui).visibility is Visibility.PRIVATE) == bool(name)


def test_nothing_is_uploaded_to_another_server_unasked_even_a_deck_that_is_shared_at_home(start):
    with_saved_list(start).press("Share it")
    ui = start(command="join")
    open_room(ui, "Invite a friend")
    assert deck_of_room(ui) is None and ui.app.decks.shared_deck and not ui.library.requests


def test_on_another_server_each_deck_is_shared_by_a_choice_which_can_be_undone(start):
    ui = in_private_room_elsewhere(start)
    ui.press("Deck", "Share it")
    assert deck_of_room(ui) == "Words" and ui.app.decks.shared_deck is None
    ui.press("Example: Times tables")
    assert deck_of_room(ui) is None and ui.library.kept == [("Words", False)]
    ui.press("Share it")
    assert deck_of_room(ui) == "Times tables"
    ui.press("Keep it private")
    assert deck_of_room(ui) is None


def test_that_choice_does_not_pass_to_the_next_room(start):
    ui = in_private_room_elsewhere(start)
    ui.press("Deck", "Share it", "Done")
    assert deck_of_room(ui) == "Words" and "the deck “Words”" in ui.text
    open_room(ui, "More", "Lobby", "Invite a friend")
    assert deck_of_room(ui) is None and "the deck “Words”" not in ui.text and len(ui.library.kept) == 1


def test_a_refused_upload_is_explained_and_is_not_tried_again_until_it_is_chosen_again(start):
    ui = in_private_room_elsewhere(start)
    ui.library.refusal = ErrorCode.NO_UPLOADS
    ui.press("Deck", "Share it")
    assert deck_of_room(ui) is None and len(ui.library.requests) == 1
    assert ui.app.toasts.text and ui.app.sharer.wanted(is_own_server=False) is None
    ui.library.refusal = None
    ui.press("Share it")
    assert deck_of_room(ui) == "Words"


def test_join_gives_its_deck_to_the_room_that_it_opens(start):
    ui = start(**SHARING_ON_JOINING)
    assert deck_of_room(ui) == "Words" and ui.library.kept == [("Words", False)]
    assert room(ui).code == "ROOM" and pairs_for_a_guest(ui) == sorted(PAIRS)


@pytest.mark.parametrize("step", ["before the deck is kept", "as the room is asked for"])
def test_a_lost_connection_costs_neither_the_deck_nor_the_room(start, step):
    ui = start(**SHARING_ON_JOINING)
    session, is_early = ui.app.connection.session, step.startswith("before")
    ui.until(lambda: ui.library.requests if is_early else isinstance(session.request, Join))
    ui.app.connection._client.simulated.cut(1)
    ui.sees("Waiting for a player")
    assert deck_of_room(ui) == "Words"


def test_join_says_that_a_room_which_was_open_keeps_its_own_cards(start):
    arrive(world := World(), Join(TABLE, "ROOM"), name="Bo")
    ui = start(world, **SHARING_ON_JOINING)
    ui.sees("That room was already open")
    assert deck_of_room(ui) is None


def test_join_explains_a_full_room_and_does_not_wait_for_ever(start):
    world = World()
    for name in ("Bo", "Cy"):
        arrive(world, Join(TABLE, "ROOM"), name=name)
    ui = start(world, **SHARING_ON_JOINING)
    ui.sees("full")
    ui.press("Go to the lobby")
    ui.sees("Quick match")


def test_join_opens_no_room_if_its_deck_is_refused(start):
    ui = start(**SHARING_ON_JOINING)
    ui.library.refusal = ErrorCode.NO_UPLOADS
    ui.until(lambda: ui.app.connection.session.error)
    assert ui.app.connection.session.error.code == ErrorCode.NO_UPLOADS and not ui.world.server.registry.rooms
