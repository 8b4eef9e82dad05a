"""The page that stands in for a screen that has met an unexpected error."""

import pytest

from fruitflip_shared.game.settings import MatchOptions


@pytest.mark.own_text("It broke.", "It broke again.")
def test_after_a_failure_a_match_is_still_there_to_go_on_with_or_to_leave(start):
    ui = start(command="play", options=MatchOptions("memory", 1))
    ui.until_playing()
    match, kind = ui.match, type(ui.screen)
    ui.screens.fail("It broke.")
    ui.sees("Something went wrong It broke.")
    ui.keys("ENTER")
    assert type(ui.screen) is kind and ui.match is match
    ui.screens.fail("It broke again.")
    ui.press("Menu")
    ui.sees("Who is playing?")
    assert ui.app.connection.session is None
