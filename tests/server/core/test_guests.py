"""Web pages, which log in with a secret."""

from random import Random

import pytest

from fruitflip_assets import faces
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Browse, Join
from fruitflip_shared.protocol.server_messages import Started
from tests.server.duels import arrive, duel, heard, until_playing
from tests.simulator.world import World


def test_a_guest_plays_a_window_and_comes_back_to_the_same_seat():
    world = World()
    arrive(world, Join(MatchOptions("table")))
    [guest] = arrive(world, Join(MatchOptions("table")), is_guest=True)
    world.until(lambda: world.match.played)
    guest.cut(2)
    until_playing(world)
    assert guest.session.state.match.started.seat == 1 and len(world.runners) == 1


def test_a_guest_is_told_the_pictures_that_a_released_window_picks():
    world = World()
    [guest] = arrive(world, Join(MatchOptions("memory", 1, None, 24)), is_guest=True)
    [started] = heard(guest, Started)
    assert [faces()[index] for index in started.faces] == Random(started.match_id).sample(list(faces()), 12)


def test_neither_a_windows_secret_nor_its_key_makes_a_guest_that_player():
    world, ann, _ = duel()
    for secret in (ann.identity.secret, ann.identity.hello(b"", "").key):
        [guest] = arrive(world, Browse(), secret=secret, is_guest=True)
        assert guest.session.state.lobby and ann.session.state.online


@pytest.mark.parametrize(
    ("typed", "is_let_in"), [("café", True), ("cafe\u0301", True), ("cafe", False), ("", False)]
)
def test_a_guest_needs_the_password(typed, is_let_in, caplog):
    caplog.set_level("INFO")
    [guest] = arrive(World(password="café"), Browse(), password=typed, is_guest=True)
    assert guest.session.state.online if is_let_in else guest.session.error.code == ErrorCode.WRONG_PASSWORD
    assert "caf" not in caplog.text and guest.identity.secret.hex() not in caplog.text


def test_a_server_with_no_web_client_takes_no_guest():
    [guest] = arrive(World(allows_guests=False), Browse(), is_guest=True)
    assert guest.session.error and not guest.session.state.online and not guest.session.allows_browsers
