"""Counts, pauses, absences and logs."""

from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.log import log_of, replay
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.modes import MODES, settings_for
from fruitflip_shared.game.outcome import Outcome
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.record import pack
from tests.shared.matches import SEED, do, flip, playing, read_log, seen_by, wait

LOGS = Path(__file__).parents[2] / "fixtures" / "logs"


def ticks_until(match, phase):
    start = match.tick
    while match.phase is not phase:
        assert match.tick < start + 5000
        match.advance()
    return match.tick - start


@pytest.mark.parametrize(("players", "count"), [(1, 0), (2, 180)])
def test_two_players_begin_with_a_countdown_and_one_at_once(players, count):
    assert ticks_until(Match(settings_for(MatchOptions("fruit", players)), SEED), Phase.PLAYING) == count


def test_a_pause_stops_movement_clock_and_clicks_and_ends_with_a_countdown():
    match = playing("medley")
    do(match, Act.PAUSE, 1)
    before = seen_by(match, 0)
    flip(match, 0)
    do(match, Act.RESUME, 0)
    after = seen_by(match, 0)
    assert (after.played, after.fruits, after.boards, after.pauser) == (
        before.played,
        before.fruits,
        before.boards,
        1,
    )
    do(match, Act.RESUME, 1)
    assert ticks_until(match, Phase.PLAYING) == 60


def test_each_of_two_players_has_three_pauses_of_ten_seconds():
    match = playing("fruit")
    for _ in range(3):
        do(match, Act.PAUSE)
        assert ticks_until(match, Phase.COUNTDOWN) == 600
    do(match, Act.PAUSE, 0)
    assert match.phase is Phase.COUNTDOWN
    do(match, Act.PAUSE, 1)
    assert match.phase is Phase.PAUSED


def test_solo_pauses_have_no_limit_and_no_countdown():
    match = playing("fruit", 1)
    for _ in range(5):
        do(match, Act.PAUSE)
        wait(match, 700)
        assert match.phase is Phase.PAUSED
        do(match, Act.RESUME)
        assert match.phase is Phase.PLAYING


def test_thirty_seconds_of_absence_over_the_whole_match_are_a_forfeit():
    match = playing("fruit")
    do(match, Act.DROP)
    wait(match, 1199)
    do(match, Act.RETURN)
    do(match, Act.DROP)
    assert ticks_until(match, Phase.OVER) == 600
    assert (match.outcome.ended, match.outcome.winner, match.outcome.played) == ("forfeit", 1, 1)


def test_a_match_that_both_have_left_for_good_is_void():
    match = playing("fruit")
    do(match, Act.DROP, 0)
    do(match, Act.LEAVE, 1)
    ticks_until(match, Phase.OVER)
    assert (match.outcome.ended, match.outcome.winner) == ("void", None)


def test_untimed_play_stops_after_an_hour():
    assert settings_for(MatchOptions("memory", 1)).limit_ticks == 60 * 60 * 60


inputs = st.builds(
    Input,
    st.sampled_from([*Act, *[Act.FLIP, Act.HIT] * 12]),
    st.integers(0, 1),
    st.integers(0, 21),
    st.integers(0, 1),
)


@given(st.sampled_from(list(MODES)), st.lists(st.tuples(st.integers(0, 40), st.lists(inputs, max_size=3))))
def test_the_same_inputs_give_the_same_match(mode, script):
    match = playing(mode, seconds=5)
    for ticks, given_inputs in script:
        wait(match, ticks)
        match.advance(given_inputs)
    again = replay(read_log(pack(log_of(match))))
    assert (again.outcome, again.inputs, seen_by(again, 1)) == (
        match.outcome,
        match.inputs,
        seen_by(match, 1),
    )


@pytest.mark.parametrize("mode", MODES)
def test_the_recorded_log_of_each_mode_gives_its_recorded_outcome(mode):
    outcome = replay(read_log((LOGS / f"{mode}.log").read_bytes())).outcome
    assert outcome == msgspec.json.decode((LOGS / f"{mode}.json").read_bytes(), type=Outcome)
