"""Party rounds."""

from collections import Counter
from random import Random

import pytest

from fruitflip_server.core.party.pairing import pair_up
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import (
    Browse,
    Join,
    SitOut,
    StandIn,
    StartRound,
    Visibility,
    Watch,
)
from tests.server.bare import calls_in
from tests.server.duels import arrive
from tests.simulator.checks import check_world
from tests.simulator.world import World, bots_of

ENTER = Join(code="PARTY")
FRUIT = MatchOptions("fruit", 2, 5)


def party_of(size, rounds=3, options=FRUIT, world=None, level="hard", **request):
    world = world or World()
    world.add("Host", Join(options, "PARTY", rounds=rounds, **request), bots=bots_of(level))
    world.run(0.1)
    for number in range(1, size):
        world.add(f"Guest {number}", ENTER, bots=bots_of(level))
    world.run(0.2)
    return world, world.clients[0]


def start_round(world, host):
    host.do("say", StartRound(host.session.state.party.round + 1))
    world.until(lambda: host.session.state.party.match_rooms, seconds=1)


def finish_round(world, host):
    world.until(lambda: not host.session.state.party.is_round_live)
    world.run(0.1)


def play_round(world, host):
    start_round(world, host)
    finish_round(world, host)


def played(client):
    return {row.player.name: row.wins + row.draws + row.losses for row in client.session.state.party.rows}


def test_31_players_play_three_rounds_with_no_repeats_and_a_bot_in_the_odd_seat():
    world, host = party_of(31)
    for _ in range(3):
        play_round(world, host)
    meetings = [frozenset(player.name for player in runner.players) for runner in world.runners.values()]
    assert len(meetings) == len(set(meetings)) == 48
    bots = [name for pair in meetings for name in pair if name.endswith(" bot")]
    assert len(bots) == 3 and bots[:2] == ["Easy bot", "Medium bot"]
    points = Counter()
    for runner in world.runners.values():
        for seat, player in enumerate(runner.players):
            points[player.name] += {seat: 2, None: 1}.get(runner.ending.finished.outcome.winner, 0)
    rows = host.session.state.party.rows
    assert all(row.points == points[row.player.name] for row in rows) and set(played(host).values()) == {3}
    assert [row.points for row in rows] == sorted((row.points for row in rows), reverse=True)
    assert all(
        client.session.state.party.rows == rows and client.session.state.match is None
        for client in world.clients
    )
    check_world(world)


@pytest.mark.parametrize("size", [4, 6, 12, 14, 18, 20, 64])
def test_pairing_avoids_repeats_for_as_long_as_it_can(size):
    keys, met, random = [bytes([number]) for number in range(size)], Counter(), Random(size)
    for number in range(1, 11):
        random.shuffle(keys)
        pairs = pair_up(keys, lambda first, second: met[frozenset((first, second))])
        assert sorted(key for pair in pairs for key in pair) == sorted(keys)
        met.update(map(frozenset, pairs))
        assert max(met.values()) == 1 or number > max(3, size // 2)


@pytest.mark.parametrize("size", [12, 20, 42, 64])
def test_pairing_those_who_only_draw_takes_few_steps_and_makes_no_repeat(size):
    keys, met, pairs = [bytes([number]) for number in range(size)], Counter(), []
    for _ in range(min(10, size // 2)):
        assert calls_in(lambda: pairs.append(pair_up(keys, lambda *two: met[two]))) < 15_000
        met.update(pairs.pop())
        assert max(met.values()) == 1


def test_only_the_host_starts_a_round_and_a_double_click_starts_one():
    world, host = party_of(2)
    world.clients[1].do("say", StartRound(1))
    world.run(0.5)
    assert not world.runners
    host.do("say", StartRound(1))
    host.do("say", StartRound(1))
    host.do("say", StartRound(2))
    world.run(0.5)
    assert len(world.runners) == 1


def test_someone_who_comes_too_late_plays_the_next_round_and_a_leaver_forfeits_and_keeps_their_row():
    world, host = party_of(4)
    start_round(world, host)
    world.clients[2].quit()
    world.run(6)
    arrive(world, ENTER, name="Late")
    finish_round(world, host)
    play_round(world, host)
    assert played(host) == {"Host": 2, "Guest 1": 2, "Guest 2": 1, "Guest 3": 2, "Late": 1}
    assert [(row.player.name, row.losses) for row in host.session.state.party.rows if not row.present] == [
        ("Guest 2", 1)
    ]
    back = world.add("Guest 2", ENTER, secret=world.clients[2].identity.secret)
    world.run(0.2)
    assert played(back)["Guest 2"] == 1 and all(row.present for row in back.session.state.party.rows)


def test_a_party_is_not_handed_to_a_member_when_its_host_leaves():
    world, host = party_of(3)
    host.quit()
    world.run(0.2)
    for guest in world.clients[1:]:
        guest.do("say", StartRound(1))
        world.run(0.2)
        party = guest.session.state.party
        assert party.host.name == "Host" and not party.in_control and "start-round" not in party.actions
    assert not world.runners


def test_a_member_who_drops_comes_back_to_their_table_or_to_the_standings():
    world, host = party_of(2)
    guest = world.clients[1]
    start_round(world, host)
    world.run(4)
    guest.cut(3)
    finish_round(world, host)
    guest.cut(3)
    world.until(lambda: guest.session.state.online)
    assert played(guest) == {"Host": 1, "Guest 1": 1} and guest.results[0].replay.outcome.ended == "time"


def test_the_host_may_just_watch_and_is_brought_back_to_the_standings():
    world, host = party_of(3)
    host.do("say", SitOut(True))
    start_round(world, host)
    host.do("ask", Watch(host.session.state.party.match_rooms[0].code))
    world.until(lambda: host.results)
    world.until(lambda: host.session.state.match is None)
    assert played(host) == {"Guest 1": 1, "Guest 2": 1} and host.session.state.party.host.name == "Host"


def test_nobody_can_sit_down_at_a_partys_table_or_restart_its_match():
    world, host = party_of(2)
    start_round(world, host)
    [stranger] = arrive(world, Join(code=host.session.state.party.match_rooms[0].code))
    host.do("request_rematch")
    world.clients[1].do("request_rematch")
    finish_round(world, host)
    assert stranger.session.refusal.code == "no-such-room" and len(world.runners) == 1


@pytest.mark.parametrize("seconds", [45, 75])
def test_a_member_who_is_long_away_comes_back_to_the_same_party_and_gets_their_result(seconds):
    world, host = party_of(2)
    start_round(world, host)
    world.run(4)
    host.cut(seconds)
    world.until(lambda: host.session.state.online and host.session.state.match is None, seconds=100)
    assert played(host) == {"Host": 1, "Guest 1": 1} and len(world.server.registry.parties) == 1
    assert [result.replay.outcome.ended for result in host.results] == ["forfeit"]


def test_a_loser_cannot_erase_a_result_by_seating_a_bot():
    world, host = party_of(2)
    start_round(world, host)
    world.until(lambda: host.results)
    host.do("ask", ENTER)
    world.run(0.1)
    world.clients[1].do("say", StandIn("easy"))
    world.clients[1].do("ask", ENTER)
    finish_round(world, host)
    assert played(host) == {"Host": 1, "Guest 1": 1}


def test_a_host_who_left_is_the_host_again_on_coming_back():
    world, host = party_of(2)
    host.do("ask", Browse())
    world.run(0.2)
    assert world.clients[1].session.state.party.next_step.key == "party.host-is-away"
    host.do("ask", ENTER)
    world.run(0.2)
    assert {client.session.state.party.host.name for client in world.clients} == {"Host"}
    assert host.session.state.party.in_control


def test_a_private_party_is_not_listed():
    _, browser = arrive(
        World(), Join(MatchOptions("fruit"), visibility=Visibility.PRIVATE, rounds=3), Browse()
    )
    assert browser.session.state.lobby.rooms == ()
