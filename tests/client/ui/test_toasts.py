"""Toasts: they hide no control, and take no click that is meant for one."""

import pytest

from tests.client.ui.test_hosting import hosting
from tests.client.ui.test_party import guest_at_party, sit_out, start_round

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


@pytest.mark.parametrize("path", [(), ("More", "Settings"), ("Just me",), ("Just me", "Deck")])
def test_a_toast_hides_no_control_of_a_menu(start, path):
    ui = start()
    ui.press(*path)
    assert hidden_by_toast(ui) == []


def test_a_toast_hides_no_control_of_a_party_and_costs_no_click(start):
    ui, host = guest_at_party(start, "Bo", "Cy", rounds=2)
    assert hidden_by_toast(ui) == []
    sit_out(ui)
    start_round(ui, host)
    assert hidden_by_toast(ui) == []


def test_a_toast_hides_no_control_of_the_hosts_window(start):
    assert hidden_by_toast(hosting(start)) == []
