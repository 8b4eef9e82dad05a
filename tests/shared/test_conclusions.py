"""What a result says is true of the match that was played, in every mode and with every option."""

import re
from decimal import Decimal
from random import Random

import pytest

from fruitflip_shared.conclusions.result import conclude, headline
from fruitflip_shared.game.handicap import with_handicaps
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.log import log_of
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.modes import MODES, settings_for
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.names import Player
from fruitflip_shared.replay import Replay

PLAYERS = (Player("Ann", False), Player("Bo", False))
FIGURES = {  # What each reason counts, and whether the winner has more of it.
    "fruit": (lambda card: sum(card.hits), True),
    "better-fruit": (lambda card: 75 * card.hits[0] + 50 * card.hits[1] + 25 * card.hits[2], True),
    "pairs": (lambda card: card.pairs, True),
    "mismatches": (lambda card: card.mismatches, False),
    "faster": (lambda card: card.cleared_at // 6 / 10, False),
}


def any_result(mode, seed):
    """Play a short match with blind clicks and any options."""
    random = Random(f"{mode} {seed}")
    players = random.choice((*MODES[mode].players, 2, 2))
    settings = settings_for(MatchOptions(mode, players, 5, 8, gentle=random.random() < 0.5))
    if players == 2:
        settings = with_handicaps(settings, [random.choice((2, 2, 3, 5, 40)) for _ in range(2)])
    match, pace = Match(settings, random.randbytes(32)), random.choice((0.05, 0.3, 0.9))
    match.skip(match.quiet_ticks())
    while match.outcome is None:
        clicks = [any_click(match, seat, random) for seat in range(players) if random.random() < pace]
        match.advance([*clicks, Input(Act.WHISTLE, 0)])
    return Replay("ab", PLAYERS[:players], (0,) * players, match.outcome, log_of(match))


def any_click(match, seat, random):
    if match.fruits() and (not match.settings.cards or random.random() < 0.1):
        fruit = random.choice(match.fruits())
        return Input(Act.HIT, seat, fruit.kind, fruit.appearance)
    return Input(Act.FLIP, seat, random.randrange(8), 0)


def number(text):
    return Decimal(text.replace("\N{MINUS SIGN}", "-") or 0)


@pytest.mark.parametrize("mode", MODES)
def test_the_rows_add_up_to_the_score_and_the_margin_and_the_reason_are_true(mode):
    reasons = set()
    for seed in range(40):
        result = any_result(mode, seed)
        cards, winner = result.outcome.scorecards, result.outcome.winner
        scores = [Decimal(card.score) / (10 if mode == "memory" else 1) for card in cards]
        shown = conclude(result, winner)
        sums = [sum(number(row.points[seat]) for row in shown.breakdown) for seat in range(len(cards))]
        assert sums == scores, seed
        if winner is None:
            assert shown.reason is None and shown.headline == headline(result)
            continue
        if shown.race_counts:
            own, other = (dict(shown.race_counts[seat].gaps)["count"] for seat in (winner, 1 - winner))
            assert [value for _, value in shown.headline.gaps] == [own, other] and own != other, seed
            assert (shown.reason is None) == (cards[winner].cleared_at is None), seed
            reasons.add(shown.headline.key)
            continue
        margin = Decimal(re.match(r"You win by ([\d.]+)", shown.headline.english)[1])
        assert margin > 0 and margin == abs(scores[0] - scores[1]), seed
        reasons.add(kind := shown.reason.key.split(".")[1])
        if kind in FIGURES:
            figure, is_more = FIGURES[kind]
            own, other = figure(cards[winner]), figure(cards[1 - winner])
            assert [float(value) for _, value in shown.reason.gaps] == [own, other], seed
            assert own > other if is_more else own < other, seed
        elif kind == "handicap":
            assert result.log.settings.handicaps[winner] > 2, seed
    assert len(reasons) > 1


def test_the_board_of_a_practice_link_is_never_a_best_score():
    results = (any_result("fruit", seed) for seed in range(40))
    cleared = next(each for each in results if conclude(each, 0).counts_as_best)
    assert not conclude(cleared, 0, is_visit=True).counts_as_best
