"""What a party's host sees and decides in the window: watchers, listing, and results that are not saved."""

from contextlib import closing

import pytest

from fruitflip_server.store.database import Database
from fruitflip_shared.protocol.client_messages import Browse, Watch
from tests.client.ui.test_party import class_of, guest_at_party, party
from tests.simulator.world import World


def test_the_host_sees_the_watchers_and_removes_one(start):
    ui, _ = class_of(start, "Bo")
    stranger = ui.world.add("Stranger", Watch(party(ui).code))
    ui.sees("1 watching")
    ui.world.add("Helper", Watch(party(ui).code))
    ui.sees("2 watching")
    ui.press("2 watching")
    first = next(control for control in ui.controls if control.label == "Remove")
    ui.screens.click(first.rect.centre)
    ui.sees("Remove Stranger?")
    ui.press("Remove")
    ui.until(lambda: stranger.session.state.party is None and len(party(ui).watchers) == 1)
    ui.frame()
    assert "Helper" in ui.text and "Stranger" not in ui.text
    ui.keys("ESCAPE")
    assert ui.button("1 watching")


def test_a_party_is_in_the_lobby_only_while_its_host_lists_it(start):
    ui, _ = class_of(start, "Bo")
    outsider = ui.world.add("Outsider", Browse()).session.state
    ui.press("List party")
    ui.keys("ENTER")
    ui.frame(2)
    assert not outsider.lobby.rooms
    ui.press("List party", "List it")
    ui.until(lambda: [room.code for room in outsider.lobby.rooms] == [party(ui).code])
    ui.press("Unlist")
    ui.until(lambda: not outsider.lobby.rooms)


def test_a_guest_has_neither_control(start):
    ui, _ = guest_at_party(start)
    assert not ui.button("List party") and not ui.button("0 watching")


def test_the_host_sees_a_banner_for_as_long_as_the_store_fails(start, tmp_path):
    with closing(Database(str(tmp_path / "store.db"))) as database:
        ui, _ = class_of(lambda **launch: start(World(database=database), **launch), "Bo", "Cy")
        assert "Results are not being saved" not in ui.text
        ui.world.store_fails_until = ui.world.now + 100
        ui.press("Start round 1")
        ui.sees("Results are not being saved")
        ui.world.store_fails_until = 0
        ui.until(lambda: "Results are not being saved" not in ui.text)


@pytest.mark.parametrize("way", ["request_quit", "request_close"])
def test_the_window_asks_before_it_stops_a_server_that_is_not_saving(start, way):
    ui, _ = class_of(start)
    ui.press("Leave", "Leave")
    ui.app.connection.hosted.is_saving, ui.app.connection.hosted.players = False, 0
    getattr(ui.app, way)()
    ui.sees("Quit, and lose the latest results?")
    ui.keys("ENTER")
    assert not ui.app.is_quitting and "latest results" not in ui.text
    getattr(ui.app, way)()
    ui.frame()
    ui.press("Quit")
    assert ui.app.is_quitting
