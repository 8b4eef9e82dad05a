"""The safe answer of a question is the highlighted one, and Enter takes it."""

import pytest

from fruitflip_client.files.unfinished import note_match
from fruitflip_shared.game.settings import MatchOptions
from tests.client.ui.test_party import class_of, party


@pytest.mark.parametrize(("key", "question"), [("ESCAPE", "Leave the party?"), ("Q", "leave your party?")])
def test_enter_stays_at_the_party(start, key, question):
    ui, _ = class_of(start, "Bo", "Cy")
    ui.keys(key)
    assert question in ui.text
    ui.keys("ENTER")
    assert question not in ui.text
    assert party(ui).in_control
    assert not ui.app.is_quitting


def test_enter_stays_in_the_match_although_the_keyboard_was_on_leave_the_last_time(start):
    ui = start(command="play", options=MatchOptions("fruit", 2, 30), bot_level="easy")
    ui.until_playing()
    ui.keys("ESCAPE", "TAB", "TAB")
    assert ui.screens.controls.focus.centre == ui.button("Leave")
    ui.keys("ESCAPE", "ESCAPE", "ENTER")
    assert "Leave the match?" not in ui.text
    assert ui.match.is_ours


def test_enter_goes_back_to_an_unfinished_match_since_that_loses_nothing(start):
    note_match(1, None)
    ui = start()
    assert "Go back to your match?" in ui.text
    ui.keys("ENTER")
    assert ui.app.connection.is_hosting_here
