"""What one client can cost, what gives way under load, and how cost grows. All are counted, never timed."""

import pytest

from fruitflip_server.core.clients.connections import Origin
from fruitflip_server.core.clock import BUSY_LOAD
from fruitflip_server.core.limits import ACTIONS, NEW_KEYS, WATCHED_SNAPSHOTS
from fruitflip_server.core.match.audience import SPECTATORS_AT_FULL_RATE
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.protocol import client_messages as up
from fruitflip_shared.protocol.deck_messages import AskPicture
from tests.server.bare import Bare, calls_in
from tests.server.duels import arrive, duel, heard, until_results
from tests.server.jobs import JOBS
from tests.simulator.world import World

LONG = MatchOptions("medley", 2, 600)
SCHOOL = Origin("203.0.113.7")
FLOODS = {
    "lobby": lambda room, tick: up.Browse(),
    "rooms": lambda room, tick: up.Join(LONG, bot="perfect") if tick % 2 else up.Leave(),
    "offers": lambda room, tick: up.RequestRematch(1),
    "pictures": lambda room, tick: AskPicture("0123456789abcdef"),
    "pauses": lambda room, tick: up.HoldPause(1, tick % 2 == 0),
    "cards": lambda room, tick: up.ClickCard(1, tick, room.runner.match.tick, 0, tick % 20),
    "field": lambda room, tick: up.ClickField(1, tick, 10**6, 0, 0, 0),
}


def watched_match(spectators):
    bare = Bare()
    player, _ = (bare.add(up.Join(LONG, "ROOM")) for _ in range(2))
    fans = [bare.add(up.Watch("ROOM")) for _ in range(spectators)]
    bare.run(3.5)
    return bare, bare.server.registry.rooms["ROOM"], player, fans


def spend_all(bare, player):
    for _ in range(ACTIONS.burst):
        bare.say(player, up.Browse())


@pytest.mark.parametrize("flood", FLOODS)
def test_a_flood_within_the_limits_brings_its_sender_and_spectators_few_messages(flood):
    bare, room, player, fans = watched_match(3)
    for _ in range(2):  # The first spends the bursts.
        bare.sent.clear()
        bare.run(6, lambda tick: bare.say(player, FLOODS[flood](room, tick)))
    assert player in bare.server.clients.by_connection
    assert bare.sent[player] < 6 * 20 and bare.sent[fans[0]] < 6 * (WATCHED_SNAPSHOTS.per_second + 2)


def test_a_larger_crowd_gets_fewer_snapshots_each():
    bare, room, player, fans = watched_match(2 * SPECTATORS_AT_FULL_RATE)
    for _ in range(2):
        bare.sent.clear()
        bare.run(5, lambda tick: tick % 6 or bare.say(player, FLOODS["cards"](room, tick // 6)))
    assert bare.sent[fans[0]] == pytest.approx(5 * WATCHED_SNAPSHOTS.per_second / 2, abs=2)


def test_asking_again_for_a_rematch_sends_nothing_and_the_first_request_is_packed_once_for_all():
    world, ann, _ = duel("fruit", seconds=5)
    fans = arrive(world, *[up.Watch(ann.session.state.room.code)] * 2)
    until_results(world, ann)
    before = len(fans[0].heard)
    for _ in range(10):
        ann.do("say", up.RequestRematch(1))
        world.run(0.05)
    assert len(fans[0].heard) == before + 1 and fans[0].heard[-1] is fans[1].heard[-1]


def test_a_request_past_the_limit_waits_and_the_last_one_counts_unless_its_sender_leaves():
    bare = Bare()
    players = stayer, leaver = [bare.add(up.Browse()) for _ in range(2)]
    for player in players:
        spend_all(bare, player)
        for number in range(30):
            bare.say(player, up.Join(LONG, f"P{player}ROOM{number}"))
    bare.say(leaver, up.Leave())
    assert not bare.server.registry.rooms
    bare.run(1 / ACTIONS.per_second + 1)
    assert list(bare.server.registry.rooms) == [f"P{stayer}ROOM29"]


def test_a_pupil_who_has_tapped_one_button_too_often_still_gets_into_the_round_at_once():
    bare = Bare()
    host, pupil = (bare.add(up.Join(LONG, "PARTY", rounds=1)) for _ in range(2))
    bare.say(pupil, up.SitOut(True))
    for _ in range(ACTIONS.burst + 20):
        bare.say(pupil, up.AskHistory())
    bare.say(pupil, up.SitOut(False))
    bare.say(host, up.StartRound(1))
    [table] = bare.server.registry.parties["PARTY"].match_rooms
    assert len(table.seating.keys) == 2
    assert [len(waiting) for waiting in bare.server.dispatcher.throttle.waiting.values()] == [1]


def test_reconnecting_brings_no_new_allowance():
    bare = Bare()
    spend_all(bare, bare.add(up.Browse(), secret=b"s" * 32))
    bare.add(up.Join(LONG), secret=b"s" * 32)
    assert not bare.server.registry.rooms


def test_an_address_that_keeps_making_keys_waits_but_its_known_keys_do_not():
    bare = Bare()
    for _ in range(NEW_KEYS.burst):
        bare.server.closed(last := bare.add(up.Browse(), origin=SCHOOL))
    bare.add(up.Browse(), "Known", SCHOOL, secret=last.to_bytes(32))
    bare.add(up.Browse(), "New", SCHOOL)
    assert [client.player.name for client in bare.server.clients.by_key.values()] == ["Known"]
    bare.run(0.5)
    assert len(bare.server.clients.by_key) == 2


def test_a_busy_server_slows_spectators_and_the_lobby_but_not_players():
    def messages_at(load):
        bare, room, player, [fan] = watched_match(1)
        bare.load, idler = load, bare.add(up.Browse())

        def stir(tick):
            if tick % 10 == 0:
                bare.say(player, FLOODS["cards"](room, tick))
                bare.add(up.Join(LONG, visibility=up.Visibility.PRIVATE))

        bare.run(2, stir)
        bare.sent.clear()
        bare.run(5, stir)
        return bare.sent[player], bare.sent[fan], bare.sent[idler]

    (player, fan, idler), busy = messages_at(0), messages_at(BUSY_LOAD + 0.01)
    assert busy[0] == player == fan and 5 <= busy[1] <= fan / 2 and 0 < busy[2] <= idler / 4


def test_spectators_of_a_busy_server_stay_connected_and_see_the_end():
    world = World()
    world.server.tick = lambda tick=world.server.tick: tick(0.9)
    *_, fan = arrive(world, *[up.Join(MatchOptions("fruit", 2, 8), "ROOM")] * 2, up.Watch("ROOM"))
    wire = fan.wire
    world.until(lambda: fan.session.state.match.finished)
    assert fan.wire is wire and heard(fan, Snapshot)[-1].phase is Phase.OVER


@pytest.mark.parametrize("title", JOBS)
def test_ten_times_the_job_is_no_more_than_ten_times_the_work(title):
    job, usual = JOBS[title]
    size = min(usual, 50 if "deck" in title else 20)
    assert calls_in(job(10 * size)) <= 10.5 * calls_in(job(size))
