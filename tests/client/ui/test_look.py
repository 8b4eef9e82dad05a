"""The menu's questions, the footer's buttons, lessons, the lead bar and the result."""

import pytest
from msgspec.structs import replace

from fruitflip_assets import faces, picture
from fruitflip_client.files.last_game import FILE_NAME
from fruitflip_client.files.replays import archive_replay
from fruitflip_client.ui.match.result import SHEET
from fruitflip_client.ui.state import connection
from fruitflip_client.ui.views import VIEWS
from fruitflip_client.ui.views.base import SHARED_BOARD
from fruitflip_client.ui.views.card_layout import lay_out
from fruitflip_client.ui.views.header import first_seats_share
from fruitflip_client.ui.views.lessons import STEP_SECONDS, steps_of
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import BOARD_SIZES, ENDLESS, MatchOptions
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.client_messages import Join, Visibility
from tests.client.files.test_replays import recorded
from tests.client.ui.conftest import SimulatedClient
from tests.client.ui.test_training import hit_fruit
from tests.simulator.world import World

SHORT_FRUIT = MatchOptions("fruit", 1, 5)


def test_the_first_screen_asks_one_thing_and_a_returning_player_is_one_click_from_their_last_game(start):
    ui = start()
    assert "Who is playing?" in ui.text and not ui.button("Play again") and len(ui.controls) <= 11
    ui.press("Just me", "Medley", "Options · 20 cards", "12", "Gentle", "Auto", "Done", "Play a bot", "Hard")
    ui.press("Got it")
    ui.until_playing()
    settings = ui.match.started.settings
    assert (settings.cards, settings.gentle, settings.auto_handicap) == (12, True, True)
    ui.app.profiles.close()
    again = start()
    again.press("Play again")
    again.until_playing()
    assert again.match.started.settings == settings and "Hard bot" in again.text and " ms" not in again.text


@pytest.mark.parametrize(
    "text",
    [
        "{",
        '{"company": "me", "options": {"mode": "chess"}}',
        '{"company": "group", "options": {"mode": "fruit"}, "rounds": -1}',
    ],
)
def test_a_last_game_that_cannot_be_played_is_not_offered(start, text):
    ui = start()
    ui.press("Just me", "Play", "Got it")
    (ui.app.profiles.own_folder / FILE_NAME).write_text(text)
    ui.press("Back")
    assert "Who is playing?" in ui.text and not ui.button("Play again")


def test_endless_fruit_is_in_the_menu_and_a_bot_is_played_for_the_usual_time(start):
    ui = start()
    ui.press("Just me", "Fruit", "Endless", "Got it")
    ui.until_playing()
    assert ui.match.started.settings.seconds == ENDLESS
    ui.press("Back", "Just me", "Play a bot", "Easy")
    ui.until_playing()
    assert ui.match.started.settings.seconds == 60


def test_a_partners_bad_name_is_explained(start):
    ui = start()
    ui.press("Two of us")
    before = ui.text
    ui.type(" ")
    ui.press("Play")
    assert "Who is playing with you?" in ui.text and len(ui.text) > len(before)


def test_the_footer_pauses_restarts_mutes_leaves_and_quits_by_mouse(start):
    ui = start(command="play", options=MatchOptions("fruit"), bot_level=Level.EASY)
    ui.until_playing()
    ui.press("Pause")
    ui.screens.focus_lost()
    ui.keys("X")
    ui.frame(12)
    assert ui.match.latest.phase is Phase.PAUSED
    ui.press("Resume")
    ui.until_playing()
    first = ui.match
    ui.press("Restart")
    ui.until(lambda: ui.match is not first)
    ui.keys("M")
    ui.press("Muted")
    assert ui.button("Sound") and not ui.app.preferences.values.muted
    ui.until_playing()
    ui.press("Back", "Leave", "Quit")
    assert ui.app.is_quitting


def test_the_pause_button_lets_go_when_a_limited_pause_runs_out(start):
    ui = start(command="join", options=MatchOptions("fruit"))
    ui.world.add("Bo", Join(MatchOptions("fruit")))
    ui.until_playing()
    ui.press("Pause")
    ui.sees("You paused")
    ui.until_playing()
    assert ui.button("Pause") and "2 left" in ui.text


@pytest.mark.parametrize("mode", VIEWS)
def test_a_lesson_plays_itself_in_short_words_and_is_not_shown_again_after_esc(start, mode):
    ui, steps = start(), steps_of(mode, gentle=False)
    ui.press("Just me", mode.capitalize(), "More", "How to play")
    shown = set()
    for _ in range(2 * len(steps)):
        ui.screens.update(STEP_SECONDS / 2)
        ui.screens.draw()
        shown |= {*ui.canvas.pictures} & {*faces()}
    assert len(shown) == (0 if mode == "fruit" else 2)
    assert max(len(word.strip(".,?!")) for step in steps for word in step.caption.split()) <= 6
    ui.keys("ESCAPE")
    ui.press("Play a bot", "Easy")
    ui.until_playing()


def test_medleys_lesson_starts_with_a_first_card_and_names_both_penalties():
    steps = steps_of("medley", gentle=False)
    assert steps[0].up == (0,) and sum(step.points < 0 for step in steps) == 2


def test_the_lesson_of_gentle_play_leaves_out_the_penalties(start):
    ui = start()
    ui.press("Just me", "Fruit", "More", "How to play")
    assert "When fruit bump" in ui.text
    ui.app.selection.select("gentle", True)
    ui.press("Got it", "More", "How to play")
    assert "Catch a fruit" in ui.text and "When fruit bump" not in ui.text


def test_a_toast_goes_when_its_match_is_left(start):
    ui = start(command="play", options=SHORT_FRUIT)
    ui.until_playing()
    ui.app.toasts.warn("A banner.")
    ui.keys("ESCAPE")
    assert "A banner." not in ui.text


def test_doing_nothing_is_not_celebrated(start):
    ui = start(command="play", options=SHORT_FRUIT)
    ui.sees("Have another go!")
    assert "New best" not in ui.text and ui.sounds[-1] == "end"


def test_each_profile_has_its_own_best_scores_and_the_first_keeps_the_released_files(start, home):
    ui = start(command="play", options=SHORT_FRUIT)
    hit_fruit(ui, 8)
    ui.sees("3 of 3 stars")
    best = (home / "best" / "fruit-5.txt").read_text()
    ui.press("More", "Menu", "Ann", "That's me", "Ann", "New player", "That's me")
    ui.app.connection.play(SHORT_FRUIT)
    hit_fruit(ui, 1)
    ui.sees("New best score!")
    assert (home / "best" / "fruit-5.txt").read_text() == best


def test_a_result_shows_the_winner_and_the_board_and_is_as_it_was_left_after_a_replay(start):
    ui = start(command="play", options=MatchOptions("medley", seconds=15), bot_level=Level.HARD)
    ui.sees("Hard bot wins")
    assert ", Ann!" in ui.text and "Bounces" not in ui.text and picture("symbols/crown") in ui.canvas.pictures
    assert max(rect.right for rect in ui.screen.view.boards[0].rects) < SHEET.x
    latest, settings = ui.match.latest, ui.match.started.settings
    assert first_seats_share(settings, [seat.scorecard for seat in latest.seats], latest.decided) < 0.5
    ui.press("More", "Details")
    sounds = list(ui.sounds)
    ui.press("More", "Replay", "Close")
    assert "Bounces" in ui.text and "ping" not in ui.text and ui.sounds == sounds
    ui.press("More", "Board", "More", "Even it up")
    ui.sees("You get help")


@pytest.mark.own_text("Player")
def test_a_list_is_on_the_same_page_after_a_replay(start):
    for number in range(9):
        archive_replay(replace(recorded().replay, match_id=f"{number:x}"), recorded().file)
    ui = start()
    ui.press("More", "Replays")
    ui.press(next(control.label for control in ui.controls if control.label.startswith("More")))
    page = ui.text
    ui.press("Watch", "Close")
    assert ui.text == page


def test_a_room_code_alone_is_tried_on_each_listed_game(start, monkeypatch):
    ui, wrong, right = start(), World(seed=1), World()
    host = right.add("Bo", Join(MatchOptions("fruit"), visibility=Visibility.PRIVATE))
    right.run(1)
    worlds = {"192.168.1.7": wrong, "192.168.1.8": right}
    monkeypatch.setattr(
        connection,
        "Client",
        lambda identity, locate, ask: SimulatedClient(worlds[locate().host], identity, ask),
    )
    ui.app.connection.join_invite(host.session.state.room.code.lower(), list(map(read_address, worlds)))
    ui.until(lambda: wrong.run(0.1) or right.run(0.1) or ui.button("Ready"))


@pytest.mark.parametrize("cards", BOARD_SIZES)
def test_a_filling_board_reaches_across_or_down_its_space_and_is_never_smaller_than_a_full_grid(cards):
    rects = lay_out(cards, SHARED_BOARD, fills=True)
    right, bottom = max(rect.right for rect in rects), rects[-1].bottom
    assert 0 <= min(SHARED_BOARD.right - right, SHARED_BOARD.bottom - bottom) < 12
    assert rects[0].width >= lay_out(cards, SHARED_BOARD)[0].width


@pytest.mark.parametrize(
    ("mode", "bot_level", "columns"),
    [("memory", Level.EASY, 5), ("table", None, 5), ("table", Level.EASY, 7)],
)
def test_memory_and_a_match_over_a_network_keep_the_usual_grid(start, mode, bot_level, columns):
    ui = start(command="play" if bot_level else "join", options=MatchOptions(mode), bot_level=bot_level)
    ui.world.add("Bo", Join(MatchOptions(mode)))
    ui.until(lambda: ui.match)
    rects = ui.screen.view.boards[0].rects
    assert sum(rect.y == rects[0].y for rect in rects) == columns
