"""Turns in one window, pauses against a bot, and what gentle play and handicaps show."""

import pytest

from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase
from tests.client.ui.test_decks import settle
from tests.pseudo_language import plain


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
    ui.press("More", "Change the game", "12", "Bo", "Done")
    ui.until(lambda: ui.match.started.settings.cards == 12)
    assert ui.match.started.settings.handicaps == (2, 3)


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


@pytest.mark.parametrize("helped", ["Ann", "Player 2"])
def test_two_of_us_choose_a_deck_a_series_and_a_handicap_for_either(start, helped):
    ui = start()
    ui.press("Two of us", "Deck: The usual faces", "Example: Times tables")
    settle(ui)
    ui.press("Done", "Options · 20 cards", "Best of 3", "\N{MULTIPLICATION SIGN}1.5", helped, "Done")
    ui.press("Play", "Got it")
    ui.until_playing()
    started = ui.match.started
    handicaps = dict(
        zip((player.name for player in started.players), started.settings.handicaps, strict=True)
    )
    assert sorted(handicaps.values()) == [2, 3] and plain(max(handicaps, key=handicaps.get)) == helped
    assert ui.app.connection.session.state.room.best_of == 3 and ui.app.decks.faces_for(started).has_words
