"""Toasts: they hide no control, and take no click that is meant for one."""

import pytest

from fruitflip_client.ui.decks.screen import DecksScreen
from tests.client.ui.test_party import class_of, play_round

TWO_LINES = ("A long message. " * 10).strip()

pytestmark = pytest.mark.own_text(TWO_LINES)


def hidden_by_toast(ui):
    ui.app.toasts.tell(TWO_LINES)
    ui.frame()
    *controls, toast, _ok = ui.controls
    assert toast.label == TWO_LINES
    return [control.label for control in controls if overlap(control.rect, toast.rect)]


def overlap(first, second):
    return (
        first.x < second.right
        and second.x < first.right
        and first.y < second.bottom
        and second.y < first.bottom
    )


@pytest.mark.parametrize("path", [(), ("Settings",), ("Just me",), ("Just me", "Deck", "Type a list")])
def test_a_toast_hides_no_control_of_a_menu(start, path):
    ui = start()
    ui.press(*path)
    assert hidden_by_toast(ui) == []


def test_a_toast_hides_no_control_of_a_party_and_costs_no_click(start):
    ui, _ = class_of(start, "Bo", "Cy")
    assert hidden_by_toast(ui) == []
    play_round(ui)
    assert hidden_by_toast(ui) == []
    ui.press("Deck")
    assert isinstance(ui.screen, DecksScreen) and hidden_by_toast(ui) == []
