"""The ladder of bots."""

import pytest
from msgspec.structs import replace

from fruitflip_client.errors import UserError
from fruitflip_client.files.profiles import Profiles
from fruitflip_client.files.progress import Progress
from fruitflip_client.training.ladder import level_after, level_beaten
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.names import Player
from tests.client.training.logs import APPLE, PLAYERS, fruit, written


def test_the_next_bot_is_the_one_above_the_best_beaten():
    assert [level_after(best) for best in (None, *Level)] == [*Level, None]


@pytest.mark.parametrize(
    ("scorer", "is_bot", "level"), [(0, True, "hard"), (1, True, None), (0, False, None)]
)
def test_only_a_win_over_a_bot_counts(scorer, is_bot, level):
    replay = written("fruit", {1: fruit(scorer, APPLE)})
    assert level_beaten(replace(replay, players=(PLAYERS[0], Player("Hard bot", is_bot))), 0) == level


@pytest.mark.parametrize("option", [{"gentle": True}, {"handicaps": (5, 2)}, {"handicaps": (2, 5)}])
def test_a_gentle_or_handicapped_win_does_not_count(option):
    replay = replace(written("fruit", {1: fruit(0, APPLE)}), players=(PLAYERS[0], Player("Hard bot", True)))
    log = replace(replay.log, settings=replace(replay.log.settings, **option))
    assert level_beaten(replace(replay, log=log), 0) is None


def test_a_lesser_win_changes_nothing_and_a_later_version_is_never_written_over(home):
    profiles = Profiles(home)
    progress = Progress(profiles)
    assert progress.submit_win("fruit", Level.HARD) and not progress.submit_win("fruit", Level.EASY)
    assert (progress.beaten(), Progress(Profiles(home)).beaten()) == ({"fruit": "hard"}, {})
    (path := profiles.own_folder / "ladder.json").write_text(later := '{"version": 2, "beaten": {}}')
    with pytest.raises(UserError, match="cannot be read"):
        progress.submit_win("fruit", Level.PERFECT)
    assert path.read_text() == later
