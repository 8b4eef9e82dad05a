"""An automatic handicap helps the loser: in every mode, after every way of ending."""

from random import Random

import pytest

from fruitflip_shared.game.handicap import (
    REMEMBERED_MATCHES,
    Performance,
    balancing_handicaps,
    performance_in,
)
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.modes import MODES, settings_for
from fruitflip_shared.game.settings import BOARD_SIZES, NO_HANDICAP, NO_HANDICAPS, MatchOptions
from tests.shared.matches import do, flip, playing, scorecard, seen_by, twin_of

SEEDS = range(12)
ENDINGS = ("played out", "forfeit", "ended by the host", "void")


def take_a_step(match, seat, known, random, skill):
    """Click a fruit or a card. With more skill, a card that is known to make a pair is chosen more often."""
    if match.fruits() and random.random() < skill:
        fruit = random.choice(match.fruits())
        match.advance([Input(Act.HIT, seat, fruit.kind, fruit.appearance)])
    boards = seen_by(match, seat).boards
    for board in boards[seat : seat + 1] or boards:
        known.update({(board.deal, up.card): up.face for up in board.up})
        held, up = board.open[min(seat, len(board.open) - 1)], {up.card for up in board.up}
        down = [card for card in range(match.settings.cards) if card not in up]
        twins = [
            card
            for card in down
            if held is not None and known.get((board.deal, card)) == known.get((board.deal, held), -1)
        ]
        if down and random.random() < skill:
            match.advance([Input(Act.FLIP, seat, random.choice(twins or down), board.deal)])


def play(mode, ending, random, handicaps):
    match = playing(
        mode,
        seconds=random.choice((5, 30)),
        seed=random.randbytes(32),
        gentle=random.random() < 0.3,
        handicaps=handicaps,
    )
    skills, known = [random.choice((0, random.random(), 1)) for _ in range(2)], ({}, {})
    for _ in range(random.randint(1, 150 if ending == "played out" else 20)):
        for seat in (0, 1):
            if match.outcome is None:
                take_a_step(match, seat, known[seat], random, skills[seat])
        run(match, 6)
    if ending != "played out" and match.outcome is None:
        do(match, Act.LEAVE if ending == "forfeit" else Act.ABANDON, random.randint(0, 1))
    if ending == "ended by the host":
        match.award_to_leader()
    finish(match)
    return match


def run(match, ticks):
    until = match.tick + ticks
    while match.outcome is None and match.tick < until:
        match.skip(min(match.quiet_ticks(), until - match.tick - 1))
        match.advance()


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("mode", MODES)
def test_it_never_goes_to_the_player_who_won_every_match(mode, ending):
    helped = 0
    for seed in SEEDS:
        random, recent, winners, handicaps = Random(seed), [], set(), NO_HANDICAPS
        for _ in range(REMEMBERED_MATCHES):
            match = play(mode, ending, random, handicaps)
            recent.append(performance_in(match.settings, match.outcome))
            winners.add(match.outcome.winner)
            handicaps = balancing_handicaps(match.settings, recent)
            helped += handicaps != NO_HANDICAPS
            if winners in ({0}, {1}):
                assert handicaps[match.outcome.winner] == NO_HANDICAP, f"seed {seed}"
    assert helped, "nobody was ever helped"


def test_the_loser_of_a_race_that_nobody_finished_is_helped_by_the_pairs_that_each_found():
    match = playing("memory", seconds=5)
    find_pairs(match, 0, 6)
    find_pairs(match, 1, 2)
    finish(match)
    assert balancing_handicaps(match.settings, [performance_in(match.settings, match.outcome)]) == (2, 6)


@pytest.mark.parametrize("cards", BOARD_SIZES)
def test_in_turns_one_pair_never_wins_the_board(cards):
    settings, pairs = settings_for(MatchOptions("turns", cards=cards)), cards // 2
    _, factor = balancing_handicaps(settings, [Performance((pairs, 0), (0, 0), winner=0)])
    assert NO_HANDICAP < factor < NO_HANDICAP * (pairs - 1)


def find_pairs(match, seat, pairs):
    """Turn cards in order, and go back for each twin, until so many pairs are found."""
    for card in range(20):
        if scorecard(match, seat).pairs < pairs:
            flip(match, card, seat=seat)
        if scorecard(match, seat).pairs < pairs and twin_of(card) < card:
            flip(match, twin_of(card), seat=seat)


def finish(match):
    while match.outcome is None:
        run(match, 600)
        if match.outcome is None:
            do(match, Act.WHISTLE)
