"""The server never says that it is well when it is not, and nobody waits for ever on its store."""

import logging
from functools import partial

import pytest

from fruitflip_server.core.admin.health import Trouble
from fruitflip_server.core.clients.capacity import SURE_ROOMS
from fruitflip_server.core.persistence.jobs import LookUp, SaveResult
from fruitflip_server.store import worker
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import AskHistory, AskReplay, Browse, Join
from fruitflip_shared.protocol.listings import History
from fruitflip_shared.protocol.server_messages import SaveStatus
from tests.server.duels import arrive, duel, heard, until_results
from tests.simulator.world import World


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'store.db'}"


def test_a_store_that_hangs_counts_as_failing_within_seconds_and_play_goes_on(database, caplog):
    caplog.set_level(logging.INFO)
    world, ann, _ = duel(seconds=8, database=database)
    world.store_hangs_until = world.now + 30
    assert world.until(world.server.health.troubles) < 4
    until_results(world)
    world.run(5)
    assert world.server.health.troubles() == [Trouble.STORE_FAILING]
    assert (
        ann.session.state.match.saved.save_status is SaveStatus.DELAYED
        and world.server.summary().store_wait_ticks > 600
    )
    world.until(lambda: not world.server.health.troubles())
    world.run(2)
    assert ann.session.state.match.saved.save_status is SaveStatus.SAVED
    said = [record.message for record in caplog.records if "ready" in record.message]
    assert said == ["not ready: the store is failing", "ready again"]


def test_those_who_wait_for_a_store_that_hangs_are_told_once_and_nothing_piles_up(database):
    world = World(database=database)
    [ann] = arrive(world, Browse(), name="Ann")
    world.store_hangs_until = 30
    ann.do("say", AskHistory())
    assert world.until(lambda: ann.session.refusal) < 4
    assert ann.session.refusal.code == ErrorCode.RECORD_NOT_READ
    assert "did not answer" in world.admin("ban", "Absent").lines[0]
    assert "may not last" in world.admin("ban", "Ann").lines[1] and world.now < 6
    world.run(35)
    assert not heard(ann, History) and len(world.admin_replies) == 1 and not world.server.auth.pending
    assert world.server.summary().store_failures == 3 and not world.server.health.troubles()


@pytest.mark.logs_error("the store failed")
def test_a_result_that_is_not_saved_shows_although_checkpoints_work(database, monkeypatch):
    world, _, _ = duel(seconds=5, database=database)
    monkeypatch.setitem(worker.HANDLERS, SaveResult, lambda *_: 1 / 0)
    until_results(world)
    for _ in range(20):
        world.run(0.7)
        assert world.server.health.troubles() == [Trouble.STORE_FAILING]
    monkeypatch.undo()
    world.until(lambda: not world.server.health.troubles(), seconds=7)


@pytest.mark.logs_error("the store failed")
def test_a_page_that_cannot_be_read_shows_for_a_while_although_checkpoints_work(database, monkeypatch):
    world = World(database=database)
    [ann] = arrive(world, Browse())
    monkeypatch.setitem(worker.HANDLERS, LookUp, lambda *_: 1 / 0)
    ann.do("say", AskHistory())
    world.until(lambda: ann.session.refusal)
    assert world.server.health.troubles() == [Trouble.STORE_FAILING]
    assert 3 < world.until(lambda: not world.server.health.troubles()) < 5


def test_asking_for_a_replay_that_is_not_there_is_no_failure_of_the_store(database):
    world = World(database=database)
    [ann] = arrive(world, Browse())
    ann.do("say", AskReplay("ab"))
    world.until(lambda: ann.session.refusal)
    assert not world.server.health.troubles()


@pytest.mark.parametrize("limit", ["max_players", "max_rooms"])
def test_a_server_is_full_at_either_limit(limit):
    world = World(**{limit: 2})
    for code, troubles in (("FIRST", []), ("SECOND", [Trouble.FULL])):
        arrive(world, Join(MatchOptions("fruit"), code))
        assert world.server.health.troubles() == troubles


def test_a_server_that_refuses_rooms_for_its_load_is_overloaded():
    world = World()
    for number in range(SURE_ROOMS):
        world.add("Early", Join(MatchOptions("fruit"), f"ROOM{number}"))
    world.run(0.2)
    assert not world.server.health.troubles()
    world.server.tick = partial(world.server.tick, 0.9)
    world.tick()
    assert world.server.health.troubles() == [Trouble.OVERLOADED]


def test_a_server_whose_ticks_are_late_is_overloaded_even_with_no_rooms():
    world = World()
    for load, troubles in ((0.9, []), (1, [Trouble.OVERLOADED]), (0.5, [])):
        world.server.tick(load)
        assert world.server.health.troubles() == troubles
