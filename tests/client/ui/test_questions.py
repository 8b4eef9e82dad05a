"""The safe answer of a question is the highlighted one, and Enter takes it."""

from fruitflip_client.files.unfinished import note_match
from fruitflip_shared.game.settings import MatchOptions
from tests.client.ui.test_party import guest_at_party, party, sit_out, start_round


def test_enter_stays_at_the_party(start):
    ui, host = guest_at_party(start, "Bo", "Cy", rounds=2)
    sit_out(ui)
    start_round(ui, host)
    ui.keys("ESCAPE")
    assert "Leave the party?" in ui.text
    ui.keys("ENTER")
    ui.frame(1)
    assert "Leave the party?" not in ui.text
    assert party(ui) is not None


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
