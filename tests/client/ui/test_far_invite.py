"""The button that invites someone far away."""

import sys

import pytest

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.system.tunnels import TunnelPlan, TunnelState, TunnelStatus

INVITE = "Invite someone far away"
OLD, NEW = "https://old.trycloudflare.com", "https://new.trycloudflare.com"
pytestmark = pytest.mark.own_text("game.example.org", "{port}", OLD, NEW)


@pytest.fixture
def host(start, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name, **_: name)
    return lambda **options: start(command="host", options=MatchOptions("fruit", 2), **options)


def report(ui, state, url=""):
    ui.app.connection.hosted.tunnel = TunnelStatus(state, url)
    ui.frame()


def test_nothing_opens_until_the_host_has_read_who_carries_the_game(host):
    ui = host()
    ui.press(INVITE)
    ui.sees("through Cloudflare")
    ui.keys("ENTER")
    hosted = ui.app.connection.hosted
    assert hosted.tunnel_plan is None
    ui.press(INVITE, "Make the link")
    assert hosted.tunnel_plan == TunnelPlan()
    report(ui, TunnelState.OPEN, OLD)
    ui.press("Copy link")
    assert ui.clipboard[-1] == f"{OLD}/#{ui.screen.session.state.room.code}"
    ui.press("Close the far link")
    assert hosted.tunnel_plan is None and OLD not in ui.text


@pytest.mark.parametrize(("system", "words"), [("darwin", "brew"), ("win32", "winget"), ("linux", "pkg.")])
def test_a_missing_tool_comes_with_advice_for_this_system(monkeypatch, system, words):
    monkeypatch.setattr("shutil.which", lambda name, **_: None)
    with monkeypatch.context() as patch, pytest.raises(ValueError, match=words):
        patch.setattr(sys, "platform", system)
        TunnelPlan().words()


def test_the_settings_command_is_named_and_not_run_unasked(host):
    ui = host()
    ui.app.preferences.change(tunnel="1 {port}", public_url="https://game.example.org")
    ui.press(INVITE)
    assert "game.example.org" in ui.app.navigation.question.detail and "1 {port}" in ui.text
    assert ui.app.connection.hosted.tunnel_plan is None


def test_a_new_address_is_offered_and_the_tunnel_closes_when_all_have_left(host, capsys):
    ui = host(opens_tunnel=True)
    ui.sees("Opening a link")
    report(ui, TunnelState.OPEN, OLD)
    report(ui, TunnelState.DOWN)
    ui.sees("ends with no loser")
    report(ui, TunnelState.OPEN, NEW)
    ui.press("Copy the new link")
    assert ui.clipboard[-1].startswith(NEW) and capsys.readouterr().out.endswith(
        f"invite: {ui.clipboard[-1]}\n"
    )
    ui.app.connection.hosted.players = 0
    ui.app.go_back()
    ui.frame()
    assert ui.app.connection.hosted.tunnel_plan is None
