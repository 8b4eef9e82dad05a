"""Keyboards, settings, sizes and decks, in a real window."""

import shutil
import signal
import subprocess
from contextlib import closing

import pytest
from Xlib import Xatom, display

from tests.client.files.test_replays import recorded
from tests.decks.test_pictures import classic
from tests.end_to_end.dragging import drop


@pytest.mark.long
def test_the_menu_and_a_board_work_by_keyboard_alone_and_a_lesson_is_shown_once(desktop):
    window = desktop.open("--name", "Ann")
    window.key("Return", "Return")
    window.sees("How to play Memory")
    window.key("Return")
    window.reaches("PLAYING")
    window.key("Right", "Right", "Down", "space")
    window.wait(lambda: window.state["turns"][6] == 1, "the second card of the second row to turn")
    window.key("Escape")
    window.sees("Who is playing?")
    window.key("Tab", "Up", "Left", "Left", "Return", "Tab", "Right", "Return", "Return")
    window.sees("Easy bot")
    window.reaches("PLAYING")
    window.wait(lambda: window.state["sounds"][:3] == ["flip", "count", "go"], "the sounds so far")


@pytest.mark.parametrize("layout", ["us", "ru"])
@pytest.mark.long
def test_the_letter_keys_work_with_caps_lock_and_on_another_layout(desktop, needs, layout):
    needs(shutil.which("setxkbmap"), "the system package x11-xkb-utils")
    window = desktop.open("play", "fruit", "--seconds", 0)
    window.reaches("PLAYING")
    window.key("Caps_Lock")
    subprocess.run(["setxkbmap", layout], env=desktop.environment, check=True)
    place = {"P": 33, "Q": 24, "R": 27, "S": 39}  # X11's key codes, which no layout changes.
    window.keys("keydown", place["P"])
    window.sees("PAUSE")
    window.keys("keyup", place["P"])
    for letter in "RS":
        match = window.state["match"]
        window.key(place[letter])
        window.wait(lambda match=match: window.state["match"] != match, "a restart")
    window.key(place["Q"])
    window.finish()


def test_a_text_field_takes_accents_selection_and_paste_and_its_letters_are_no_commands(desktop):
    window = desktop.open()
    window.type("qprsm")
    window.key("shift+Left", "shift+Left", "ctrl+x", "Home", "ctrl+v", "End", "BackSpace")
    window.sees("smqp ")
    subprocess.run(["setxkbmap", "us", "intl"], env=desktop.environment, check=True)
    window.key("ctrl+a", "dead_acute", "e", "Return")
    window.wait(lambda: "é" in window.state["buttons"], "the name in the menu")


@pytest.mark.long
def test_settings_persist_and_mute_silences(desktop, home):
    window = desktop.open("--name", "Ann")
    window.press("More", "Settings")
    window.press("Reduced")
    window.key("m", "q")
    window.finish()
    assert {"reduced_motion = true", "muted = true"} < set((home / "settings.toml").read_text().splitlines())
    again = desktop.open("play", "memory")
    again.reaches("PLAYING")
    again.turn(0)
    assert again.state["sounds"] == []


@pytest.mark.long
def test_a_click_finds_its_card_in_a_window_of_800_by_600(desktop):
    window = desktop.open("play", "memory", "--cards", 36)
    window.reaches("PLAYING")
    desktop.xdotool("windowsize", "--sync", window.id, 800, 600)
    window.wait(lambda: window.state["size"] == [800, 600], "the new size")
    x, y, width, height = window.state["cards"][35]
    scale = 800 / 1120
    window.click((x + width - 4) * scale, (y + height - 4) * scale + (600 - 700 * scale) / 2)
    window.wait(lambda: window.state["turns"][35] == 1, "the last card to turn")


@pytest.mark.long
def test_a_deck_in_the_settings_is_used_and_one_too_small_for_the_board_says_so(desktop, home, tmp_path):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(f"deck = '{classic(tmp_path)}'\nexplained = ['memory']")
    window = desktop.open("--name", "Ann")
    window.wait(lambda: "Loading" not in window.text, "the deck")
    window.press("Just me", "Options · 20 cards")
    window.wait(lambda: "Done" in window.state["buttons"], "the options")
    window.process.send_signal(signal.SIGSTOP)  # Both clicks then arrive within one frame.
    window.press("36", "Done")
    window.process.send_signal(signal.SIGCONT)
    window.press("Play")
    window.sees("The usual faces fill up")
    window.turn(0)


@pytest.mark.long
def test_a_dropped_zip_becomes_the_deck_and_a_dropped_replay_is_shown(desktop, home, tmp_path):
    window, replay = desktop.open("--name", "Ann"), tmp_path / "Zoë's match.fruitflip"
    drop(window, deck := classic(tmp_path))
    window.sees("Your 12 pictures are on the cards")
    assert str(deck) in (home / "settings.toml").read_text()
    replay.write_bytes(recorded().file)
    drop(window, replay, lists_types=True)
    window.wait(lambda: window.state["screen"] == "ReplayScreen", "the replay")


def test_a_dense_screen_gets_a_window_of_more_pixels_even_at_a_fractional_density(desktop):
    with closing(display.Display(desktop.display)) as screen:
        screen.screen().root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, b"Xft.dpi:\t144.5\n")
        screen.sync()
    assert desktop.open().state["size"] == [1680, 1050]
