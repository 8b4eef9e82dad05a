"""A result is stored before it is seen, is the same wherever it is shown, and is rated only if it is fair."""

import pytest

from fruitflip_client.wording import headline
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.protocol.client_messages import AskHistory, Join
from fruitflip_shared.protocol.listings import History, Verdict
from fruitflip_shared.protocol.party_commands import EndRound
from fruitflip_shared.protocol.server_messages import Finished, Saved, SaveStatus
from fruitflip_shared.replay import recompute_outcome
from fruitflip_shared.text.sentence import worded
from tests.server.core.test_party import ENTER, finish_round, party_of, play_round, played, start_round
from tests.server.duels import duel, hit, until_playing, until_results
from tests.simulator.liars import Always
from tests.simulator.network import Conditions
from tests.simulator.world import World, bots_of

FRUIT = MatchOptions("fruit", 2, 8)
RATED = Join(MatchOptions("fruit"))


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'store.db'}"


def has_heard_the_end(client):
    return any(snapshot.phase is Phase.OVER for snapshot in client.heard_of(Snapshot)) or client.heard_of(
        Finished
    )


def test_a_crash_at_the_moment_that_a_result_is_sent_does_not_change_it(database):
    world, ann, bo = duel("fruit", seconds=5, database=database)
    world.run(4.7)
    hit(ann)
    world.until(lambda: has_heard_the_end(ann))
    world.crash()
    world.run(1)
    world.restart()
    world.run(10)
    assert world.runner.ending.finished.outcome.winner == 0
    assert {sent.replay for client in (ann, bo) for sent in client.heard_of(Finished)} == {
        world.runner.ending.finished.replay
    }


def test_with_a_hung_store_the_result_is_shown_as_not_saved_yet_and_later_as_saved(database):
    world, ann, _ = duel("fruit", seconds=5, database=database)
    world.run(4.5)
    world.store_hangs_until = world.now + 4
    until_results(world)
    assert world.now < world.store_hangs_until
    world.run(5)
    assert [saved.save_status for saved in ann.heard_of(Saved)] == [SaveStatus.DELAYED, SaveStatus.SAVED]


def test_a_partys_host_is_told_while_the_store_fails(database):
    world, host = party_of(3, 2, FRUIT, World(database=database), sits_out=True)
    start_round(world, host)
    world.store_fails_until = world.now + 5
    assert world.until(lambda: host.session.state.party.is_unsaved) < 2
    world.until(lambda: not host.session.state.party.is_unsaved)


def test_the_standings_the_result_the_replay_and_history_agree_on_a_round_that_the_host_ends(database):
    world, host = party_of(1, 1, MatchOptions("memory"), World(database=database), sits_out=True)
    leader, idler = world.add("Ann", ENTER, bots=bots_of("perfect")), world.add("Bo", ENTER)
    world.run(0.3)
    start_round(world, host)
    seat = leader.session.state.match.started.seat
    world.until(lambda: leader.session.state.match.latest.seats[seat].scorecard.pairs == 8)
    host.do("say", EndRound(1))
    finish_round(world, host)
    replay = leader.results[-1].replay
    assert headline(replay, seat) == "You win, with 8 pairs to 0."
    assert headline(replay, 1 - seat) == "Ann wins, with 8 pairs to 0."
    assert recompute_outcome(replay) == replay.outcome == idler.results[-1].replay.outcome
    assert [(row.player.name, row.wins, row.losses) for row in host.session.state.party.rows] == [
        ("Ann", 1, 0),
        ("Bo", 0, 1),
    ]
    leader.do("say", AskHistory())
    world.run(0.3)
    [row] = leader.heard_of(History)[-1].rows
    assert (row.verdict, row.race_counts.figures) == (Verdict.WON, (8, 0))


@pytest.mark.parametrize("pupils", [2, 3])
def test_a_round_from_which_everyone_was_cut_off_counts_for_nothing_and_is_not_used_up(pupils):
    world, host = party_of(pupils + 1, 1, MatchOptions("fruit", 2, 20), sits_out=True)
    start_round(world, host)
    world.run(8)
    for pupil in world.clients[1:]:
        pupil.cut(40)
    finish_round(world, host)
    party = host.session.state.party
    assert all(runner.ending.finished.outcome.ended is Ended.VOID for runner in world.runners.values())
    assert party.round == 0 and {row.rank for row in party.rows} == {1}
    world.until(lambda: all(row.present for row in host.session.state.party.rows))
    play_round(world, host)
    assert set(played(host).values()) == {1}


def rated_match(database, ping=20, liar=None, levels=("perfect", "easy")):
    world = World(database=database)
    ann = world.add("Ann", RATED, Conditions(ping), bots_of(levels[0]))
    world.until(lambda: ann.session.state.room)
    bo = world.add("Bo", RATED, Conditions(20), bots_of(levels[1]))
    until_playing(world)
    told = [client.session.state.room.has_high_ping for client in (ann, bo)]
    if liar:
        lying = liar(ann)
        ann.session.click = lambda *click: lying.click(*click)[0]
    [outcome, _] = until_results(world)
    world.run(0.5)
    is_rated = bool(bo.session.state.match.saved.ratings)
    assert is_rated != ("a ping is over 300 ms" in worded(*bo.session.state.room.notice))
    return told, outcome.winner, is_rated


def test_a_match_with_a_far_but_honest_player_is_rated(database):
    assert rated_match(database, ping=200) == ([False, False], 0, True)


def test_a_match_with_a_high_ping_before_play_is_not_rated_and_both_players_are_told(database):
    assert rated_match(database, ping=400) == ([True, True], 0, False)


def test_a_win_by_backdating_every_click_changes_no_rating(database):
    assert rated_match(database, liar=Always) == ([False, False], 0, False)


def test_a_loss_after_backdating_every_click_is_rated(database):
    assert rated_match(database, liar=Always, levels=("easy", "perfect")) == ([False, False], 1, True)
