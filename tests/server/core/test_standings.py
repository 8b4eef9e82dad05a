"""The order of a party's standings."""

import pytest

from fruitflip_server.core.party.standings import MatchResult, Member, bot_level, merits, ranks, rows
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes.base import Tally
from fruitflip_shared.names import Player
from fruitflip_shared.text.sentence import worded


def member(wins, *opponents):
    return Member(Player("Name", False), "", "", opponents=list(opponents), wins=wins)


def result(keys, scores, pairs=(0, 0)):
    standings = tuple(Tally(taken).scorecard(score) for score, taken in zip(scores, pairs, strict=True))
    return MatchResult(1, "0", keys, "time", 0, standings, (0, 0))


def test_ties_are_broken_by_opponents_points_and_then_by_score():
    members = {
        b"a": member(1, b"d"),
        b"b": member(1, None),
        b"c": member(1, b"a"),
        b"d": member(0),
        b"e": member(0),
    }
    results = [result((b"a", None), (10, 0)), result((b"b", None), (20, 0)), result((b"c", None), (-5, 0))]
    assert list(ranks(merits(members, results, "fruit")).items()) == [
        (b"c", 1),
        (b"b", 2),
        (b"a", 3),
        (b"d", 4),
        (b"e", 4),
    ]


def test_in_a_race_a_lower_score_is_better_but_not_for_giving_up_early():
    members = {key: member(0) for key in (b"quit", b"slow", b"quick")}
    results = [result((b"quit", b"slow"), (5, 900), (0, 10)), result((b"quick", None), (400, 0), (10, 0))]
    assert list(ranks(merits(members, results, "memory"))) == [b"quick", b"slow", b"quit"]


def tie_breaks(members, results, mode):
    return [worded(row.tie_break) for row in rows(members, merits(members, results, mode))]


def test_a_row_that_wins_a_tie_says_why_and_no_other_row_does():
    members = {b"a": member(1), b"b": member(1), b"c": member(1, b"a"), b"d": member(0), b"e": member(0)}
    assert tie_breaks(members, [result((b"a", b"b"), (20, 10))], "fruit") == [
        "had stronger opponents",
        "had a better score",
        "",
        "",
        "",
    ]


@pytest.mark.parametrize(
    ("pairs", "reason"), [((10, 1), "found more pairs"), ((10, 10), "had a better score")]
)
def test_a_races_tie_is_broken_by_pairs_and_then_by_score(pairs, reason):
    members, race = {b"a": member(0), b"b": member(0)}, result((b"a", b"b"), (405, 900), pairs)
    assert tie_breaks(members, [race], "memory") == [reason, ""]


@pytest.mark.parametrize(
    ("story", "level"),
    [
        ("", "easy"),
        ("W", "medium"),
        ("WWW", "hard"),
        ("WWWL", "medium"),
        ("LLW", "medium"),
        ("WDF", "medium"),
    ],
)
def test_the_bot_starts_easy_and_follows_what_the_pupils_win_lose_draw_or_forfeit(story, level):
    endings = {"W": ("time", 0), "L": ("time", 1), "D": ("time", None), "F": ("forfeit", 1)}
    against_bot = result((b"a", None), (0, 0))._replace(bot=Level.EASY)
    results = [against_bot._replace(stop=endings[each][0], winner=endings[each][1]) for each in story]
    assert bot_level([*results, result((b"a", b"b"), (0, 0))]) == level
