"""The order of a party's standings."""

from fruitflip_server.core.party.standings import MatchResult, Member, ranks
from fruitflip_shared.game.modes.base import Tally
from fruitflip_shared.names import Player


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
    assert list(ranks(members, results, "fruit").items()) == [
        (b"c", 1),
        (b"b", 2),
        (b"a", 3),
        (b"d", 4),
        (b"e", 4),
    ]


def test_in_a_race_a_lower_score_is_better_but_not_for_giving_up_early():
    members = {key: member(0) for key in (b"quit", b"slow", b"quick")}
    results = [result((b"quit", b"slow"), (5, 900), (0, 10)), result((b"quick", None), (400, 0), (10, 0))]
    assert list(ranks(members, results, "memory")) == [b"quick", b"slow", b"quit"]
