"""Ghosts, and finding the run to race."""

import pytest

from fruitflip_client.errors import UserError
from fruitflip_client.files.profiles import Profiles
from fruitflip_client.files.progress import Progress
from fruitflip_client.terminal.ghost import find_ghost
from fruitflip_client.training.ghost import Ghost
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.replay import write_replay
from tests.client.training.logs import APPLE, ORANGE, clearing, fruit, written
from tests.end_to_end.processes import fruitflip


def solo(*kinds):
    return written("fruit", {second: fruit(0, kind) for second, kind in enumerate(kinds, 1)}, players=1)


def test_a_ghost_has_the_winners_score_at_each_play_time():
    ghost, scores = Ghost(written("fruit", {1: fruit(0, APPLE), 2: fruit(1, ORANGE)})), []
    for played in (0, 119, 120, 9999):
        ghost.follow(played)
        scores.append(ghost.scorecard.score)
    assert (ghost.name, scores) == ("Bo", [0, 0, 75, 75])


def test_a_ghost_is_the_better_player_without_any_handicap():
    ghost = Ghost(written("fruit", {1: fruit(0, ORANGE), 2: fruit(1, APPLE)}, handicaps=(2, 40)))
    ghost.follow(9999)
    assert (ghost.name, ghost.scorecard.score) == ("Ann", 75)
    assert ghost.verdict(solo(ORANGE).outcome) == "You drew with the ghost's 75."


def test_more_points_beat_a_ghost_and_in_a_race_fewer_seconds():
    assert Ghost(solo(APPLE)).verdict(solo(ORANGE).outcome) == "You beat the ghost's 50 by 25!"
    quick, slow = (written("memory", clearing(0, start), players=1, seconds=0) for start in (1, 3))
    assert Ghost(quick).verdict(slow.outcome).endswith("wins by 2.0.")


def test_a_profile_keeps_only_its_own_best_run(home):
    profiles, asked = Profiles(home / "profiles"), MatchOptions("fruit", 1, 10)
    for run in (solo(APPLE), solo(ORANGE), solo(APPLE)):
        Progress(profiles).submit_run(run, write_replay(run))
    with pytest.raises(UserError, match="Player 2 has no best run of Fruit · 10 s yet"):
        find_ghost("best", asked, None)
    profiles.close()
    assert find_ghost("best", asked, None).outcome.scorecards[0].score == 75


@pytest.mark.parametrize(
    ("mode", "asked", "length", "words"),
    [
        ("fruit", MatchOptions("memory"), None, "a replay of Fruit, not Memory"),
        ("fruit", MatchOptions("fruit", 1, 60), None, "Leave out --seconds"),
        ("table", MatchOptions("medley"), None, "no solo play"),
        ("fruit", MatchOptions("fruit"), 30, "cut off"),
    ],
)
def test_a_file_that_cannot_be_raced_says_why(tmp_path, mode, asked, length, words):
    (tmp_path / "a").write_bytes(write_replay(written(mode, {}))[:length])
    with pytest.raises(UserError, match=words):
        find_ghost(str(tmp_path / "a"), asked, None)


def test_the_command_says_that_there_is_no_best_run_before_it_opens_a_window():
    done = fruitflip("play", "memory", "--ghost", "best")
    assert done.returncode == 1 and "no best run of Memory · 20 cards yet" in done.stderr
