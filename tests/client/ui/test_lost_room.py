"""A window that waits in a room which the server loses keeps the invite, or says that it is gone."""

import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from fruitflip_server.store.database import Database
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join, Visibility

FRUIT = MatchOptions("fruit", 2, 30)


def restart_with_nothing(world):
    """Restart the server with an empty database, and then let it store nothing."""
    world.crash()
    with tempfile.TemporaryDirectory() as folder, closing(Database(str(Path(folder, "empty.db")))) as empty:
        world.database = empty
        world.restart()
    world.database = None


def waiting(start, request):
    ui = start(command="join")
    ui.until(lambda: ui.app.connection.session.state.lobby)
    ui.screen.ask(request)
    ui.sees("Waiting for an opponent")
    return ui, ui.app.connection.session.state.room.code


@pytest.mark.parametrize("visibility", [Visibility.PRIVATE, Visibility.PUBLIC])
@pytest.mark.parametrize("plays_bot", [False, True])
def test_the_room_is_opened_again_with_its_code_and_its_visibility(start, visibility, plays_bot):
    ui, code = waiting(start, Join(FRUIT, visibility=visibility))
    if plays_bot:
        ui.press("Play a bot until someone comes")
        ui.until_playing()
    restart_with_nothing(ui.world)
    ui.until(lambda: ui.world.server.registry.rooms)
    ui.frame(1)
    assert {room.code: room.visibility for room in ui.world.server.registry.rooms.values()} == {
        code: visibility
    }
    assert f"in room {code}" in ui.text
    assert not ui.app.toasts.text


def test_a_quick_match_is_asked_for_again_and_the_old_invite_is_said_to_be_gone(start):
    ui, code = waiting(start, Join(FRUIT))
    restart_with_nothing(ui.world)
    ui.sees(f"The server has lost room {code}")
    assert [room.visibility for room in ui.world.server.registry.rooms.values()] == [Visibility.QUICK]
