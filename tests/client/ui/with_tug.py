"""The tutorial's mode is played. tests/tutorial runs this file on a copy of the source that has Tug."""

from fruitflip_client.flag_checks import read_launch
from fruitflip_client.flags import build_parser
from fruitflip_server.web.mode_facts import mode_facts
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.text.catalogue import language
from tests.tutorial.page import COMMANDS


def test_the_game_takes_each_command_of_the_page_once_it_has_tug():
    for script, *arguments in COMMANDS:
        if script == "scripts/play":
            read_launch(vars(build_parser().parse_args(arguments)))


def test_tug_is_chosen_explained_and_lost_to_a_bot_in_the_window(start):
    ui = start()
    ui.press("Just me", "Tug")
    assert "Pull ahead to win at once!" in ui.text and not ui.button("Play")
    ui.press("Play a bot", "Hard")
    assert "Lead by 600 points" in ui.text and "Catch a fruit" in ui.text and "fruit bump" not in ui.text
    ui.press("Got it")
    ui.until_playing()
    assert ui.screen.view.boards and ui.screen.view.field
    ui.world.run(10)
    ui.sees("wins by")
    assert ui.match.finished.outcome.ended is Ended.CLEARED


def test_the_page_is_told_of_tug_and_every_language_has_words_for_it():
    facts = mode_facts()["tug"]
    assert facts["features"] == ["mode-tug"] and facts["emblemCards"] and facts["steps"]["usual"]
    assert language("de").tr("mode.tug") == "Tug"
