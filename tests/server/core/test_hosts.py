"""A host who is a secret link: their devices, their commands, and what their pupils are told."""

import pytest

from fruitflip_server.core.clients.connections import Origin
from fruitflip_server.core.limits import NEW_PARTIES, Owner
from fruitflip_server.core.party.party import OWNER_HOLD_TICKS, UNATTENDED_SECONDS, UNATTENDED_TICKS
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Host, LeaveMatch, SitOut, StartRound, Watch, host_key
from fruitflip_shared.protocol.library import PIECE_BYTES, ListLibrary, UploadPiece
from fruitflip_shared.protocol.listings import MAX_PARTY, PartyState
from fruitflip_shared.protocol.party_commands import (
    CloseParty,
    EndParty,
    RenameMember,
    ReplayRound,
    RestartParty,
)
from fruitflip_shared.protocol.party_reports import PartyScores
from fruitflip_shared.text.sentence import worded
from tests.server.core.test_party import finish_round, play_round, played, start_round
from tests.server.core.test_party_control import COMMANDS, LOCK, MAKE_UP, PAUSE
from tests.server.duels import arrive
from tests.server.parties import FRUIT, OTHER_SECRET, SECRET, TABLE, command, enter, hosted, party_of, restart
from tests.simulator.checks import check_world
from tests.simulator.world import World, bots_of


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'store.db'}"


def next_step(client):
    return worded(party_of(client).next_step)


def notices(client):
    return list(map(worded, party_of(client).notices))


def cores_party(world):
    [party] = world.server.registry.parties.values()
    return party


def standings(client):
    return {row.player.name: (row.points, row.wins, row.draws, row.losses) for row in party_of(client).rows}


def test_a_host_is_no_member_and_sees_the_live_scores():
    world, host, pupil, _ = hosted()
    start_round(world, host)
    world.run(0.2)
    assert played(host) == {"Pupil 1": 0, "Pupil 2": 0} and not party_of(host).watchers
    assert host.heard_of(PartyScores) and not host.session.state.room
    assert "Teacher" not in repr(pupil.messages())


def test_every_device_with_the_link_is_the_same_host_and_opens_no_second_party():
    world, projector, *_ = hosted()
    [phone] = arrive(world, Host(SECRET, TABLE, 5), name="Phone")
    command(phone, StartRound(1))
    command(projector, StartRound(1), LOCK)
    assert party_of(phone) == party_of(projector) and len(world.runners) == 1
    assert (party_of(phone).round, party_of(phone).rounds, party_of(phone).switches) == (1, 2, (LOCK.switch,))
    assert cores_party(world).settings.mode == "fruit"


def test_a_host_can_watch_a_table_and_is_brought_back_when_it_closes():
    world, host, *_ = hosted()
    start_round(world, host)
    host.do("ask", Watch(party_of(host).match_rooms[0].code))
    world.until(lambda: host.session.state.match)
    world.until(lambda: not host.session.state.room)
    play_round(world, host)
    assert party_of(host).is_over


@pytest.mark.parametrize("who", ["a pupil", "another host", "a pupil who asks to be a host"])
def test_nobody_without_the_link_has_a_say_even_while_the_host_is_away(who):
    world, host, pupil, other = hosted()
    start_round(world, host)
    host.quit()
    if who != "a pupil":
        other.do("ask", Host(OTHER_SECRET if who == "another host" else None))
        world.run(0.2)
    before = party_of(pupil)
    command(other, *COMMANDS, StartRound(2))
    assert party_of(pupil) == before and not cores_party(world).is_ended
    assert not any(state.in_control for state in other.heard_of(PartyState))


def test_a_request_to_the_library_is_for_the_links_things_only_from_a_device_with_the_link():
    world, host, pupil = hosted(1)
    command(host, ListLibrary())
    command(pupil, ListLibrary())
    assert [call.host for call in world.library_calls] == [host_key(SECRET), pupil.identity.key]


def test_on_a_windows_server_its_link_stands_for_its_owner_and_nobody_else_may_upload():
    world = World(is_personal=True, owner=Owner(b"owner", host_key(SECRET)))
    page, guest = arrive(world, Host(SECRET), Host(OTHER_SECRET))
    command(page, ListLibrary())
    assert world.library_calls[0].host == b"owner"
    assert [each.session.state.hosting.may_upload for each in (page, guest)] == [True, False]


@pytest.mark.parametrize(("size", "is_let_through"), [(1, False), (PIECE_BYTES, True)])
def test_only_the_full_pieces_of_an_upload_are_free_of_the_limit_on_messages(size, is_let_through):
    [host] = arrive(World(), Host())
    for _ in range(250):
        host.say_at_once(UploadPiece(bytes(size)))
    assert host.is_connected == is_let_through


def test_pupils_are_told_when_no_device_with_the_controls_is_there():
    world, host, pupil = hosted(1)
    arrive(world, Host(SECRET, has_controls=False))
    host.quit()
    world.run(0.2)
    assert next_step(pupil) == "Your host is away, so round 1 will start when they are back."
    arrive(world, Host(SECRET))
    assert next_step(pupil) == "Get ready: your host will start round 1."


def test_a_pause_outlasts_a_short_absence_and_a_party_whose_host_stays_away_closes():
    world, host, pupil = hosted(1)
    command(host, PAUSE)
    host.quit()
    world.run(1)
    assert party_of(pupil).switches == (PAUSE.switch,)
    cores_party(world).unattended_ticks = OWNER_HOLD_TICKS
    world.run(0.2)
    assert not party_of(pupil).switches and not party_of(pupil).in_control
    cores_party(world).unattended_ticks = UNATTENDED_TICKS
    world.run(0.2)
    assert pupil.session.refusal.code == "party-ended" and not world.server.registry.parties


@pytest.mark.parametrize(("seconds", "is_found"), [(0, True), (UNATTENDED_SECONDS + 1, False)])
def test_a_host_finds_their_empty_party_after_a_restart_unless_it_is_an_old_one(database, seconds, is_found):
    world, host = hosted(0, world=World(database=database))
    code = party_of(host).code
    world.run(1)
    host.crash()
    world.crash()
    world.restart(later_by_seconds=seconds)
    [phone] = arrive(world, Host(SECRET))
    assert phone.session.state.hosting.party == (code if is_found else None)


def test_a_host_takes_none_of_the_partys_places():
    world, host, *_ = hosted(MAX_PARTY)
    [refused] = arrive(world, enter(host))
    world.until(lambda: len(party_of(host).rows) == MAX_PARTY, seconds=3)
    assert refused.session.refusal.code == "party-full"


def test_an_address_can_leave_only_so_many_empty_parties_open():
    world = World()
    [host] = arrive(world, Host(), origin=Origin("203.0.113.7"))
    for number in range(NEW_PARTIES.burst + 1):
        host.say_at_once(Host(bytes([number]) * 16, FRUIT))
    world.run(0.2)
    assert len(world.server.registry.parties) == NEW_PARTIES.burst
    assert host.session.refusal.code == "too-many-requests"


@pytest.mark.parametrize("when", ["live", "live, and then a crash", "finished", "ended"])
def test_playing_a_round_again_takes_back_its_points_its_pairs_and_its_report_once(database, when):
    world, host, *_ = hosted(3, 2, TABLE, World(database=database))
    play_round(world, host)
    before = (standings(host), dict(cores_party(world).pairs), dict(world.reports))
    start_round(world, host)
    world.run(6)
    if when == "ended":
        command(host, EndParty())
    if when in ("finished", "ended"):
        finish_round(world, host)
        assert set(played(host).values()) == {2} and world.reports != before[2]
    command(host, ReplayRound(2), ReplayRound(2))
    if "crash" in when:
        restart(world)
    finish_round(world, host)
    command(host, ReplayRound(2), ReplayRound(1))
    assert (standings(host), cores_party(world).pairs, world.reports) == before
    assert party_of(host).round == 1 and "replay-round" not in party_of(host).actions
    play_round(world, host)
    assert set(played(host).values()) == {2} and party_of(host).is_over


def test_playing_the_only_round_again_deletes_the_report():
    world, host, *_ = hosted()
    play_round(world, host)
    report = party_of(host).report
    command(host, ReplayRound(1))
    assert world.reports == {report: None} and party_of(host).report == ""


def test_ending_a_party_counts_the_live_round_and_shows_everyone_the_podium():
    world, host, pupil, _ = hosted(2, 5)
    start_round(world, host)
    world.run(6)
    command(host, EndParty())
    finish_round(world, host)
    command(host, StartRound(2))
    assert party_of(pupil).is_over and set(played(pupil).values()) == {1} and len(world.runners) == 1
    assert party_of(pupil).headline == party_of(host).headline and party_of(pupil).next_step is None


def test_closing_a_party_frees_every_device_and_leaves_its_pupils_the_podium_and_its_host_the_report():
    world, host, pupil, _ = hosted()
    [phone], way_in = arrive(world, Host(SECRET)), enter(host)
    start_round(world, host)
    world.run(6)
    command(host, CloseParty())
    assert [(each.session.state.hosting.party, party_of(each)) for each in (host, phone)] == [
        (None, None)
    ] * 2
    finish_round(world, pupil)
    [late], [report] = arrive(world, way_in), world.reports.values()
    assert party_of(pupil).is_over and late.session.refusal.code == "party-ended" and report.round == 1
    check_world(world)


def test_a_pupil_who_has_won_a_race_goes_back_to_the_standings_and_the_other_plays_on():
    world, host = hosted(0, 1, MatchOptions("memory", 2, 40, 12))
    [quick], [slow] = (
        arrive(world, enter(host), bots=bots_of("perfect")),
        arrive(world, enter(host), name="Slow"),
    )
    start_round(world, host)
    world.until(lambda: world.runner.snapshot(0).decided is not None)
    command(quick, LeaveMatch())
    assert party_of(quick) and not quick.session.state.room and slow.prediction().playing
    world.run(1)
    [pairing] = host.heard_of(PartyScores)[-1].pairings
    assert sorted(pairing.scores) == [0, 6] and pairing.absent == (False, False)
    finish_round(world, host)
    assert standings(host) == {"Player": (2, 1, 0, 0), "Slow": (0, 0, 0, 1)} and not notices(quick)


def test_a_pupil_who_leaves_an_undecided_match_loses_it_and_is_told_why():
    world, host, pupil, _ = hosted()
    start_round(world, host)
    world.run(4)
    command(pupil, LeaveMatch())
    finish_round(world, host)
    assert standings(pupil)["Pupil 1"] == (0, 0, 0, 1)
    assert notices(pupil) == ["You left your match in round 1."]


def test_a_pupil_is_told_that_they_came_late_missed_the_start_or_sit_out():
    world, host, _, away, sitting = hosted(3)
    command(sitting, SitOut(True))
    away.cut(6)
    start_round(world, host)
    world.run(6)
    [late] = arrive(world, enter(host))
    world.until(lambda: away.is_connected)
    world.run(0.2)
    assert notices(late) == ["You arrived too late for round 1."]
    assert notices(away) == ["You were not there in time for round 1."]
    assert next_step(late) == next_step(away) == "You play in round 2, when this round has ended."
    assert next_step(sitting).startswith("You are sitting out") and not notices(sitting)


def test_a_pupil_is_told_of_a_new_name_and_a_lock_and_is_then_offered_no_invite():
    _, host, renamed, other = hosted()
    assert "invite" in party_of(other).actions
    command(host, RenameMember("Pupil 1", "Ben"), LOCK)
    locked = "Your host has locked the party, so nobody new can join."
    assert notices(renamed) == ["Your host has changed your name to Ben.", locked]
    assert notices(other) == [locked] and "invite" not in party_of(other).actions


@pytest.mark.parametrize("wait", [start_round, play_round])
def test_someone_who_joins_once_the_last_round_is_half_over_gets_no_row(wait):
    world, host, *_ = hosted(2, 1)
    wait(world, host)
    world.run(6)
    [late] = arrive(world, enter(host), name="Late")
    finish_round(world, host)
    assert played(late) == {"Pupil 1": 1, "Pupil 2": 1} and "Late" not in repr(world.reports)


def test_the_report_has_each_pupils_own_name_and_nickname_and_only_the_host_is_told_of_it():
    world, host, *pupils = hosted()
    command(host, MAKE_UP)
    play_round(world, host)
    stored = {member.own_name: member.player for member in world.reports[party_of(host).report].members}
    assert stored == {pupil.identity.name: party_of(pupil).me for pupil in pupils}
    assert "Pupil" not in repr(stored.values()) and not party_of(pupils[0]).report


def test_there_is_one_report_for_each_party_and_each_new_start_whatever_the_server_does(database):
    world, host, *pupils = hosted(2, 1, world=World(database=database))
    play_round(world, host)
    restart(world)
    command(host, RestartParty(), RestartParty())
    play_round(world, host)
    host.do("ask", Host(SECRET, FRUIT))
    world.run(0.2)
    for pupil in pupils:
        pupil.do("ask", enter(host))
    world.run(0.2)
    play_round(world, host)
    codes = [report.code for report in world.reports.values()]
    assert len(codes) == 3 and codes[0] == codes[1] != codes[2]


@pytest.mark.parametrize("has_database", [False, True])
def test_a_report_that_the_store_fails_to_take_is_tried_again_even_after_its_party(request, has_database):
    world, host, *pupils = hosted(
        world=World(database=request.getfixturevalue("database") if has_database else None)
    )
    world.store_fails_until = 1000
    play_round(world, host)
    world.run(0.2)
    assert party_of(host).is_unsaved and not world.reports
    command(host, CloseParty())
    for pupil in pupils:
        pupil.quit()
    world.until(lambda: not world.server.registry.parties)
    world.store_fails_until = 0
    world.until(lambda: world.reports and not world.server.persistence.is_behind, seconds=10)
