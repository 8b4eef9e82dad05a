"""The screens of reviews, ghosts and the ladder."""

import pytest
from msgspec.structs import replace

from fruitflip_client.ui.records.replay import BAR, MARKS_DOWN
from fruitflip_client.ui.records.review import PLOT
from fruitflip_client.ui.widgets import theme
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.prediction import FieldAim
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.replay import write_replay
from tests.client.training.logs import APPLE, clearing, fruit, written
from tests.client.training.test_review import SEESAW
from tests.simulator.world import World


def reviewing(start, replay):
    ui = start()
    ui.app.navigation.show_replay(replay)
    ui.press("Review")
    return ui


def hit_fruit(ui, times):
    ui.until_playing()
    for _ in range(times):
        prediction = ui.match.prediction(ui.world.now)
        orange = prediction.fruits()[0]
        ui.app.connection.session.click(FieldAim(orange.x, orange.y), prediction, ui.world.now)
        ui.app.connection.flush()
        ui.frame(0.3)


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_has_a_review_with_a_line_for_each_seat_and_moments_that_play(start, mode):
    rival = clearing(1, 1.1) if MODES[mode].has_turns else SEESAW
    ui = reviewing(start, written(mode, clearing(0, 1.05) | rival))
    ui.sees("Click a moment")
    assert {colour for *_, colour in ui.canvas.lines} == set(theme.SEAT_COLOURS)
    ui.press("Ann", "Fastest hit: Ann" if mode == "fruit" else "Missed pair: Ann")
    assert ui.button("Pause") and ("Fastest hit" if mode == "fruit" else "Missed pair") in ui.text


def test_a_moment_plays_from_just_before_it_whether_clicked_in_the_list_or_on_the_bar(start):
    ui = reviewing(start, written("fruit", SEESAW))
    player = ui.app.navigation.viewing.player
    ui.press("The deciding lead: Ann")
    assert player.prediction().played == pytest.approx(180, abs=4)
    ui.screens.click((BAR.x + BAR.width * 0.6, BAR.y + MARKS_DOWN))
    assert player.prediction().played == 240
    ui.frame()
    ui.press("Close")
    ui.screens.click(PLOT.centre)
    assert player.prediction().played == 180
    ui.frame()
    ui.press("Close", "Close")
    assert ui.button("Just me")


def test_an_altered_replay_says_why_it_has_no_review(start):
    replay = written("fruit", SEESAW)
    reviewing(start, replace(replay, outcome=replace(replay.outcome, winner=1))).sees("does not follow")


def test_a_solo_run_becomes_the_ghost_and_a_better_one_takes_its_place(start):
    ui = start(command="play", options=MatchOptions("fruit", 1, 5))
    ui.app.selection.select("seconds", 5)
    ui.press("More", "Review", "Close", "More", "Menu", "Just me", "Fruit", "More", "Race a ghost", "Race it")
    hit_fruit(ui, 8)
    assert "Ghost: Ann" in ui.text
    ui.sees("You beat the ghost's")
    score = ui.match.finished.outcome.scorecards[0].score
    ui.press("More", "Review", "Close")
    ui.sees("You beat the ghost's")
    ui.press("Play again")
    ui.sees(f"ghost's {score} wins by")
    ui.press("More", "Menu", "Just me", "Play")
    ui.until_playing()
    assert "Ghost" not in ui.text


def test_a_file_dropped_on_the_list_of_ghosts_is_raced_if_it_is_of_that_mode(start, tmp_path):
    ui, path = start(), tmp_path / "a.fruitflip"
    ui.press("Just me", "More", "Race a ghost")
    assert "no best run" in ui.text
    path.write_bytes(write_replay(written("fruit", {1: fruit(0, APPLE)})))
    ui.app.open_dropped(path)
    ui.sees("not Memory")
    path.write_bytes(write_replay(written("memory", clearing(1, 1))))
    ui.app.open_dropped(path)
    ui.press("Got it")
    ui.sees("Ghost: Bo")
    ui.sees("Cleared")


def test_beating_a_bot_leads_to_the_next_in_that_mode_only(start):
    ui = start(command="play", options=MatchOptions("fruit", 2, 5), bot_level=Level.EASY)
    hit_fruit(ui, 8)
    ui.sees("Next to beat: Medium")
    ui.press("Next bot")
    ui.until(lambda: ui.match and ui.match.is_live and "Medium bot" in ui.canvas.words)
    ui.until_playing()
    ui.keys("ESCAPE")
    ui.press("Leave", "Just me")
    assert ui.app.bot_level is Level.EASY
    ui.press("Fruit")
    assert ui.app.bot_level is Level.MEDIUM
    ui.press("More", "Ladder")
    assert ui.text.count("Easy: beaten") == 1
    ui.press("Fruit: Medium")
    ui.sees("Medium bot")


def test_the_ladder_knows_a_bot_by_its_level_whatever_it_is_called(start):
    ui = start(command="play", options=MatchOptions("fruit", 2, 5), bot_level=Level.EASY, name="Easy bot")
    hit_fruit(ui, 8)
    ui.sees("Next to beat: Medium")
    assert ui.match.started.players[1].name == "Easy bot (2)"
    ui.shown[type(ui.screen)].remove("Easy bot")  # A person's name is never translated.


def test_a_program_with_a_bots_name_is_not_on_the_ladder(start):
    world, options = World(), MatchOptions("fruit", 2, 5)
    program = world.add("Perfect bot", Join(options))
    program.session._identity = program.identity._replace(is_bot=True)
    ui = start(world, command="join", address=read_address("192.168.1.20"), options=options)
    hit_fruit(ui, 2)
    ui.sees("You win")
    assert ui.match.started.players[0] == Player("Perfect bot", is_bot=True)
    assert ui.app.training.best_beaten("fruit") is None
