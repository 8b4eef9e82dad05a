"""Turns: two cards a turn, and a pair earns another."""

from msgspec.structs import replace

from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.log import log_of
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.modes.turns import TURN_TICKS
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import Venue
from fruitflip_shared.game.snapshot import Phase
from tests.shared.matches import SEQUENCE, do, flip, playing, scorecard, seen_by, twin_of, wait


def turn(match):
    return seen_by(match, None).turn.seat


def up(match):
    return sorted(card.card for card in seen_by(match, None).boards[0].up)


def mismatch(match):
    """Have the present player turn cards 0 and 1, and give their seat."""
    assert SEQUENCE[0] != SEQUENCE[1]
    flip(match, 0, 1, seat=(seat := turn(match)))
    return seat


def test_the_seed_says_who_starts_and_the_other_cannot_click():
    assert {turn(playing("turns", seed=bytes([byte] * 32))) for byte in range(8)} == {0, 1}
    match = playing("turns")
    flip(match, 0, seat=1 - turn(match))
    assert up(match) == []


def test_a_mismatch_is_free_stays_in_view_for_two_seconds_and_passes_the_turn():
    match = playing("turns")
    first = mismatch(match)
    flip(match, 2, seat=first)
    wait(match, 118)
    assert (up(match), turn(match)) == ([0, 1], 1 - first)
    wait(match, 1)
    assert (up(match), scorecard(match, first).mismatches, scorecard(match, first).score) == ([], 1, 0)


def test_the_other_players_click_turns_a_mismatch_down_and_is_their_first_card():
    match = playing("turns")
    flip(match, 2, seat=1 - mismatch(match))
    assert up(match) == [2]


def test_a_pair_earns_another_turn_and_the_most_pairs_win():
    match = playing("turns")
    for card in range(20):  # Each is seen, and so gets its face.
        flip(match, card, seat=turn(match))
    taker = turn(match)
    for card in range(20):
        flip(match, card, twin_of(card), seat=taker)
    assert (match.outcome.ended, match.outcome.winner) == (Ended.CLEARED, taker)
    assert [each.score for each in match.outcome.scorecards] == [
        each.pairs for each in match.outcome.scorecards
    ]


def test_over_a_network_a_turn_passes_after_twenty_seconds_and_its_card_turns_down():
    match = playing("turns")
    flip(match, 0, seat=(first := turn(match)))
    wait(match, 1198)
    assert (turn(match), up(match)) == (first, [0])
    wait(match, 1)
    assert (turn(match), up(match)) == (1 - first, [])


def test_together_there_is_no_clock_and_one_mouse_plays_both_seats_but_not_by_a_double_click():
    match = playing("turns", venue=Venue.TOGETHER)
    first = turn(match)
    match.skip(min(match.quiet_ticks(), 700 * 60))
    assert (match.played, turn(match)) == (700 * 60, first)
    flip(match, 0, 1, 1)
    assert (up(match), seen_by(match, 0).boards[0].open) == ([0, 1], (None, None))
    flip(match, 2)
    assert seen_by(match, 0).boards[0].open[1 - first] == 2


def test_on_ones_own_computer_pauses_have_no_limit_and_no_countdown():
    for venue in (Venue.LOCAL, Venue.TOGETHER):
        match = playing("turns", venue=venue)
        for _ in range(4):
            do(match, Act.PAUSE)
            wait(match, 12 * 60)
            assert match.phase is Phase.PAUSED
            do(match, Act.RESUME)
            assert match.phase is Phase.PLAYING


def test_gentle_turns_has_no_clock_and_only_such_a_match_needs_the_third_rules():
    gentle = playing("turns", gentle=True)
    older = Match(replace(gentle.settings, seconds=600, untimed_turns=False), gentle.seed)
    assert seen_by(gentle, 0).turn.until is None and seen_by(older, 0).turn.until == TURN_TICKS
    unchanged = [playing("turns", 2, 60, gentle=True, venue=venue) for venue in (Venue.LOCAL, Venue.TOGETHER)]
    assert [log_of(match).rules_version for match in (gentle, older, *unchanged)] == [3, 2, 2, 2]
