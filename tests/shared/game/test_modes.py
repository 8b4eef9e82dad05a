"""Each mode's score, and its winner."""

import pytest

from fruitflip_shared.game.board import deal
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.modes import OptionsError, settings_for
from fruitflip_shared.game.modes.memory import race_score
from fruitflip_shared.game.rng import RandomStream
from fruitflip_shared.game.settings import MatchOptions
from tests.shared.matches import SEED, SEQUENCE, clear, do, flip, playing, scorecard, seen_by, twin_of, wait

TWIN = twin_of(0)


def blow_whistle(match):
    wait(match, match.settings.limit_ticks)
    do(match, Act.WHISTLE)
    return match.outcome


@pytest.mark.parametrize(
    ("options", "seconds", "cards"),
    [
        (MatchOptions("memory", 1), 0, 20),
        (MatchOptions("memory", 2, cards=36), 216, 36),
        (MatchOptions("fruit", 2, cards=24), 60, 0),
        (MatchOptions("fruit", 1, 0), 0, 0),
        (MatchOptions("table"), 90, 20),
        (MatchOptions("medley", 1), 90, 20),
    ],
)
def test_each_mode_has_its_default_length(options, seconds, cards):
    assert (settings_for(options).seconds, settings_for(options).cards) == (seconds, cards)


@pytest.mark.parametrize(
    "options",
    [
        MatchOptions("chess"),
        MatchOptions("table", 1),
        MatchOptions("fruit", 2, 0),
        MatchOptions("fruit", 1, 4),
        MatchOptions("fruit", 1, 601),
        MatchOptions("memory", cards=22),
    ],
)
def test_a_match_that_the_rules_lack_is_refused(options):
    with pytest.raises(OptionsError):
        settings_for(options)


def test_a_memory_score_is_seconds_to_a_tenth_plus_mismatches():
    assert race_score(round(88.4 * 60) + 5, 32) == 1204


def test_solo_memory_ends_at_the_last_pair():
    match = playing("memory", 1)
    clear(match)
    outcome = match.outcome
    assert (outcome.ended, outcome.winner, outcome.scorecards[0].pairs) == ("cleared", None, 10)
    assert outcome.scorecards[0].score == match.inputs[-1][0] // 6 + 10 * outcome.scorecards[0].mismatches


def test_two_clicks_on_one_tick_both_count_in_order():
    match = playing("memory", 1)
    match.advance([Input(Act.FLIP, 0, 4), Input(Act.FLIP, 0, 9)])
    assert (scorecard(match).mismatches, seen_by(match, 0).boards[0].open) == (1, (9,))


def test_racers_have_equal_luck_and_see_only_their_own_cards():
    match = playing("memory")
    flip(match, 3)
    flip(match, 17, seat=1)
    assert [[(up.card, up.face) for up in seen_by(match, seat).boards[0].up] for seat in (0, 1)] == [
        [(3, SEQUENCE[0])],
        [(17, SEQUENCE[0])],
    ]
    assert len(seen_by(match, 0).boards) == 1


def test_a_spectator_of_a_race_sees_a_card_only_once_both_have_got_that_far():
    match = playing("memory")
    flip(match, 3, 4)
    assert [board.up for board in seen_by(match, None).boards] == [(), ()]
    flip(match, 17, seat=1)
    shown = [[(up.card, up.face) for up in board.up] for board in seen_by(match, None).boards]
    assert shown == [[(3, SEQUENCE[0])], [(17, SEQUENCE[0])]]


def test_both_racers_find_the_same_sides_wherever_they_click():
    match, found = playing("memory"), ([], [])
    for card in range(20):
        for seat, clicked in enumerate((card, 19 - card)):
            flip(match, clicked, seat=seat)
            found[seat].extend(up.side for up in seen_by(match, seat).boards[0].up if up.card == clicked)
    assert found[0] == found[1] and sorted(found[0]) == [0] * 10 + [1] * 10


@pytest.mark.parametrize("mode", ["memory", "table", "medley", "turns"])
def test_the_first_card_of_a_match_may_be_a_front_or_a_back(mode):
    sides = set()
    for number in range(16):
        match = playing(mode, seed=bytes([number]) * len(SEED))
        for seat in (0, 1):  # In turns, either may start.
            flip(match, 0, seat=seat)
        sides.update(up.side for up in seen_by(match, 0).boards[0].up)
    assert sides == {0, 1}


def test_a_spectator_sees_all_of_a_solo_board_and_of_a_race_that_is_over():
    solo, race = playing("memory", 1), playing("memory")
    for match in (solo, race):
        flip(match, *range(20), twin_of(19))
    do(race, Act.LEAVE, 1)
    for match in (solo, race):
        assert seen_by(match, None).boards[0] == seen_by(match, 0).boards[0]
        assert seen_by(match, None).seats[0].scorecard == scorecard(match) and scorecard(match).pairs


def test_a_race_is_decided_once_the_running_score_passes_the_cleared_one_and_the_loser_may_finish():
    match = playing("memory")
    clear(match, seat=1)
    while scorecard(match, 0).score <= scorecard(match, 1).score:
        assert match.decided is None
        told = match.advance()
    assert told and match.decided == 1 and match.outcome is None
    clear(match, seat=0)
    assert (match.outcome.ended, match.outcome.winner) == ("cleared", 1)


def test_the_winner_of_a_decided_race_can_leave_and_keep_the_win():
    match = playing("memory")
    clear(match)
    wait(match, 3000)
    do(match, Act.LEAVE, 0)
    assert (match.outcome.ended, match.outcome.winner) == ("cleared", 0)


def test_a_cleared_board_beats_an_uncleared_one_with_a_lower_score():
    match = playing("memory", seconds=5)
    clear(match, seat=1)
    assert blow_whistle(match).winner == 1
    assert match.outcome.scorecards[0].score < match.outcome.scorecards[1].score


def test_between_uncleared_boards_more_pairs_win_and_then_fewer_mismatches():
    pairs, mismatches = playing("memory", seconds=5), playing("memory", seconds=5)
    flip(pairs, *range(TWIN + 1), 0, seat=1)
    flip(mismatches, 0, 1, seat=1)
    assert [blow_whistle(match).winner for match in (pairs, mismatches, playing("memory", seconds=5))] == [
        1,
        0,
        None,
    ]


@pytest.mark.parametrize(("kind", "points"), [(0, 75), (1, 50), (2, 25)])
def test_one_appearance_of_a_fruit_scores_once(kind, points):
    match = playing("fruit")
    match.advance([Input(Act.HIT, 1, kind, 0), Input(Act.HIT, 0, kind, 0)])
    assert scorecard(match, 1).score - scorecard(match, 0).score == points


def test_bounces_and_collisions_cost_both_players_and_an_idle_match_is_a_draw():
    outcome = blow_whistle(playing("fruit"))
    first, second = outcome.scorecards
    assert first == second and first.bounces > 100 and first.collisions > 10
    assert (first.score, outcome.winner, outcome.played) == (
        -5 * first.bounces - 10 * first.collisions,
        None,
        3600,
    )


def known_table():
    """Give a table on which card n has the n-th face, seat 0 holds the last card, and no shield is left."""
    match = playing("table")
    flip(match, *range(20))
    wait(match, 60)
    assert not {0, TWIN} & {up.card for up in seen_by(match, 0).boards[0].up}
    return match


def holds(match):
    return seen_by(match, 0).boards[0].open


def test_at_a_table_a_pair_is_200_and_a_mismatch_minus_40():
    match = known_table()
    flip(match, TWIN, 1, 0, TWIN, seat=1)
    assert (scorecard(match, 1).pairs, scorecard(match, 1).mismatches, scorecard(match, 1).score) == (
        1,
        2,
        120,
    )


def test_a_card_just_turned_is_shielded_for_one_second_and_then_both_may_hold_it():
    match = playing("table")
    flip(match, 5)
    wait(match, 58)
    flip(match, 5, seat=1)
    assert holds(match) == (5, None)
    flip(match, 5, seat=1)
    assert holds(match) == (5, 5)
    flip(match, 6)
    assert {up.card for up in seen_by(match, 1).boards[0].up} == {5, 6}


def test_a_shield_does_not_stop_a_player_who_already_held_the_twin():
    match = known_table()
    flip(match, TWIN, seat=1)
    flip(match, 0)
    flip(match, 0, seat=1)
    assert (scorecard(match, 1).pairs, holds(match)) == (1, (None, None))


def test_a_shield_stops_a_player_who_picks_up_the_twin_afterwards():
    match = known_table()
    flip(match, 0)
    flip(match, TWIN, 0, seat=1)
    assert (scorecard(match, 1).pairs, holds(match)) == (0, (0, TWIN))


def test_a_cleared_table_stays_for_a_second_and_clicks_aimed_at_it_then_do_nothing():
    match = playing("table")
    clear(match)
    wait(match, match.inputs[-1][0] + 59 - match.tick)
    assert len(seen_by(match, 0).boards[0].up) == 20
    match.advance()
    flip(match, 0, deal=0)
    assert (seen_by(match, 0).boards[0].deal, seen_by(match, 0).boards[0].up) == (1, ())
    flip(match, 0, deal=1)
    draws = RandomStream(SEED, "deal")
    assert seen_by(match, 0).boards[0].up[0].face == [deal(20, draws), deal(20, draws)][1][0]


def test_medley_adds_the_points_of_cards_and_fruit():
    match = playing("medley", 1)
    flip(match, 0, 1)
    match.advance([Input(Act.HIT, 0, 0, 0)])
    assert scorecard(match).score == 75 - 40 - 5 * scorecard(match).bounces
