"""Real windows and commands on a computer that is not in English."""

import os
import subprocess
import sys

import pytest
import regex

from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.text.catalogue import language
from tests.end_to_end.processes import fruitflip, serving

# Compares the widths of sentences in a real window with those that the tests of screens work out.
COMPARE_WIDTHS = """
from fruitflip_client.window.startup import open_window
window = open_window()
from fruitflip_client.ui.widgets import theme
from fruitflip_client.window.fonts import width_of
from fruitflip_shared.text.catalogue import language
from tests.client.ui.measuring import SMALLEST_SCALE, measured
texts = [forms[0] for code in ("de", "fr", "uk") for forms in list(language(code).forms.values())[::10]]
styles = (theme.TextStyle(theme.SMALLEST_SIZE), theme.SMALL, theme.SMALL_BOLD, theme.LABEL, theme.TITLE)
cases = [(text, style, scale) for text in texts for style in styles for scale in (SMALLEST_SCALE, 1)]
print(max(width_of(*case) - measured(*case) for case in cases))
"""


@pytest.mark.long
def test_a_german_and_a_ukrainian_window_play_in_one_room_and_print_english(desktop):
    german, ukrainian = language("de").tr, language("uk").tr
    with serving("--database", "none") as server:
        invite = f"{read_address(server.url).link}ROOM"
        match = ("--mode", "memory", "--cards", 8, "--seconds", 120)
        first = desktop.open("join", invite, "--name", "Ann", *match, environment={"LANGUAGE": "de_DE"})
        first.sees(german("waiting.room", code="ROOM"))
        second = desktop.open()
        second.press("English", "Українська", ukrainian("profile.confirm"), ukrainian("company.friend"))
        second.press(ukrainian("button.join"))
        second.sees(ukrainian("join.note"))
        second.type(invite)
        second.key("Return")
        for window, words in ((first, german), (second, ukrainian)):
            window.press(words("action.ready"))
        for window in (first, second):
            window.reaches("PLAYING")
            window.clear_board()
        first.sees(german("action.rematch"))
        second.sees(ukrainian("action.rematch"))
        for window in (first, second):
            window.key("q")
        printed = first.finish()
        assert printed == second.finish() and printed.startswith("Memory, 8 cards, 120 s: Ann wins")


@pytest.mark.long
def test_the_tests_of_screens_measure_text_as_the_window_does(desktop):
    command = (sys.executable, "-c", COMPARE_WIDTHS)
    assert float(subprocess.check_output(command, env=desktop.environment, timeout=60)) < 1


WITH_NO_DISPLAY = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")


@pytest.mark.long
@pytest.mark.parametrize(
    "command",
    [
        ("doctor", "--port", 0),
        ("best",),
        ("deck", "missing.csv"),
        ("bot", "--mode", "fruit", "--seconds", 5),
        ("replay", "missing.fruitflip"),
        ("play", "memory", "--deck", "missing.csv"),
        pytest.param(("play", "memory"), marks=WITH_NO_DISPLAY),
    ],
    ids=lambda command: command[0],
)
def test_a_command_prints_english_in_any_language(home, command):
    home.mkdir()
    (home / "settings.toml").write_text('language = "uk"\n')
    environment = os.environ | {"LANGUAGE": "uk", "DISPLAY": ""}
    done = fruitflip("--language", "uk", *command, env=environment)
    printed = done.stdout + done.stderr
    assert printed and not regex.search(r"\p{Cyrillic}", printed) and "Traceback" not in printed
