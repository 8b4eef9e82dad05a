"""The screens that need no server."""

import pytest

from fruitflip_client.files.replays import archive_replay
from fruitflip_client.ui.records.replay import BAR
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.keys import Modifier, Motion
from fruitflip_shared.game.modes import MODES, settings_for
from fruitflip_shared.game.settings import MatchOptions
from tests.client.files.test_replays import recorded
from tests.client.ui.recording import RecordingCanvas


def test_faint_text_fails_a_test():
    with pytest.raises(AssertionError, match="hard to read"):
        RecordingCanvas().compose(lambda canvas: canvas.text("Faint", (1, 1), colour=theme.MUTED))


@pytest.mark.own_text("Zoë")
def test_the_first_run_asks_for_a_name_and_a_second_player_can_be_added(start):
    ui = start(name=None)
    ui.type(" ")
    ui.keys("ENTER")
    assert "What is your name?" in ui.text
    ui.type("Zoë")
    ui.press("That's me", "Zoë", "New player")
    ui.type("Bo")
    ui.keys("ENTER")
    ui.press("Bo", "Choose")
    assert ui.button("Zoë")


def test_a_typed_name_replaces_the_one_from_the_command_line(start):
    ui = start()
    ui.press("Ann")
    ui.type("Cy")
    ui.keys("ENTER")
    assert ui.button("Cy")


def test_two_clicks_within_one_frame_both_count(start):
    ui = start()
    ui.press("Just me")
    for point in [ui.button("Fruit"), ui.button("Play")]:
        ui.screens.click(point)
    ui.keys("ENTER")  # For the lesson, which no frame has shown yet.
    ui.sees("Bounces")


@pytest.mark.parametrize("mode", MODES)
def test_each_mode_has_a_lesson_that_is_shown_before_its_first_match_only(start, mode):
    ui = start()
    ui.press("Just me", mode.capitalize(), "Play a bot", "Hard")
    assert f"How to play {mode.capitalize()}" in ui.text
    ui.press("Got it")
    ui.until_playing()
    assert ui.match.started.settings.mode == mode and "Hard bot" in ui.text
    ui.keys("ESCAPE")
    ui.press("Leave", "Just me", "Play a bot", "Easy")
    ui.until_playing()


def test_the_menu_works_by_keyboard_and_q_quits(start):
    ui = start()
    ui.keys("ENTER", "TAB", "RIGHT", "ENTER", "ENTER", "ENTER")
    ui.sees("Easy bot")
    ui.keys("Q")
    assert ui.app.is_quitting


def test_settings_are_saved_and_mute_silences(start, home):
    ui = start()
    ui.press("More", "Settings", "Loud", "Reduced")
    assert ui.sounds == ["pair"]
    ui.keys("M", "F11")
    ui.press("Done", "Just me", "Play a bot", "Easy", "Got it")
    ui.until_playing()
    saved = set((home / "settings.toml").read_text().splitlines())
    assert {"volume = 1.0", "reduced_motion = true", "muted = true", "full_screen = true"} < saved
    assert ui.sounds == ["pair"]


@pytest.mark.own_text("ab", "abc", "cab")
def test_a_text_field_cuts_and_pastes_and_its_letters_are_no_commands(start):
    ui = start(name=None)
    ui.type("abc")
    ui.keys("Q", "M")
    ui.screen.active_field.move(Motion.LEFT, select=True)
    ui.keys("X", modifiers=Modifier.SHORTCUT)
    ui.screen.active_field.move(Motion.BEGINNING_OF_LINE)
    ui.keys("V", modifiers=Modifier.SHORTCUT)
    assert "cab" in ui.canvas.words and not ui.app.is_quitting and not ui.app.preferences.values.muted


@pytest.mark.own_text("host:port", "simulated")
def test_a_bad_invite_is_explained_and_a_joined_server_is_among_the_recent_ones(start):
    ui = start()
    ui.press("A friend", "Join")
    ui.type("host:port")
    ui.keys("ENTER")
    assert "Leave it empty" not in ui.text and ui.app.connection.session is None
    ui.keys("A", modifiers=Modifier.SHORTCUT)
    ui.type("simulated")
    ui.keys("ENTER")
    ui.sees("Quick match")
    ui.keys("ESCAPE")
    ui.press("A friend", "Join", "Join")
    ui.sees("Quick match")


@pytest.mark.own_text("Player")
def test_a_saved_replay_is_listed_and_can_be_paused_sped_up_and_dragged(start):
    archive_replay(recorded().replay, recorded().file)
    ui = start()
    ui.press("More", "Replays", "Watch", "Pause")
    replay_player = ui.app.navigation.viewing.player
    position = replay_player.position
    ui.keys("UP", "RIGHT")
    assert (replay_player.speed, replay_player.position) == (2, position + 300)
    ui.screen.drag((BAR.right, BAR.y))
    ui.sees("The end of the replay")
    ui.screen.drag(BAR.centre)
    ui.frame()
    assert replay_player.progress == pytest.approx(0.5)
    ui.press("Close", "Back")
    assert "Who is playing?" in ui.text


def test_a_file_that_cannot_be_opened_gives_a_toast_that_stays_until_it_is_dismissed(start, tmp_path):
    ui = start()
    ui.app.open_dropped(tmp_path / "gone.fruitflip")
    ui.frame(20)
    assert "cannot be opened" in ui.text
    ui.press("OK")
    assert "cannot be opened" not in ui.text


@pytest.mark.parametrize(
    ("label", "options"),
    [("Concentration", MatchOptions("memory", 1, 0, 20)), ("Endless fruit", MatchOptions("fruit", 1, 0))],
)
def test_the_original_games_start_from_the_first_screen_whatever_options_are_selected(start, label, options):
    ui = start()
    ui.press("Just me", "Options · 20 cards", "8", "30 s", "Gentle", "Done", "Back")
    assert "Concentration Score to beat: 9999" in ui.text
    ui.press(label, "Got it")
    ui.until_playing()
    assert ui.match.started.settings == settings_for(options)


def test_a_series_is_chosen_before_a_game_and_is_kept_for_play_again(start):
    ui = start()
    ui.press("A friend", "Options · 20 cards", "Best of 5", "Done", "Host", "Got it")
    ui.sees("Best of 5")
    ui.press("Back", "Play again")
    ui.sees("Free seat")
    assert ui.app.connection.session.state.room.best_of == 5
