"""What a host is told while nobody comes."""

import sys

import pytest

from fruitflip_client.network.advice import likely_causes
from fruitflip_client.ui.screen.arrivals import PATIENCE_SECONDS
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.address import Address
from fruitflip_shared.system.child_process import Reach

FRUIT = MatchOptions("fruit", 2, 5)
HOME, LOOPBACK = (Reach.HOME, Address("192.168.1.20", 8766)), (Reach.LOOPBACK, Address())


@pytest.mark.own_text("Python")  # Windows lists the game under this name.
def test_a_host_whom_nobody_reaches_is_led_through_the_causes_until_somebody_does(start):
    ui = start(command="host", options=FRUIT)
    ui.sees("Nobody has reached this computer yet.")
    assert not ui.button("What can I do?")
    ui.frame(PATIENCE_SECONDS + 1)
    assert "the firewall, guest Wi-Fi, a VPN, or the wrong address" in ui.text
    ui.press("What can I do?")
    assert "Possible cause 1: the firewall" in ui.text
    ui.press("Next cause", "Next cause", "Next cause")
    assert "must open http://192.168.1.20:8765/ exactly" in ui.text
    ui.press("Done")
    ui.app.connection.hosted.was_reached = True
    ui.sees("Someone has reached this computer.")
    assert "firewall" not in ui.text


def test_on_someone_elses_server_our_own_firewall_is_not_blamed(start):
    ui = start(command="join", options=FRUIT)
    ui.frame(PATIENCE_SECONDS + 1)
    ui.frame(PATIENCE_SECONDS + 1)
    assert "Waiting for a player" in ui.text and "this computer" not in ui.text


@pytest.mark.parametrize(
    ("system", "words"),
    [("win32", "Windows Security"), ("darwin", "Local Network"), ("linux", "ufw allow 8766/tcp")],
)
def test_the_firewall_is_explained_for_this_system(monkeypatch, system, words):
    monkeypatch.setattr(sys, "platform", system)
    assert words in likely_causes([HOME, LOOPBACK])[0].remedy


def test_what_is_known_of_this_computer_is_said():
    assert [cause.name for cause in likely_causes([LOOPBACK])] == ["no network"]
    assert "seems to be on a VPN" in likely_causes([HOME, (Reach.VPN, Address("100.70.1.2"))])[2].remedy
    assert "seems to be" not in likely_causes([HOME])[2].remedy
