"""A room for two: Ready, proposals, a series, and the result."""

import json

import pytest

from fruitflip_client.ui.match.result import APPEAR_SECONDS, BUTTONS, QUIET_SECONDS
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.protocol.client_messages import Join, Propose, Visibility
from tests.client.ui.test_decks import PAIRS, WORDS
from tests.client.ui.test_keyboard import stops
from tests.client.ui.test_training import hit_fruit

FRUIT = MatchOptions("fruit", 2, 5)
TABLE = MatchOptions("table", 2, 5, 8)
TIMES = "\N{MULTIPLICATION SIGN}"

pytestmark = pytest.mark.own_text("Words")


def room(ui):
    return ui.app.connection.session.state.room


def with_bo(start, options=FRUIT, **flags):
    """Give Ann's window and Bo's client, in a private room. Neither has said Ready."""
    ui = start(command="join", code="ROOM", options=options, **flags)
    ui.until(lambda: room(ui))
    bo = ui.world.add("Bo", Join(code="ROOM"), says_ready=True)
    ui.until(lambda: bo.session.state.room and None not in room(ui).occupants)
    return ui, bo


def play(ui, bo, label):
    """Start a match with a button, and win it."""
    before = ui.match
    ui.press(label)
    ui.until(lambda: bo.session.state.room.occupants[0].ready)
    bo.do("take_action", bo.session.state.room.main_action)
    ui.until(lambda: ui.match is not before)
    ui.frame()
    countdown = ui.text
    hit_fruit(ui, 2)
    ui.until(lambda: ui.button("More"))
    return countdown


def labels(ui):
    return [control.label for control in stops(ui)]


def test_a_room_shows_both_players_and_starts_when_both_are_ready(start):
    ui, bo = with_bo(start)
    assert labels(ui) == ["Ready", "Change the game", "More"] and ui.sounds == ["pair"]
    assert {"Ann", "Bo", "Fruit · 5 s"} < set(ui.canvas.words) and ui.text.count("Not ready yet") == 2
    ui.keys("ENTER")
    ui.sees("Waiting for Bo")
    ui.keys("ENTER")  # A second press does not take it back.
    ui.frame(1)
    assert room(ui).is_ready and ui.match is None
    bo.do("take_action", "ready")
    ui.until(lambda: ui.match)


def test_a_player_who_is_away_is_shown_so(start):
    ui, bo = with_bo(start)
    bo.crash()
    ui.sees("Away")


def test_a_change_is_proposed_with_a_handicap_for_the_other_player(start):
    ui, bo = with_bo(start)
    ui.press(
        "Change the game", "Table", "12", "1 min", "Gentle", "Best of 5", f"{TIMES}2", "Bo", "Propose this"
    )
    ui.sees("Proposed: Table · 12 cards · 60 s · Gentle")
    proposal = room(ui).proposal
    assert (proposal.best_of, proposal.settings.handicaps) == (5, (2, 4)) and ui.button("Take it back")
    bo.do("take_action", "accept")
    ui.until(lambda: ui.match and ui.match.started.settings == proposal.settings)


@pytest.mark.parametrize("flags", [{}, {"handicap": 7, "best_of": 3}, {"handicap": 0}])
def test_the_sheet_starts_from_the_rooms_own_terms_however_unusual(start, flags):
    ui, _ = with_bo(start, TABLE, **flags)
    ui.press("Change the game")
    expected = Propose(TABLE, flags.get("best_of", 1), (flags.get("handicap", 2), 2))
    assert ui.app.navigation.draft.message() == expected and ui.button("5 s")


@pytest.mark.parametrize("has_played", [False, True], ids=["in the room", "on the result"])
def test_a_proposal_is_declined_beside_the_main_button_and_accepted_by_enter(start, has_played):
    ui, bo = with_bo(start)
    if has_played:
        play(ui, bo, "Ready")
    bo.do("say", Propose(TABLE))
    ui.sees("Bo proposes a change.")
    assert labels(ui)[:2] == ["Accept", "No, thanks"] and "Proposed: Table · 8 cards" in ui.text
    ui.press("No, thanks")
    ui.until(lambda: room(ui).proposal is None)
    bo.do("say", Propose(TABLE))
    ui.sees("Bo proposes a change.")
    ui.keys("ENTER")
    ui.until(lambda: ui.match and ui.match.started.settings.mode == "table")


def test_a_proposed_deck_is_uploaded_first_and_can_be_taken_away_again(start):
    ui, bo = with_bo(start, deck=WORDS)
    ui.press("Change the game", "Table", "Words", "Propose this")
    ui.sees("the deck “Words”")
    bo.do("take_action", "decline")
    ui.until(lambda: room(ui).proposal is None)
    ui.frame(1)
    assert not room(ui).deck_name and len(ui.library.kept) == 1
    ui.press("Change the game", "Table", "8", "Words", "Propose this")
    ui.until(lambda: bo.session.state.room.proposal)
    bo.do("take_action", "accept")
    ui.until(lambda: bo.session.state.match)
    assert {(pair.front.text, pair.back.text) for pair in bo.session.state.match.started.pairs} <= set(PAIRS)
    ui.press("More", "Change the game", "The usual faces", "Propose this")
    ui.sees("back to the usual cards")


def test_no_deck_is_offered_in_a_room_that_a_stranger_can_have_found(start):
    ui = start(command="join", options=TABLE, deck=WORDS)
    ui.sees('Only you see "Words"')
    ui.frame(1)
    assert ui.app.navigation.question is None
    ui.world.add("Bo", Join(TABLE), says_ready=True)
    ui.until_playing()
    ui.press("More", "Change the game")
    assert not ui.button("Words") and "open a private room" in ui.text


@pytest.mark.parametrize("flags", [{"command": "host"}, {"command": "join", "code": "ROOM"}])
@pytest.mark.parametrize("shares", [False, True])
def test_inviting_a_friend_asks_about_ones_own_deck_and_enter_keeps_it_private(start, flags, shares):
    ui = start(options=TABLE, deck=WORDS, **flags)
    ui.sees("Share your deck with this room?")
    ui.press("Share it") if shares else ui.keys("ENTER")
    ui.sees("the deck “Words”" if shares else 'Only you see "Words"')
    ui.frame(1)
    visibility = ui.world.server.registry.rooms[room(ui).code].visibility
    assert len(ui.library.kept) == shares and (visibility is Visibility.PRIVATE or not shares)
    assert ui.app.navigation.question is None and ui.app.decks.shared_deck is None


def test_a_series_has_a_match_point_and_an_ending_and_is_printed(start, capsys):
    ui, bo = with_bo(start, best_of=3, in_json=True)
    assert "This is a best of 3." in play(ui, bo, "Ready")
    assert labels(ui) == ["Next match", "More"] and "You win by" in ui.text and "You lead 1 to 0." in ui.text
    ui.keys("ESCAPE")
    assert "The series will end without a winner." in ui.text
    ui.keys("ENTER")
    assert "You have match point." in play(ui, bo, "Next match")
    assert labels(ui) == ["New series", "More"] and "The last match: You win by" in ui.text
    assert ui.sounds[-1] == "best"
    printed = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert printed["series"] == {"best_of": 3, "wins": [2, 0], "winner": "Ann"}
    ui.press("More", "Details")
    assert "How the score adds up" in ui.text


def test_the_winner_of_a_race_has_the_result_while_the_other_player_goes_on(start):
    ui, bo = with_bo(start, MatchOptions("memory", 2, 60, 8))
    bo.do("take_action", "ready")
    ui.until_playing()
    faces = {}

    def turn(card):
        ui.screens.click(ui.screen.view.boards[0].rects[card].centre)
        ui.frame(0.2)
        faces.update((up.card, up.face) for up in ui.match.latest.boards[0].up)

    for card in range(8):
        turn(card)
    for card in sorted(faces, key=faces.get) * 2:
        turn(card)
    ui.press("More")
    assert "You win" in ui.text and ui.match.is_live and not ui.button("Replay")
    assert ui.match.latest.phase is Phase.PLAYING
    bo.do("request_rematch")
    ui.until(lambda: ui.button("Replay"))
    assert ui.sounds.count("win") == 1


def test_clicks_and_keys_that_go_on_after_the_end_press_nothing(start):
    ui = start(command="play", options=FRUIT, bot_level=Level.EASY)
    ui.until(lambda: ui.match and ui.match.finished)
    match, (x, y) = ui.match, BUTTONS.centre
    for step in range(round(3 * (APPEAR_SECONDS + QUIET_SECONDS) / 0.3)):
        ui.screens.click((x - 8 * step, y)) if step % 2 else ui.keys("SPACE")
        ui.frame(0.25)
    assert ui.match is match and " win" in ui.text
    ui.press("Rematch")
    ui.until(lambda: ui.match is not match)


def test_the_second_click_of_a_double_click_presses_nothing_new(start):
    ui, _ = with_bo(start)
    for label, is_as_wanted in (
        ("More", lambda: ui.app.navigation.menu),
        ("Ready", lambda: room(ui).is_ready),
    ):
        point = ui.button(label)
        for _ in range(2):
            ui.screens.click(point)
            ui.frame(0.3)
        assert is_as_wanted()
        ui.app.navigation.close_dialog()
        ui.frame()


@pytest.mark.parametrize("level", [None, Level.EASY], ids=["alone", "against a bot"])
def test_with_nobody_to_ask_the_game_changes_at_once(start, level):
    ui = start(command="play", options=MatchOptions("fruit", 2 if level else 1, 5), bot_level=level)
    ui.press("More", "Change the game", "Memory", "Usual", "Done")
    ui.until(lambda: ui.match and ui.match.started.settings.mode == "memory")
