"""What a party's host can do, and that nobody else can."""

from collections import Counter

import pytest

from fruitflip_client.training.review import MomentKind
from fruitflip_client.training.reviewer import review_of
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.protocol.client_messages import Browse, Join, SitOut, StandIn, StartRound, Watch
from fruitflip_shared.protocol.codec import read_server_message
from fruitflip_shared.protocol.listings import Verdict
from fruitflip_shared.protocol.party_commands import (
    CloseParty,
    EndParty,
    EndRound,
    PartySwitch,
    RemoveMember,
    RenameMember,
    ReplayRound,
    RestartParty,
    SetPartySwitch,
)
from fruitflip_shared.protocol.party_reports import PartyReport, PartyScores
from fruitflip_shared.replay import read_replay
from tests.server.core.test_party import ENTER, finish_round, party_of, play_round, played, start_round
from tests.server.duels import arrive
from tests.simulator.checks import check_world
from tests.simulator.decks import words
from tests.simulator.world import World

LONG = MatchOptions("fruit", 2, 30)
LOCK, PAUSE, MAKE_UP, LIST = (SetPartySwitch(switch, True) for switch in PartySwitch)
UNLOCK, RESUME, OWN_NAMES, UNLIST = (SetPartySwitch(switch, False) for switch in PartySwitch)
COMMANDS = (
    *(RemoveMember("Guest 2"), RenameMember("Guest 2", "Rude"), EndRound(1), RestartParty()),
    *(LOCK, PAUSE, MAKE_UP, LIST, ReplayRound(1), EndParty(), CloseParty()),
)


@pytest.fixture
def database_url(tmp_path):
    """One kind of database is enough: a party is stored as one value, as other tests try on both."""
    return f"sqlite:///{tmp_path / 'store.db'}"


def class_of(pupils, *arguments, **options):
    return party_of(pupils + 1, *arguments, sits_out=True, **options)


def command(world, host, message, seconds=0.2):
    host.do("say", message)
    world.run(seconds)


def names(client):
    return sorted(row.player.name for row in client.session.state.party.rows)


def live_matches(world):
    return [room.runner.catch_up() for room in world.server.registry.rooms.values() if room.is_live]


def restart(world):
    world.run(1)
    world.crash()
    world.run(1)
    world.restart()
    world.until(lambda: all(client.session.state.online or client.session.error for client in world.clients))
    world.run(1)


def scores_of(client):
    """Give the live scores that a client would be showing."""
    party = client.session.state.party
    return client.heard_of(PartyScores)[-1] if party and party.match_rooms else None


def report_of(client):
    return next(reversed(client.heard_of(PartyReport)), None)


def everything_shown(client):
    state = client.session.state
    scores = scores_of(client) if client.heard_of(PartyScores) and not state.room else None
    return repr((state.party, scores, report_of(client), state.room, state.match and state.match.started))


@pytest.mark.parametrize("host_is", ["here", "cut off", "gone"])
def test_nobody_but_the_host_is_obeyed(host_is):
    world, host = class_of(3, 1, LONG)
    start_round(world, host)
    {"here": lambda: None, "cut off": host.crash, "gone": host.quit}[host_is]()
    pupil = world.clients[1]
    for message in COMMANDS:
        command(world, pupil, message)
        assert pupil.session.take_refusal().code == "not-the-host"
    party = pupil.session.state.party
    assert names(pupil) == ["Guest 1", "Guest 2", "Guest 3"] and len(live_matches(world)) == 2
    assert not (party.switches or party.is_cut_short or party.in_control)
    assert not any(isinstance(read_server_message(data), PartyReport) for data in pupil.heard)


def test_the_host_of_one_party_has_no_say_in_another():
    world, host = class_of(3)
    [other] = arrive(world, Join(LONG, "OTHER", rounds=1))
    for message in COMMANDS:
        command(world, other, message)
    assert len(names(host)) == 3 and not host.session.state.party.switches


def test_the_host_stays_the_host_through_a_lost_link_and_a_restart(database):
    world, host = class_of(2, world=World(database=database))
    host.cut(200)
    world.run(190)
    command(world, world.clients[1], StartRound(1))
    assert world.clients[1].session.state.party.host.name == "Host" and not world.runners
    world.until(lambda: host.session.state.online)
    restart(world)
    command(world, host, LOCK)
    assert host.session.state.party.in_control and host.session.state.party.switches == (PartySwitch.LOCKED,)


@pytest.mark.parametrize("when", ["before", "in play", "over the result", "after", "once gone"])
@pytest.mark.parametrize("by", ["host", "ban"])
def test_a_removed_players_name_is_gone_from_all_that_is_shown(when, by):
    world, host = class_of(4)
    rude = world.clients[2]
    if when != "before":
        start_round(world, host)
        world.run({"in play": 5, "over the result": 9}.get(when, 16))
    if when == "once gone":
        rude.quit()
        world.run(0.2)
    command(world, host, RemoveMember("guest 2")) if by == "host" else world.admin("ban", "guest 2")
    world.run(1)
    assert "Guest 2" not in repr((host.session.state.party, scores_of(host)))
    finish_round(world, host)
    assert not [
        client for client in world.clients if client is not rude and "Guest 2" in everything_shown(client)
    ]
    assert set(played(host).values()) == {when != "before"}
    if when == "in play":
        assert not [
            result
            for client in world.clients
            for result in client.results
            if "Guest 2" in repr(result.replay)
        ]
    check_world(world)


def test_a_removed_player_is_told_and_gets_back_in_only_under_another_name():
    world, host = class_of(2)
    rude = world.clients[1]
    command(world, host, RenameMember("Guest 1", "Ben"))
    command(world, host, RemoveMember("Ben"))
    assert rude.session.take_refusal().code == "removed" and rude.session.state.lobby
    rude.do("ask", ENTER)
    world.run(0.2)
    assert rude.session.refusal.code == "removed"
    world.add("Ada", ENTER, secret=rude.identity.secret)
    world.run(0.2)
    assert names(host) == ["Ada", "Guest 2"]


def test_a_new_name_shows_in_the_live_match_and_lasts_through_leaving_and_a_restart(database):
    world, host = class_of(2, world=World(database=database))
    _, renamed, rival = world.clients
    start_round(world, host)
    world.run(4)
    command(world, host, RenameMember("Guest 1", "Ben"))
    assert "Guest 1" not in everything_shown(rival) and rival.session.state.match.is_ours
    finish_round(world, host)
    renamed.do("ask", Browse())
    restart(world)
    renamed.do("ask", ENTER)
    world.run(0.2)
    assert names(host) == ["Ben", "Guest 2"] and "Ben" in repr(rival.results[0].replay.players)


@pytest.mark.parametrize(
    ("message", "code"),
    [
        (RenameMember("Guest 1", "GUEST 2"), "name-taken"),
        (RenameMember("Guest 1", "\u2800"), "blank-name"),
        (RenameMember("Nobody", "Ben"), "no-such-member"),
        (RemoveMember("Host"), "no-such-member"),
    ],
)
def test_a_bad_command_is_refused_and_changes_nothing(message, code):
    world, host = class_of(2)
    command(world, host, message)
    assert host.session.refusal.code == code and names(host) == ["Guest 1", "Guest 2"]


def test_made_up_names_hide_everyones_own_from_all_but_the_report():
    world, host = class_of(39)
    command(world, host, MAKE_UP, seconds=1)
    arrive(world, ENTER, name="Guest 40")
    world.run(1)
    play_round(world, host)
    world.run(1)
    assert len(set(names(host))) == 40 and "Guest" not in everything_shown(world.clients[1])
    assert "Guest" not in repr([runner.players for runner in world.runners.values()])
    own = sorted(member.own_name for member in report_of(host).members)
    command(world, host, OWN_NAMES, seconds=1)
    assert own == names(host) == sorted(f"Guest {number}" for number in range(1, 41))


def test_a_locked_party_takes_back_its_members_but_no_newcomer():
    world, host = class_of(2)
    command(world, host, LOCK)
    world.clients[1].sleep()
    late, fan, browser = arrive(world, ENTER, Watch("PARTY"), Browse())
    assert late.session.refusal.code == fan.session.refusal.code == "party-locked"
    assert browser.session.state.lobby.rooms == ()
    world.skip(29 * 60)
    assert [row.present for row in host.session.state.party.rows] == [False, True]
    world.skip(2 * 60)
    assert names(host) == ["Guest 2"]
    world.clients[1].wake()
    world.until(lambda: len(names(host)) == 2)
    command(world, host, UNLOCK)
    late.do("ask", ENTER)
    world.run(0.2)
    assert len(names(host)) == 3


def test_a_pause_stops_every_match_for_as_long_as_it_lasts_and_costs_nobody(database):
    world, host = class_of(3, 1, LONG, world=World(database=database))
    start_round(world, host)
    world.run(5)
    [late] = arrive(world, ENTER)
    late.do("say", StandIn("easy"))
    world.run(4)
    command(world, host, PAUSE)
    before = [match.played for match in live_matches(world)]
    world.clients[1].cut(47)
    world.run(50)
    restart(world)
    world.run(16)
    assert sorted(match.played for match in live_matches(world)) == sorted(before) and len(before) == 3
    command(world, host, RESUME, seconds=3.5)
    assert {match.phase for match in live_matches(world)} == {Phase.PLAYING}
    finish_round(world, host)
    assert {member.matches[0].stop for member in report_of(host).members} == {"time"}
    assert world.clients[1].results[0].replay.log.rules_version == 1, "a released client could not read it"
    check_world(world)


def test_a_pause_ends_when_the_host_leaves():
    world, host = class_of(2)
    start_round(world, host)
    command(world, host, PAUSE)
    host.quit()
    finish_round(world, world.clients[1])
    assert world.runner.ending.finished.outcome.ended == "time"


@pytest.mark.parametrize("is_paused", [False, True])
def test_ending_a_round_gives_each_match_to_whoever_is_ahead(is_paused):
    world, host = class_of(4, 2, LONG)
    start_round(world, host)
    world.run(8)
    command(world, host, PAUSE if is_paused else RESUME)
    command(world, host, EndRound(1))
    assert not live_matches(world)
    finish_round(world, host)
    for member in report_of(host).members:
        [match] = member.matches
        own, other = match.scores
        assert match.stop == "host" and match.verdict == Verdict.DREW + (own > other) - (own < other)
    assert sum(row.points for row in host.session.state.party.rows) == 4
    start_round(world, host)
    command(world, host, EndRound(1), seconds=5)
    assert len(live_matches(world)) == 2, "a late message ended the next round"


def test_a_round_that_is_ended_in_its_countdown_counts_for_nothing():
    world, host = class_of(2)
    start_round(world, host)
    command(world, host, EndRound(1))
    finish_round(world, host)
    assert played(host) == {"Guest 1": 0, "Guest 2": 0}


def test_a_finished_party_starts_again_with_the_same_players():
    world, host = class_of(2, 1)
    start_round(world, host)
    command(world, host, RestartParty())
    finish_round(world, host)
    assert set(played(host).values()) == {1}, "it started again in the middle of a round"
    command(world, host, RestartParty())
    assert set(played(host).values()) == {0} and not report_of(host).members
    play_round(world, host)
    assert host.session.state.party.is_over and set(played(host).values()) == {1}


def test_a_member_who_waits_practises_until_the_round_takes_them():
    world, host = class_of(2)
    pupil = world.clients[1]
    pupil.do("say", StandIn("easy"))
    world.until(lambda: pupil.results)
    pupil.do("request_rematch")
    world.run(4)
    assert pupil.session.state.match.is_ours and pupil.session.state.party
    [stranger] = arrive(world, Join(code=pupil.session.state.room.code))
    assert stranger.session.refusal.code == "no-such-room"
    play_round(world, host)
    assert played(host) == {"Guest 1": 1, "Guest 2": 1} and len(pupil.results) == 2
    check_world(world)


def test_live_scores_keep_each_pairing_in_its_place_and_give_a_races_true_counts():
    world, host = class_of(6, 1, MatchOptions("memory", 2, 60, 12), level="medium")
    start_round(world, host)
    world.run(0.2)
    order, seen = [pairing.players for pairing in scores_of(host).pairings], set()
    leads = set()
    while scores := scores_of(host):
        assert [pairing.players for pairing in scores.pairings] == order
        for pairing in (pairing for pairing in scores.pairings if pairing.code):
            seats = world.server.registry.rooms[pairing.code].runner.snapshot(0).seats
            for shown, seat in zip(pairing.scores, seats, strict=True):
                assert seat.scorecard.pairs - 1 <= shown <= seat.scorecard.pairs  # They come twice a second.
            leads.add(abs(pairing.scores[0] - pairing.scores[1]))
        seen.add(sum(pairing.code is not None for pairing in scores.pairings))
        world.run(0.25)
    assert len(order) == 3 and {0, 3} < seen and max(leads) >= 2


@pytest.mark.parametrize("mode", ["memory", "table", "medley", "turns"])
@pytest.mark.long
def test_the_report_agrees_with_the_replays_across_a_restart(mode, database):
    world, host = class_of(3, 2, MatchOptions(mode, 2, 45, 20), world=World(database=database), level="easy")
    world.set_deck(words())
    play_round(world, host)
    start_round(world, host)
    world.run(8)
    restart(world)
    finish_round(world, host)
    report, missed, dealt = report_of(host), Counter(), Counter()
    for member in report.members:
        assert [match.round for match in member.matches] == [1, 2]
        for match in member.matches:
            runner = world.runners[match.match_id]
            replay = read_replay(runner.ending.finished.replay)
            seat = replay.players.index(member.player)
            own, other = replay.outcome.scorecards[seat], replay.outcome.scorecards[1 - seat]
            misses = [
                m for m in review_of(replay).moments if (m.kind, m.seat) == (MomentKind.MISSED_PAIR, seat)
            ]
            assert (match.scores, match.opponent) == ((own.score, other.score), replay.players[1 - seat])
            assert (match.pairs, match.mismatches, match.missed) == (own.pairs, own.mismatches, len(misses))
            missed.update(runner.pair_names[miss.face] for miss in misses)
            dealt.update(runner.pair_names)
    [pairs] = report.pair_pages
    assert {(pair.front, pair.back): (pair.dealt, pair.missed) for pair in pairs} == {
        names: (dealt[names], missed[names]) for names in dealt
    }
    assert pairs[0].missed == max(missed.values()) > 0
    assert set(dealt) <= {(pair.front.text, pair.back.text) for pair in words().pairs}


def test_a_party_that_most_have_left_is_not_full():
    world, host = party_of(64)
    play_round(world, host)
    [refused] = arrive(world, ENTER)
    for client in world.clients[1:64]:
        client.quit()
    world.run(0.2)
    arrive(world, ENTER, name="Late")
    world.run(1)
    assert refused.session.refusal.code == "party-full" and "Late" in names(host) and len(names(host)) == 64


def test_a_round_that_would_pass_the_limit_on_rooms_is_refused_whole():
    world, host = party_of(6, world=World(max_rooms=3))
    command(world, host, StartRound(1))
    assert host.session.refusal.code == "too-many-rooms" and host.session.state.party.round == 0


def test_one_member_cannot_make_the_server_flood_the_others():
    world, host = party_of(3)
    heard = len(host.heard)
    for number in range(500):
        command(world, world.clients[1], SitOut(number % 2 == 0), seconds=0.02)
    assert len(host.heard) - heard < 45
    world.until(lambda: not world.server.dispatcher.throttle.waiting)
    world.run(3)
    before = host.session.state.party
    command(world, world.clients[1], SitOut(False), seconds=1)
    assert host.session.state.party is before and "Guest 1" in names(host)


def test_a_party_keeps_its_id_across_a_restart_and_the_next_with_its_code_has_another(database):
    world, host = party_of(1, world=World(database=database))
    first = host.session.state.party.party_id
    restart(world)
    assert host.session.state.party.party_id == first
    host.do("ask", Browse())
    world.run(1)
    host.do("ask", Join(LONG, "PARTY", rounds=3))
    world.run(1)
    assert host.session.state.party.party_id not in (first, "")
