"""Turns in one window, pauses against a bot, and what gentle play and handicaps show."""

from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase


def test_two_people_play_turns_with_one_mouse_to_a_result_that_names_the_winner(start):
    ui = start(command="play", options=MatchOptions("turns", cards=8), partner="Bo", handicap=3)
    ui.until_playing()
    assert "Time" not in ui.text and "You" not in ui.text
    faces, whose = {}, set()

    def turn(card):
        whose.update(name for name in ("Ann", "Bo") if f"{name}'s turn" in ui.text)
        ui.screens.click(ui.screen.view.boards[0].rects[card].centre)
        ui.frame(0.6)
        faces.update((up.card, up.face) for up in ui.match.latest.boards[0].up)

    for card in range(8):
        turn(card)
    for card in sorted(faces, key=faces.get):
        turn(card)
    ui.sees("Rematch")
    assert (
        whose == {"Ann", "Bo"} and ui.match.finished.outcome.ended == "cleared" and "You win" not in ui.text
    )


def test_against_a_bot_a_held_pause_lasts_and_so_does_the_question_about_leaving(start):
    ui = start(command="play", options=MatchOptions("fruit"), bot_level=Level.EASY)
    ui.until_playing()
    ui.keys("P")
    ui.frame(12)
    assert ui.match.latest.phase is Phase.PAUSED
    ui.keys("ESCAPE")
    ui.frame(12)
    assert "Leave the match?" in ui.text and ui.match.latest.phase is Phase.PAUSED
    ui.press("Stay")
    ui.until_playing()


def test_gentle_play_and_a_handicap_are_shown_before_and_during_the_match(start):
    ui = start(command="play", options=MatchOptions("fruit", gentle=True), bot_level=Level.HARD, handicap=5)
    ui.sees(
        "This is gentle play. You get help (\N{MULTIPLICATION SIGN}2.5). Hard bot rests after each fruit."
    )
    ui.until_playing()
    assert "Gentle · Handicap \N{MULTIPLICATION SIGN}2.5" in ui.text
