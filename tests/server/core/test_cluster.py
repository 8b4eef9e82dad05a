"""What the store lets each of several nodes do. Time is made to pass by moving the leases back."""

import time
from contextlib import closing
from functools import partial

import pytest
from msgspec.structs import replace
from sqlalchemy import select, update

from fruitflip_server.cluster.jobs import CheckpointResult, Locate
from fruitflip_server.cluster.leases import LEASE_SECONDS, ORPHAN_SECONDS, renew
from fruitflip_server.cluster.store import ClusterStore
from fruitflip_server.core.clients.connections import Origin
from fruitflip_server.core.lobby.lists import NodeStatus
from fruitflip_server.core.persistence.jobs import Checkpoint, Lease
from fruitflip_server.core.persistence.records import (
    InputBatch,
    MatchRecord,
    PartyRecord,
    RoomRecord,
    SeatRecord,
)
from fruitflip_server.store import worker
from fruitflip_server.store.admin import write_bans
from fruitflip_server.store.database import Database
from fruitflip_server.store.schema import batches, matches, nodes, places
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import (
    Browse,
    Join,
    Resume,
    StandIn,
    StartRound,
    Visibility,
    Watch,
)
from fruitflip_shared.protocol.constants import STALE_SECONDS
from fruitflip_shared.protocol.listings import Vacancy
from fruitflip_shared.protocol.server_messages import Closing, Redirect, SaveStatus
from tests.end_to_end.processes import wait_for
from tests.postgres import postgres_programs
from tests.server.duels import arrive, heard
from tests.server.results import result
from tests.simulator.world import World

ONE, TWO, THREE = (Lease(name, f"ws://{name}:1") for name in ("one", "two", "three"))
SETTINGS = settings_for(MatchOptions("fruit"))
HIT = (200, Input(Act.HIT, 0, 0, 0))
run_job = partial(worker.run_job, handlers=ClusterStore.handlers)


@pytest.fixture
def store(needs, postgres_cluster):
    needs(postgres_programs(), "the system package postgresql")
    with closing(Database(postgres_cluster().new_database())) as opened:
        yield opened


def room(code):
    seats = tuple(
        SeatRecord(f"{code}{name}".encode(), Player(name, False), None, False, True) for name in "AB"
    )
    return RoomRecord(
        code,
        SETTINGS,
        Visibility.PUBLIC,
        False,
        False,
        1,
        seats,
        MatchRecord(code.encode().hex(), 1, bytes(32), seats),
    )


def sync(store, lease, *records, quota=100, **fields):
    inputs = [
        InputBatch(record.match.match_id, 300, 0, (HIT,))
        for record in records
        if getattr(record, "match", None)
    ]
    status = NodeStatus(0, (), (), (), True, True)
    return run_job(
        store,
        Checkpoint(
            lease, {record.code: record for record in records}, inputs, status=status, quota=quota, **fields
        ),
    )


def time_passes(store, *steady, seconds=LEASE_SECONDS + 1):
    """Let more than a lease go by, through which only these nodes have kept theirs up."""
    with store.transaction() as connection:
        back = {name: nodes.c[name] - seconds for name in ("renewed_at", "steady_since")}
        connection.execute(
            update(nodes).values(back).where(nodes.c.id.not_in([lease.node for lease in steady]))
        )
        connection.execute(update(nodes).values(steady_since=back["steady_since"]))


def codes(answer):
    return sorted(stored.record.code for stored in answer.recovered)


def rows(store, column):
    with store.transaction() as connection:
        return list(connection.scalars(select(column)))


def test_a_node_that_has_lost_its_lease_can_write_no_inputs_no_room_and_no_result(store):
    sync(store, ONE, room("ROOM"))
    assert codes(sync(store, TWO)) == []
    time_passes(store, TWO)
    (stored,) = sync(store, TWO).recovered
    assert stored.match.tick == 300 and stored.match.inputs == [HIT]
    assert sync(store, ONE, room("ROOM"), room("MORE")).lease_lost
    assert run_job(store, replace(result(1, ("Ann", "Bo")), lease=ONE)).save_status is SaveStatus.LOST
    assert rows(store, batches.c.node) == ["two"] and rows(store, matches.c.id) == []
    assert run_job(store, Locate(0, THREE, b"ROOMA", None, False)) == TWO.url
    assert run_job(store, Locate(0, THREE, None, "MORE", False)) == ""


def test_after_the_database_was_away_a_node_waits_a_whole_lease_before_it_judges_the_others(store):
    sync(store, ONE, room("ROOM"))
    sync(store, TWO)
    time_passes(store)
    assert codes(sync(store, TWO)) == codes(sync(store, TWO)) == []
    assert not sync(store, ONE).lease_lost


def test_rooms_are_shared_out_once_each_and_a_party_stays_with_its_tables(store):
    party = PartyRecord("PARTY", SETTINGS, Visibility.PUBLIC, 2, 1, (), ("ROOM3", "ROOM4"))
    sync(store, ONE, *(room(f"ROOM{number}") for number in range(5)), party, is_last=True)
    assert codes(sync(store, TWO, quota=0)) == []
    assert run_job(store, Locate(0, TWO, b"ROOM0A", None, False)) == TWO.url  # To ask again.
    assert codes(sync(store, TWO, quota=1)) == ["PARTY", "ROOM3", "ROOM4"]
    assert codes(sync(store, THREE)) == ["ROOM0", "ROOM1", "ROOM2"]
    assert codes(sync(store, TWO)) == [] and sorted(rows(store, batches.c.node)) == ["three", "two"]


def test_a_takeover_whose_answer_was_lost_is_answered_again_with_its_inputs(store):
    sync(store, ONE, room("ROOM"), is_last=True)
    sync(store, TWO, room("OWN1"))
    (stored,) = sync(store, TWO, room("OWN1"), is_whole=True, follows_failure=True).recovered
    assert stored.record.code == "ROOM" and stored.match.inputs == [HIT]


def test_a_code_goes_to_the_first_node_that_claims_it_and_only_that_one_can_free_it(store):
    assert [run_job(store, Locate(0, lease, None, "CODE", True)) for lease in (ONE, TWO, ONE)] == [
        "",
        ONE.url,
        "",
    ]
    assert sync(store, TWO, room("CODE")).lost == {"CODE"}
    run_job(store, Checkpoint(TWO, {"CODE": None}, []))
    assert run_job(store, Locate(0, TWO, None, "CODE", True)) == ONE.url
    run_job(store, Checkpoint(ONE, {"CODE": None}, []))
    assert run_job(store, Locate(0, TWO, None, "CODE", True)) == ""


def test_a_node_that_freezes_inside_a_transaction_holds_nobody_up_and_loses_its_locks(store):
    sync(store, ONE, room("ROOM"))
    sync(store, TWO)
    time_passes(store, TWO)
    stuck = store.engine.connect()
    renew(stuck, ONE)
    assert codes(sync(store, TWO)) == []
    assert wait_for(lambda: codes(sync(store, TWO)), "the takeover", 15) == ["ROOM"]
    stuck.invalidate()


def test_a_seat_that_nobody_takes_over_soon_keeps_its_player_only_from_resuming(store):
    sync(store, ONE, room("ROOM"), is_last=True)
    time_passes(store, seconds=ORPHAN_SECONDS + 1)
    assert [run_job(store, Locate(0, TWO, b"ROOMA", None, False, resumes)) for resumes in (False, True)] == [
        "",
        TWO.url,
    ]


def test_a_node_that_is_cut_off_sends_nobody_on_old_news_and_keeps_nobody_waiting(store):
    world = World(database=store, node_url=TWO.url)
    vacancy = (Vacancy("GONE", SETTINGS, Player("Old", False)), False)
    run_job(store, Checkpoint(ONE, {}, [], status=NodeStatus(1, (), (vacancy,), (), True, True)))
    world.until(lambda: world.server.node.others)
    world.store_fails_until = 100
    world.run(2)
    (ann,) = arrive(world, Join(MatchOptions("fruit")))
    world.run(3)
    assert ann.session.state.room.waiting and not heard(ann, Redirect) and not world.server.node.waiting


def test_a_store_that_hangs_keeps_no_newcomer_waiting(store):
    world = World(database=store, node_url=TWO.url)
    world.store_hangs_until = 20
    first = world.add("Ann", Join(MatchOptions("fruit")))
    assert world.until(lambda: first.session.state.room) < 4
    second = world.add("Bo", Join(MatchOptions("fruit")))
    assert world.until(lambda: second.session.state.match) < 1
    world.run(20)
    assert second.prediction().playing and not world.server.health.troubles()


@pytest.mark.parametrize("error_seconds", [-660, 660])
def test_a_node_with_a_wrong_clock_hands_over_matches_that_are_fresh(store, monkeypatch, error_seconds):
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda now=time.time: now() + error_seconds)
        sync(store, ONE, room("ROOM"), is_last=True)
    (stored,) = sync(store, TWO).recovered
    assert 0 <= stored.age_seconds < STALE_SECONDS


def test_a_school_at_its_limit_still_gets_back_to_its_seats_on_another_node(store):
    world, school = World(database=store, node_url=TWO.url, max_per_address=1), Origin("203.0.113.7")
    key = Identity(secret := bytes(32), "Ann").hello(bytes(32), "").key
    held = room("ROOM")
    sync(store, ONE, replace(held, seats=(replace(held.seats[0], key=key), None), match=None), quota=0)
    first, second = arrive(world, Browse(), Browse(), origin=school)
    ann = world.add("Ann", Resume(), origin=school, secret=secret)
    world.run(0.1)
    assert first.session.state.online and "from your network" in second.session.error.sentence
    assert heard(ann, Redirect) == [Redirect(ONE.url, Resume())]


def test_a_player_who_is_taken_over_does_not_take_a_namesakes_name(store):
    world = World(database=store, node_url=TWO.url)
    arrive(world, Browse(), name="A")
    (resident,) = world.server.clients.by_key
    sync(store, ONE, room("ROOM"), is_last=True)
    world.until(lambda: world.server.registry.rooms)
    assert world.server.auth.name_owners["a"] == resident


def test_a_room_whose_code_turns_out_to_be_another_nodes_is_given_up(store):
    world = World(database=store, node_url=TWO.url)
    (ann,) = arrive(world, Join(MatchOptions("fruit"), "CLUB"))
    sync(store, ONE)
    with store.transaction() as connection:
        connection.execute(update(places).values(node=ONE.node))
    ann.do("say", StandIn(Level.EASY))
    world.until(lambda: heard(ann, Redirect), seconds=3)
    assert not world.server.registry.rooms and heard(ann, Redirect)[0].url == ONE.url


def test_a_ban_made_on_another_node_keeps_that_key_out_here(store):
    world, secret = World(database=store, node_url=TWO.url), bytes(32)
    with store.transaction() as connection:
        write_bans(connection, {Identity(secret, "Pest").hello(bytes(32), "").key: "Pest"})
    world.run(1)
    pest = world.add("Pest", Browse(), secret=secret)
    world.run(0.1)
    assert "banned" in pest.session.error.sentence and not pest.session.state.lobby


def test_a_checkpoint_that_read_the_bans_just_before_a_ban_or_an_unban_does_not_undo_it(store):
    world = World(database=store, node_url=TWO.url)
    arrive(world, Browse(), name="Pest")
    for verb, banned in (("ban", ["Pest"]), ("unban", [])):
        world.store_hangs_until = world.now + 1.5
        world.run(1)  # So that a checkpoint is ahead of the command.
        assert world.admin(verb, "Pest").is_done and list(world.server.auth.bans.values()) == banned


def test_a_node_that_is_swamped_by_players_who_seek_their_rooms_takes_those_rooms_over(store):
    world = World(database=store, node_url=TWO.url)
    world.server.tick = partial(world.server.tick, 1.0)
    sync(store, ONE, *(room(f"R{number:03}") for number in range(150)), is_last=True)
    world.run(1)
    assert len(world.server.registry.rooms) == 150


@pytest.mark.logs_error("lease ran out")
def test_a_spectator_of_a_party_table_is_sent_after_it_when_the_lease_is_lost(store):
    world = World(database=store, node_url=ONE.url)
    host, _ = arrive(world, *[Join(MatchOptions("fruit"), "PARTY", rounds=1)] * 2)
    host.do("say", StartRound(1))
    world.until(lambda: host.session.state.room)
    [fan] = arrive(world, Watch("PARTY"))
    fan.do("ask", Watch(host.session.state.room.code))
    world.until(lambda: fan.session.state.match)
    world.tell_server(world.server.answered, Checkpoint(ONE, {}, []), CheckpointResult(lease_lost=True))
    assert [closing.code for closing in heard(fan, Closing)] == [ErrorCode.ROOM_MOVED]
