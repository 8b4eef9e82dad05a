"""The ladder of bots."""

import pytest
from msgspec.structs import replace

from fruitflip_client.errors import UserError
from fruitflip_client.files.profiles import Profiles
from fruitflip_client.files.progress import Progress
from fruitflip_client.training.ladder import counts_as_win, level_after
from fruitflip_shared.bots.skill import Level
from tests.client.training.logs import APPLE, fruit, written


def test_the_next_bot_is_the_one_above_the_best_beaten():
    assert [level_after(best) for best in (None, *Level)] == [*Level, None]


def test_only_the_winner_has_a_win():
    replay = written("fruit", {1: fruit(0, APPLE)})
    assert [counts_as_win(replay, seat) for seat in range(2)] == [True, False]


@pytest.mark.parametrize("option", [{"gentle": True}, {"handicaps": (5, 2)}, {"handicaps": (2, 5)}])
def test_a_gentle_or_handicapped_win_does_not_count(option):
    replay = written("fruit", {1: fruit(0, APPLE)})
    log = replace(replay.log, settings=replace(replay.log.settings, **option))
    assert not counts_as_win(replace(replay, log=log), 0)


def test_a_lesser_win_changes_nothing_and_a_later_version_is_never_written_over(home):
    profiles = Profiles(home)
    progress = Progress(profiles)
    assert progress.submit_win("fruit", Level.HARD) and not progress.submit_win("fruit", Level.EASY)
    assert (progress.beaten(), Progress(Profiles(home)).beaten()) == ({"fruit": "hard"}, {})
    (path := profiles.own_folder / "ladder.json").write_text(later := '{"version": 2, "beaten": {}}')
    with pytest.raises(UserError, match="cannot be read"):
        progress.submit_win("fruit", Level.PERFECT)
    assert path.read_text() == later
