"""A series, two players' record, and the result that a race's winner need not wait for."""

import pytest

from fruitflip_shared.conclusions.series import keeps_tally, tally_of
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.protocol.server_messages import Series
from fruitflip_shared.text.sentence import worded
from tests.server.duels import arrive, until_playing
from tests.server.rooms import FRUIT, act, finished, friends, notice, play, propose, restart, room, standing
from tests.simulator.world import World, bots_of

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
RACE = MatchOptions("memory", cards=8)


def test_a_best_of_three_has_a_match_point_plays_a_draw_again_and_ends():
    world, ann, bo = friends(best_of=3)
    assert standing(ann) == "This is a best of 3."
    play(world, ann)
    assert standing(bo) == "This is a best of 3. Ann leads 1 to 0. Ann has match point."
    assert room(bo).main_action == "next-match" and not finished(ann).conclusion.series_headline
    play(world, None)
    play(world, bo)
    assert standing(bo).endswith("1 match was a draw. The next win takes the series.")
    play(world, bo)
    assert finished(ann).series == room(ann).series == Series((1, 2), 1, 3, 1)
    assert worded(finished(bo).conclusion.series_headline) == "You win the series, 2 to 1!"
    assert room(ann).main_action == "new-series"
    play(world, ann)
    assert finished(ann).series == Series((1, 0), 0, 3)


def test_a_restart_is_not_counted_and_leaving_forfeits_the_match_and_ends_the_series():
    world, ann, bo = friends(best_of=3)
    for action in ("ready", "restart"):
        act(ann, action)
        act(bo, action)
        until_playing(world)
    bo.quit()
    world.run(0.2)
    assert finished(ann).series == Series((1, 0), 0, 3)
    assert notice(ann) == "Bo has left. The series has ended without a winner."
    arrive(world, Join(code="ROOM"), name="Cy")
    assert (room(ann).series, room(ann).best_of, room(ann).main_action) == (None, 3, "ready")


@pytest.mark.parametrize(
    ("wins", "before", "after", "is_kept"),
    [
        ((1, 1), 3, 5, True),
        ((1, 0), 5, 3, True),
        ((2, 0), 5, 3, False),
        ((2, 0), 3, 5, False),
        ((1, 0), 1, 3, False),
    ],
)
def test_another_length_keeps_only_the_tally_of_a_series_that_goes_on(wins, before, after, is_kept):
    assert keeps_tally(tally_of(wins, 0, before), after) == is_kept


@sqlite_only
def test_a_series_starts_from_zero_and_survives_restarts_and_the_record_counts_every_match(database):
    world, ann, bo = friends(database=database)
    world.until(lambda: room(ann).record)
    assert worded(room(ann).record) == "You have not played Bo here before."
    play(world, ann)
    propose(ann, FRUIT, best_of=3)
    assert "from 0 to 0" in notice(bo)
    restart(world)
    act(bo)
    restart(world)
    assert room(bo).series is None and finished(bo).series is None
    play(world, bo)
    act(ann)
    act(bo)
    until_playing(world)
    restart(world)
    assert room(ann).series == Series((0, 1), 0, 3)
    play(world, bo)
    before = finished(ann)
    restart(world)
    assert finished(ann) == before and room(ann).series == before.series == Series((0, 2), 0, 3, 1)
    assert worded(room(bo).record) == "Your record against Ann: won 2, drew 0, lost 1."


def test_a_quick_match_pairs_only_equal_lengths_and_a_room_refuses_another_length():
    world = World()
    three, _, five = arrive(world, Join(FRUIT, best_of=3), Join(FRUIT), Join(FRUIT, best_of=5))
    [wrong] = arrive(world, Join(code=room(five).code, best_of=3))
    assert wrong.session.refusal.code == "other-series" and not world.runners
    [second] = arrive(world, Join(FRUIT, best_of=3))
    assert room(second).code == room(three).code and world.runner.is_live


@pytest.mark.parametrize(
    "asked", [Join(MatchOptions("fruit", 1), best_of=3), Join(FRUIT, rounds=2, best_of=3)]
)
def test_solo_play_and_a_party_have_no_series(asked):
    [client] = arrive(World(), asked)
    assert client.session.refusal.code == "series-needs-two"


def won_race():
    world = World()
    [ann] = arrive(world, Join(RACE, best_of=3), name="Ann", bots=bots_of("perfect"), says_ready=True)
    [bo] = arrive(world, Join(RACE, best_of=3), name="Bo", bots=bots_of("easy"), says_ready=True)
    world.until(lambda: room(ann).early_result)
    return world, ann, bo


def test_a_races_winner_has_the_result_at_once_and_asks_for_the_next_without_stopping_the_loser():
    world, ann, bo = won_race()
    early = room(ann).early_result
    assert worded(early.headline) == "You win, with 4 pairs to 0." and "cleared the board" in worded(
        early.reason
    )
    assert room(bo).early_result is None and standing(ann).endswith("You have match point.")
    act(ann, "next-match")
    assert world.runner.is_live and room(ann).early_result == early and room(ann).main_action is None
    world.until(lambda: finished(bo) and finished(ann))
    world.run(0.1)
    assert finished(bo).outcome.scorecards[1].cleared_at and notice(bo) == "Ann is ready to play again."
    act(bo)
    assert world.runner.number == 2


def test_a_program_that_has_lost_a_race_gives_up():
    world, ann, bo = won_race()
    world.run(0.1)
    bo.pilot.give_up_if_beaten(world.now)
    assert world.until(lambda: finished(ann)) < 0.3 and finished(ann).outcome.winner == 0


def test_the_servers_bot_stops_as_soon_as_it_has_lost():
    world = World()
    [ann] = arrive(world, Join(RACE, bot="easy"), bots=bots_of("perfect"))
    world.until(lambda: world.match.decided is not None)
    assert world.until(lambda: finished(ann)) < 0.2 and finished(ann).outcome.winner == 0
