"""What keeps a server cheap and on time, counted in work done and never in seconds."""

from functools import partial
from unittest.mock import Mock

import pytest

from fruitflip_server.core.clients import connections as clients
from fruitflip_server.core.clients.capacity import MAX_LOAD, OVERLOAD, ROOM_LOAD, SURE_ROOMS
from fruitflip_server.core.clock import BUSY_LOAD, ENDING_GAP_TICKS
from fruitflip_server.core.match.lag_compensation import LagCompensator
from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Snapshot
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.protocol.client_messages import Browse, Join, Watch
from fruitflip_shared.protocol.listings import LobbyState
from tests.server.bare import Bare
from tests.server.duels import arrive, duel, heard, hit
from tests.simulator.network import Conditions
from tests.simulator.storm import run_storm
from tests.simulator.world import World, bots_of

FRUIT = MatchOptions("fruit")


@pytest.mark.parametrize("seed", range(8))
def test_players_hear_the_very_same_bytes_whether_or_not_their_match_sleeps(seed, monkeypatch):
    sleeping = run_storm(seed)
    monkeypatch.setattr(LagCompensator, "quiet_ticks", lambda *given: 0)
    assert [client.heard for client in run_storm(seed).clients] == [
        client.heard for client in sleeping.clients
    ]


@pytest.mark.parametrize("mode", MODES)
def test_the_servers_bot_plays_the_same_whether_or_not_its_match_sleeps(mode, monkeypatch):
    def play():
        world = World()
        ann = world.add(
            "Ann", Join(MatchOptions(mode, 2, 40), bot="perfect"), Conditions(40), bots_of("perfect")
        )
        world.until(lambda: ann.results)
        return ann.heard

    sleeping = play()
    monkeypatch.setattr(LagCompensator, "quiet_ticks", lambda *given: 0)
    assert play() == sleeping


@pytest.mark.parametrize("stop", [None, Act.PAUSE, Act.HALT])
def test_a_match_wakes_only_when_it_has_something_to_send(stop, monkeypatch):
    world, ann, _ = duel("fruit")
    if stop is not None:
        world.runner.report(stop, world.runner.seats[0])
    monkeypatch.setattr(
        MatchRunner, "tick", lambda self, tick=MatchRunner.tick: (wakes.append(self), tick(self))
    )
    wakes, before = [], len(ann.heard)
    world.run(20)
    assert 40 <= len(wakes) <= 1.2 * (len(ann.heard) - before) < 120


@pytest.mark.parametrize(("mode", "viewpoints"), [("fruit", 1), ("memory", 3)])
def test_a_snapshot_is_packed_once_for_200_spectators(mode, viewpoints, monkeypatch):
    world, ann, _ = duel(mode)
    crowd = [world.add(f"Fan {number}", Watch(ann.session.state.room.code)) for number in range(200)]
    world.run(0.3)
    monkeypatch.setattr(clients, "pack", packing := Mock(wraps=clients.pack))
    before = len(heard(crowd[0], Snapshot))
    world.run(1)
    if mode == "fruit":
        hit(ann)
        world.run(0.2)
    snapshots = len(heard(crowd[0], Snapshot)) - before
    assert (
        sum(isinstance(call.args[0], Snapshot) for call in packing.call_args_list)
        == viewpoints * snapshots
        > 0
    )
    assert crowd[-1].heard[-1] is crowd[0].heard[-1]


def test_one_arrival_in_a_crowded_lobby_is_not_sent_to_everyone_but_many_are():
    world = World()
    crowd = [world.add(f"Idle {number}", Browse()) for number in range(200)]
    world.run(3)
    before = sum(len(heard(client, LobbyState)) for client in crowd)
    arrive(world, Browse())
    world.run(2)
    assert sum(len(heard(client, LobbyState)) for client in crowd) == before
    arrive(world, *[Browse()] * 15)
    world.run(11)
    assert all(205 < client.session.state.lobby.crowd <= 216 for client in crowd)


def test_a_busy_server_refuses_new_matches_and_lets_the_others_go_on():
    world = World()
    first, *_ = [world.add("Early", Join(FRUIT, f"ROOM{number}")) for number in range(SURE_ROOMS)]
    world.server.tick = partial(world.server.tick, 0.9)
    world.run(0.2)
    late, partner = arrive(world, Join(FRUIT, "LATE"), Join(FRUIT, "ROOM0"))
    assert (
        late.session.refusal.code == ErrorCode.TOO_MANY_ROOMS
        and partner.session.state.match
        and first.session.state.match
    )
    world.server.tick = partial(world.server.tick.func, MAX_LOAD - 0.1)
    late.do("ask", Join(FRUIT, "LATE"))
    world.run(10)
    assert late.session.refusal.code == ErrorCode.TOO_MANY_ROOMS, "a lull let another match in"
    del world.server.tick
    world.run(0.3)
    late.do("ask", Join(FRUIT, "LATE"))
    world.until(lambda: late.session.state.room, seconds=1)


def test_a_rush_is_refused_before_its_cost_shows_in_the_load():
    world = World()
    world.server.tick = partial(world.server.tick, MAX_LOAD - 0.05)
    world.tick()
    rush = [world.add("Rush", Join(FRUIT, f"ROOM{number}")) for number in range(150)]
    world.run(0.2)
    admitted = sum(client.session.state.room is not None for client in rush)
    assert admitted == pytest.approx(0.05 / ROOM_LOAD, abs=1) and SURE_ROOMS < admitted < len(rush)


def test_the_passing_cost_of_a_rush_of_logins_is_not_added_to_that_of_its_rooms():
    bare = Bare()
    for number in range(200):
        bare.add(Join(FRUIT, f"ROOM{number}"))
        bare.load = MAX_LOAD - 0.1
        bare.run(1 / 60)
    assert len(bare.server.registry.rooms) == 200


def test_a_short_burst_does_not_keep_later_matches_out():
    world = World()
    arrive(world, *(Join(FRUIT, f"ROOM{number}") for number in range(SURE_ROOMS)))
    for load in (OVERLOAD - 0.01, MAX_LOAD - 0.1):
        world.server.tick = partial(type(world.server).tick, world.server, load)
        world.run(0.5)
    [late] = arrive(world, Join(FRUIT, "LATE"))
    assert late.session.state.room


@pytest.mark.parametrize(("load", "gap"), [(0, 0), (BUSY_LOAD + 0.01, ENDING_GAP_TICKS)])
def test_matches_take_turns_to_end_only_on_a_busy_server(load, gap):
    world, short = World(), MatchOptions("fruit", 2, 5)
    for number in range(8):
        world.add("Player", Join(short, f"ROOM{number // 2}"))
    world.server.tick = partial(world.server.tick, load)
    world.until(lambda: len(world.live_runners()) == 4)
    matches = [runner.match for runner in world.live_runners()]
    world.until(lambda: all(match.outcome for match in matches))
    ends = sorted(match.tick for match in matches)
    assert ends == list(range(ends[0], ends[0] + 4 * gap, gap)) if gap else len(set(ends)) == 1
    assert {match.played for match in matches} == {ticks_in(5)}


def test_a_crowded_lobby_hears_of_a_waiting_player_at_once():
    world = World()
    crowd = [world.add(f"Idle {number}", Browse()) for number in range(200)]
    world.run(3)
    world.add("Ann", Join(FRUIT))
    assert world.until(lambda: all(client.session.state.lobby.rooms for client in crowd)) < 1.5
