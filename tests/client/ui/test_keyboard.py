"""Every screen and every menu can be worked by the keyboard, and shows few buttons at first."""

import pytest

from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import MatchOptions

FRUIT = MatchOptions("fruit", 2, 5)


def stops(ui):
    """Give the controls that are not the footer's, each of which has its own key."""
    return [control for control in ui.controls if control.takes_focus]


def press_by_keyboard(ui, label):
    ui.until(lambda: ui.button(label))
    for _ in range(len(ui.controls) + 1):
        ui.keys("TAB")
        if ui.screens.controls.focus.centre == ui.button(label):
            return ui.keys("ENTER")
    raise AssertionError(f"Tab does not reach {label!r}")


@pytest.mark.parametrize(
    ("flags", "path", "most", "hidden"),
    [
        ({}, [], 9, "Replays"),
        ({}, ["Just me"], 10, "Ladder"),
        ({"command": "join"}, [], 4, "Enter a room code"),
        ({"command": "host", "options": FRUIT}, [], 5, "Lobby"),
        ({"command": "play", "options": FRUIT, "bot_level": Level.EASY}, [], 2, "Review"),
    ],
    ids=["first screen", "games", "lobby", "room", "result"],
)
def test_a_screen_shows_few_buttons_and_the_keyboard_reaches_the_rest_behind_more(
    start, flags, path, most, hidden
):
    ui = start(**flags)
    ui.press(*path)
    ui.until(lambda: ui.button("More"))
    screen = ui.screen
    assert len(stops(ui)) <= most and not ui.button(hidden)
    press_by_keyboard(ui, "More")
    ui.keys("ESCAPE")
    assert ui.screen is screen and not ui.button(hidden)
    press_by_keyboard(ui, "More")
    press_by_keyboard(ui, hidden)
    ui.until(lambda: ui.screen is not screen)
