"""A window that waits in a room which the server loses keeps its invite."""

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
    ui.sees("Waiting for a player")
    return ui, ui.app.connection.session.state.room.code


@pytest.mark.parametrize(
    ("asked", "again"), [(Visibility.PRIVATE, Visibility.PRIVATE), (Visibility.QUICK, Visibility.PUBLIC)]
)
def test_the_room_is_opened_again_with_its_code(start, asked, again):
    ui, code = waiting(start, Join(FRUIT, visibility=asked))
    restart_with_nothing(ui.world)
    ui.until(lambda: ui.world.server.registry.rooms)
    ui.frame(1)
    assert {room.code: room.visibility for room in ui.world.server.registry.rooms.values()} == {code: again}
    assert code in ui.text
    assert not ui.app.toasts.text
