"""Stars, kind words and avatars."""

import pytest

from fruitflip_assets import picture
from fruitflip_client.avatars import AVATARS, BOT_AVATAR, avatars_of
from fruitflip_shared.conclusions.praise import kind_word, stars_for
from fruitflip_shared.conclusions.viewer import Viewer
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.outcome import Ended, Outcome
from fruitflip_shared.game.settings import SOLO, MatchOptions
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.names import Player


def ending(ended, *scores, winner=None, oranges=0):
    standings = tuple(Scorecard(score, 0, 0, (oranges, 0, 0), 0, 0, None) for score in scores)
    return Outcome(ended, winner, 3600, standings)


@pytest.mark.parametrize(("oranges", "stars"), [(0, 0), (1, 1), (19, 1), (20, 2), (40, 3)])
def test_fruit_earns_stars_by_what_was_hit_whatever_the_bounces_cost(oranges, stars):
    settings = settings_for(MatchOptions("fruit", SOLO))
    assert stars_for(settings, ending(Ended.TIME, -450, oranges=oranges)) == stars


@pytest.mark.parametrize(
    ("ended", "tenths", "stars"),
    [(Ended.TIME, 100, 0), (Ended.CLEARED, 1301, 1), (Ended.CLEARED, 1300, 2), (Ended.CLEARED, 700, 3)],
)
def test_a_cleared_board_earns_stars_by_its_score(ended, tenths, stars):
    assert stars_for(settings_for(MatchOptions("memory", SOLO)), ending(ended, tenths)) == stars


def test_a_loser_gets_a_kind_word_and_is_only_called_close_when_they_were():
    bo = Viewer(settings_for(MatchOptions("fruit")), (Player("Bo", False), Player("Ann", False)), 0)
    assert kind_word(bo, ending(Ended.TIME, 90, 100, winner=1, oranges=9)).english == "So close, Bo!"
    assert kind_word(bo, ending(Ended.TIME, 10, 100, winner=1, oranges=9)).english == "Good try, Bo!"
    assert not kind_word(bo, ending(Ended.FORFEIT, 10, 100, winner=1))
    assert not kind_word(bo, ending(Ended.TIME, 10, 10))


@pytest.mark.parametrize(("scores", "oranges"), [((-810, -135), 9), ((-900, -800), 2), ((-801, -800), 0)])
def test_a_gap_is_not_close_just_because_both_scores_are_far_below_zero(scores, oranges):
    bo = Viewer(settings_for(MatchOptions("fruit")), (Player("Bo", False), Player("Ann", False)), 0)
    assert kind_word(bo, ending(Ended.TIME, *scores, winner=1, oranges=oranges)).key != "praise.close"


@pytest.mark.parametrize(
    ("ended", "pairs", "key"),
    [
        (Ended.CLEARED, 0, "praise.next-time"),
        (Ended.CLEARED, 9, "praise.next-time"),
        (Ended.TIME, 0, "praise.next-time"),
        (Ended.TIME, 9, "praise.close"),
    ],
)
def test_a_racer_who_gave_up_or_found_no_pair_is_not_praised(ended, pairs, key):
    bo = Viewer(settings_for(MatchOptions("memory")), (Player("Bo", False), Player("Ann", False)), 0)
    cards = (Scorecard(301, pairs, 0, (0, 0, 0), 0, 0, None), Scorecard(300, 10, 0, (0, 0, 0), 0, 0, 1800))
    assert kind_word(bo, Outcome(ended, 1, 1806, cards)).key == key


def test_two_players_never_share_an_animal_and_a_bot_is_a_robot():
    assert avatars_of([Player("Ann", False), Player("nnA", False)]) == ["panda", "penguin"]
    assert avatars_of([Player("Ann", is_bot=True), Player("Ann", False)]) == [BOT_AVATAR, "panda"]
    assert all(picture(f"avatars/{name}") for name in (*AVATARS, BOT_AVATAR))
