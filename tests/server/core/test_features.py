"""Every client gets the same messages, but is offered only the matches that it says it can play."""

from contextlib import closing

import msgpack
import pytest

from fruitflip_server.store.database import Database
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.names import Player
from fruitflip_shared.protocol import auth, features
from fruitflip_shared.protocol.client_messages import AskHistory, AskReplay, Browse, Join, Watch
from fruitflip_shared.protocol.server_messages import Closing, Greeting, Refused, Welcome
from tests.server.duels import arrive, heard, until_results
from tests.simulator.world import World

NEW = MatchOptions("table", 2, 5)


@pytest.fixture
def arrive_old(monkeypatch):
    """Give a way to add a client that declares no features, and make Table a mode that needs one."""

    def arrive_old(world, request, **options):
        with monkeypatch.context() as patch:
            patch.setattr(auth, "supported", tuple)
            return arrive(world, request, name="Old", **options)[0]

    monkeypatch.setattr(features, "FIRST_MODES", ("memory", "fruit", "medley"))
    features.needed_for.cache_clear()
    yield arrive_old
    features.needed_for.cache_clear()


def test_a_good_hello_is_acknowledged_with_the_name_that_others_see():
    _, second = arrive(World(), Browse(), Browse(), name="Sam")
    assert heard(second, Welcome) == [Welcome(Player("Sam (2)", False))]
    assert {"welcome", "codes"} <= set(heard(second, Greeting)[0].features)


def test_a_refusal_and_a_close_carry_a_code_and_its_arguments():
    world = World(password="apples")
    [lost], [guesser] = arrive(world, Join(code="nope"), password="apples"), arrive(world, Browse())
    assert heard(lost, Refused) == [
        Refused("There is no room NOPE here. Check the code with your host.", "no-such-room", ("NOPE",))
    ]
    assert (
        [closing.code for closing in heard(guesser, Closing)]
        == [guesser.session.error.code]
        == ["wrong-password"]
    )


def test_a_client_with_no_features_is_sent_the_same_messages_as_any_other(arrive_old):
    world = World()
    old = arrive_old(world, Join(code="NOPE"))
    world.admin("kick", "Old")
    assert [msgpack.unpackb(data)[0] for data in old.heard] == [1, 19, 2, 20] and heard(old, Refused)[
        0
    ].code == "no-such-room"


def test_a_newer_room_is_not_listed_to_an_older_client(arrive_old):
    world = World()
    arrive(world, Join(NEW), Join(NEW), Join(NEW), Join(MatchOptions("memory")))
    old, waiter, [new] = (
        arrive_old(world, Watch()),
        arrive_old(world, Join(MatchOptions("fruit"))),
        arrive(world, Browse()),
    )
    assert (len(new.session.state.lobby.rooms), len(new.session.state.lobby.live)) == (3, 1)
    assert [room.settings.mode for room in old.session.state.lobby.rooms] == ["memory", "fruit"]
    assert (
        old.session.state.lobby.live == () and waiter.session.state.vacancies == old.session.state.lobby.rooms
    )


@pytest.mark.parametrize(
    "asked", [Join(NEW), Join(code="ROOM"), Watch("ROOM"), Join(code="PARTY"), Watch("PARTY")]
)
def test_an_older_client_that_asks_for_a_newer_room_is_told_to_update(arrive_old, asked):
    world = World()
    arrive(world, Join(NEW, "ROOM"), Join(NEW, "PARTY", rounds=1))
    assert arrive_old(world, asked).session.refusal.code == ErrorCode.UPDATE_NEEDED


def test_a_key_that_comes_back_with_an_older_client_gets_neither_its_newer_match_nor_its_records(
    arrive_old, tmp_path
):
    with closing(Database(str(tmp_path / "store.db"))) as database:
        world = World(database=database)
        ann, bo = arrive(world, Join(NEW), Join(NEW))
        world.until(lambda: world.match.played)
        old = arrive_old(world, Join(NEW), secret=ann.identity.secret)
        assert "Update" in old.session.take_refusal().sentence and old.session.state.match is None
        old.do("leave")
        until_results(world, bo)
        world.run(1)
        old.do("say", AskHistory())
        bo.do("say", AskHistory())
        world.run(0.2)
        assert (len(old.session.take_page().rows), len(bo.session.take_page().rows)) == (0, 1)
        old.do("say", AskReplay(world.runner.match_id))
        world.run(0.2)
        assert "Update" in old.session.refusal.sentence


def test_a_name_that_only_an_older_python_accepts_reaches_nobody(monkeypatch):
    monkeypatch.setattr("fruitflip_shared.protocol.client_messages.check_name", str)  # As on Python 3.11.
    world = World()
    [ann] = arrive(world, Browse(), name="Ann")
    arrive(world, Browse(), name="Eve\U00013439")
    assert not any("\U00013439".encode() in data for data in ann.heard) and ann.session.state.online


def test_a_client_that_meets_an_older_server_says_that_the_host_must_update(monkeypatch):
    monkeypatch.setattr("fruitflip_server.core.server.offered", lambda allows_guests: ("welcome", "codes"))
    world = World()
    [ann] = arrive(world, Browse())
    assert ann.session.error.code == ErrorCode.SERVER_UPDATE_NEEDED and not world.server.clients.by_key
