"""Gentle play and handicaps, and the files that hold them."""

import pytest

from fruitflip_shared.game.handicap import Performance, balancing_handicaps, performance_in
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.log import log_of, rules_version_for
from fruitflip_shared.game.modes import MODES, settings_for
from fruitflip_shared.game.prediction import Prediction
from fruitflip_shared.game.settings import BOARD_SIZES, MatchOptions, Venue
from fruitflip_shared.leaderboards import best_name
from fruitflip_shared.protocol.features import needed_for
from tests.shared.matches import clear, do, flip, playing, scorecard, seen_by, twin_of, wait


def hit(match, seat, kind=0):
    match.advance([Input(Act.HIT, seat, kind, match.fruits()[kind].appearance)])


def test_gentle_bounces_are_free_on_the_server_and_in_a_prediction():
    match = playing("fruit", 1, gentle=True)
    hit(match, 0)
    wait(match, 300)
    predicted = Prediction(seen_by(match, 0), match.tick + 300, match.settings).with_penalties(
        scorecard(match)
    )
    assert predicted.bounces > scorecard(match).bounces > 0
    assert predicted.score == scorecard(match).score == 75


def test_a_gentle_mismatch_takes_only_what_there_is_and_leaves_no_debt():
    match = playing("medley", 1, gentle=True)
    flip(match, 0, 1, 0, 1)
    assert (scorecard(match).mismatches, scorecard(match).score) == (3, 0)
    hit(match, 0)
    flip(match, 0)
    assert scorecard(match).score == 75 - 40


def test_a_gentle_race_may_run_ten_minutes():
    assert settings_for(MatchOptions("memory", gentle=True)).seconds == 600


def test_a_handicap_multiplies_earnings_and_not_penalties():
    match = playing("table", handicaps=(5, 2))
    flip(match, *range(twin_of(0) + 1), 0)
    counts = scorecard(match)
    assert counts.pairs and counts.mismatches and counts.score == 500 * counts.pairs - 40 * counts.mismatches


def test_in_a_race_a_handicap_divides_the_score_and_the_next_one_is_worked_out_without_it():
    match = playing("memory", handicaps=(2, 4))
    clear(match, 0)
    wait(match, 2400)
    clear(match, 1)
    quick, slow = (each.cleared_at // 6 + 10 * each.mismatches for each in match.outcome.scorecards)
    assert [each.score for each in match.outcome.scorecards] == [quick, slow // 2]
    assert balancing_handicaps(match.settings, [performance_in(match.settings, match.outcome)]) == (
        2,
        round(2 * slow / quick),
    )


def test_only_the_stronger_player_rests_after_a_fruit():
    match = playing("fruit", handicaps=(2, 8))
    hit(match, 0)
    hit(match, 1)
    hit(match, 1)
    wait(match, 116)
    hit(match, 0, kind=1)
    assert (scorecard(match, 0).hits, scorecard(match, 1).hits) == ((1, 0, 0), (2, 0, 0))
    hit(match, 0, kind=1)
    assert scorecard(match, 0).hits == (1, 1, 0)


@pytest.mark.parametrize(
    ("earned", "lost", "handicaps"),
    [
        ((400, 1000), (0, 0), (5, 2)),
        ((1000, 400), (0, 200), (2, 6)),
        ((1000, 950), (0, 0), (2, 2)),
        ((0, 0), (0, 0), (2, 2)),
        ((0, 50), (0, 0), (40, 2)),
        ((25, 5000), (0, 0), (40, 2)),
    ],
)
def test_auto_takes_the_factor_that_would_have_made_the_totals_equal(earned, lost, handicaps):
    assert balancing_handicaps(settings_for(MatchOptions("fruit")), [Performance(earned, lost)]) == handicaps


def test_just_the_settings_that_need_a_feature_need_the_newer_rules():
    every = [settings_for(MatchOptions(mode, cards=cards)) for mode in MODES for cards in BOARD_SIZES]
    options = ({"gentle": True}, {"handicaps": (3, 2)}, {"handicaps": (0, 2)}, {"venue": Venue.LOCAL})
    newer = [playing("table", **each).settings for each in options]
    assert [rules_version_for(each) for each in every] == [2 if needed_for(each) else 1 for each in every]
    assert all(needed_for(each) and rules_version_for(each) == 2 for each in newer)


def test_a_match_against_ones_own_bot_keeps_the_first_rules_until_it_is_paused():
    match = playing("fruit", venue=Venue.LOCAL)
    assert log_of(match).rules_version == 1
    do(match, Act.PAUSE)
    assert log_of(match).rules_version == 2


def test_every_board_and_gentle_play_have_best_scores_of_their_own():
    solo = [
        MatchOptions("medley", 1, None, cards, gentle) for gentle in (False, True) for cards in (12, 20, 24)
    ]
    assert [best_name(settings_for(options)) for options in solo] == [
        *("medley-90-12", "medley-90", "medley-90-24"),
        *("medley-90-12-gentle", "medley-90-gentle", "medley-90-24-gentle"),
    ]
