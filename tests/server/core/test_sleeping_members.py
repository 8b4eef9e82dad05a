"""A party whose members sleep: joining a round late, its deadline, and what everyone is told."""

from contextlib import closing

import pytest

from fruitflip_server.store.database import Database
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol import party_commands as commands
from fruitflip_shared.protocol.client_messages import Resume, StartRound
from fruitflip_shared.protocol.party_commands import PartySwitch
from fruitflip_shared.text.sentence import worded
from tests.server.duels import arrive
from tests.server.parties import command, enter, hosted, party_of
from tests.simulator.decks import words
from tests.simulator.world import World

FRUIT = MatchOptions("fruit", 2, 20)
FIRST_HALF_SECONDS, DEADLINE_SECONDS = 13, 58  # Of such a round.


def class_of(pupils, rounds=2, options=FRUIT, world=None, **more):
    """Give the world, the host and the pupils, who never click."""
    world, host, *members = hosted(pupils, rounds, options, world, **more)
    for member in members:
        member.pilot = None
    return world, host, *members


def told(client):
    party = party_of(client)
    return worded(party.headline, party.next_step, *party.notices)


def played(host):
    return [row.wins + row.draws + row.losses for row in party_of(host).rows]


def finish_round(world, host):
    return world.until(lambda: not party_of(host).is_round_live, 100)


def opponent(client):
    started = client.session.state.match.started
    return started.players[1 - started.seat].name


def test_nobody_misses_a_match_at_a_party_in_which_every_phone_sleeps_between_all_rounds():
    world, host, *pupils = class_of(5, rounds=3)
    command(host, commands.SetPartySwitch(PartySwitch.LOCKED, True))
    for number, minutes in enumerate((0, 25, 0.2), 1):
        for place, pupil in enumerate(pupils):
            pupil.sleep(silently=place % 2 == 0)
        world.skip(60 * minutes)
        command(host, StartRound(number))
        for pupil, seconds in zip(pupils[number:] + pupils[:number], (1, 3, 5, 8, 12), strict=True):
            world.scheduler.at(world.now + seconds, pupil.wake)
        assert finish_round(world, host) < DEADLINE_SECONDS and played(host) == [number] * 5
    world.run(0.1)
    assert party_of(host).is_over
    assert [[result.replay.outcome.ended for result in pupil.results] for pupil in pupils] == [
        ["time"] * 3
    ] * 5
    assert [len(member.matches) for member in world.reports[party_of(host).report].members] == [3] * 5


def test_latecomers_wait_for_each_other_or_get_the_bot_and_play_until_the_others_finish():
    world, host, ann, bo, cy = class_of(3)
    for pupil in (ann, bo, cy):
        pupil.sleep()
    world.run(0.2)
    command(host, StartRound(1))
    assert (
        told(host) == "Round 1 of 2 is waiting for players 3 players are away, and can still join this round."
    )
    assert "end-round" in party_of(host).actions and "start-round" not in party_of(host).actions
    ann.wake()
    world.run(2)
    assert "You play in round 1. Finding you an opponent…" in told(ann)
    bo.wake()
    world.run(3)
    assert opponent(ann) == "Pupil 2" and ann.session.state.match.started.settings.seconds == 16
    [late] = arrive(world, enter(host))
    world.run(4)
    assert "bot" in opponent(late).lower() and party_of(host).awaited == 1
    world.run(4)
    cy.wake()
    world.run(1)
    assert "You were not there in time for round 1." in told(cy) and not party_of(host).notices
    world.until(lambda: ann.results)
    assert world.until(lambda: late.results) < 1


@pytest.mark.parametrize("ending", [(), (commands.EndRound(1),), (commands.ReplayRound(1),)])
def test_a_round_that_nobody_wakes_for_is_played_again(ending):
    world, host, pupil = class_of(1)
    pupil.sleep(silently=not ending)
    world.run(0.1)
    command(host, StartRound(1), *ending)
    assert finish_round(world, host) < (1 if ending else FIRST_HALF_SECONDS)
    assert told(host) == "Next: round 1 of 2" and played(host) == [0] and not world.reports


@pytest.mark.parametrize("moves_on", [False, True])
def test_a_round_whose_tables_finish_early_stays_open_unless_the_host_moves_on(moves_on):
    world, host, ann, bo, cy = class_of(3, options=MatchOptions("fruit", 2, 60))
    cy.sleep()
    world.run(0.2)
    command(host, StartRound(1))
    bo.quit()
    world.until(lambda: not party_of(host).match_rooms)
    assert party_of(host).is_round_live and {"start-round", "end-round"} <= set(party_of(host).actions)
    if moves_on:
        command(host, StartRound(2))
        assert len(world.reports) == 1
    cy.wake()
    world.until(lambda: cy.session.state.match, 5)
    assert party_of(cy).round == 1 + moves_on and len(ann.results) == 1


def test_the_deadline_stops_every_table_and_is_not_used_up_by_a_pause_or_a_restart(tmp_path):
    with closing(Database(str(tmp_path / "store.db"))) as database:
        world, host, ann, bo = hosted(2, 2, FRUIT, World(database=database))
        bo.pilot = None
        command(host, StartRound(1))
        world.run(6)
        command(host, commands.SetPartySwitch(PartySwitch.PAUSED, True))
        world.run(DEADLINE_SECONDS)
        command(host, commands.SetPartySwitch(PartySwitch.PAUSED, False))
        world.run(4)
        world.crash()
        world.run(DEADLINE_SECONDS)
        world.restart()
        world.run(6)
        for pupil in (ann, ann, ann, bo, bo, bo):
            pupil.do("hold_pause", True)
            world.run(10.5)
        world.until(lambda: ann.results, 10)
        world.run(0.1)
        outcome = ann.results[0].replay.outcome
        assert outcome.winner == ann.results[0].seat and 4 * 60 < outcome.played < 20 * 60
        assert worded(*ann.session.state.room.notice).startswith("The round's time ran out.")
        finish_round(world, host)
        world.run(0.1)
        assert world.reports[party_of(host).report].members[0].matches[0].stop == "time"


def test_a_member_who_slept_through_their_match_is_told_how_it_ended():
    world, host, ann, _ = class_of(2)
    command(host, StartRound(1))
    world.run(4)
    ann.sleep()
    finish_round(world, host)
    world.skip(25 * 60)
    ann.wake()
    world.run(1)
    assert "You were away for more than 30 seconds, so you lost your match in round 1." in told(ann)


def test_a_latecomer_gets_the_lessons_board_and_its_check_and_not_before_their_match():
    world = World()
    deck = world.upload(words(12))
    world, host, ann, bo = class_of(2, 1, MatchOptions("table", 2, 8, 12), world, deck=deck)
    bo.sleep(silently=True)
    command(host, StartRound(1))
    board = set(ann.session.state.match.started.pairs)
    world.run(4)
    assert ann.session.state.match is None and party_of(ann).check is None
    bo.wake()
    world.until(lambda: bo.session.state.match, 1)
    assert set(bo.session.state.match.started.pairs) == board
    finish_round(world, host)
    world.run(1)
    assert party_of(ann).check.question and party_of(bo).check.question


def test_a_member_may_come_back_under_another_name_until_they_have_played_or_been_renamed():
    world, host, ann, bo = class_of(2, options=MatchOptions("fruit", 2, 5))

    def names_after(*names):
        for pupil, name in zip((ann, bo), names, strict=True):
            arrive(world, Resume(), name=name, secret=pupil.identity.secret)
        return sorted(row.player.name for row in party_of(host).rows)

    assert names_after("Sam", "Sam") == names_after("Sam", "Sam") == ["Sam", "Sam (2)"]
    command(host, commands.RenameMember("Sam (2)", "Bo"))
    assert names_after("Ann", "Rude") == ["Ann", "Bo"]
    command(host, StartRound(1))
    finish_round(world, host)
    assert names_after("Annie", "Bob") == ["Ann", "Bo"]
