"""What a result says to encourage its player: stars for solo play, and a kind word after a loss."""

from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.outcome import Ended, Outcome
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.game.ticks import TENTHS_PER_SECOND, ticks_in

MOST_STARS = 3
RACE_STARS = (6.5, 3.5)  # The highest score for each card that earns a second star, and a third.
POINT_STARS = (1500, 3000)  # The fewest points a minute, before penalties, that do.
MINUTE_TICKS = ticks_in(60)
CLOSE_SHARE = 0.2  # A loss is close if the gap is at most this share of the winner's score.
CLOSE_WORD = "So close, {name}!"
KIND_WORDS = ("Good try, {name}!", "Well played, {name}!", "Keep going, {name}!", "Nice effort, {name}!")


def stars_for(settings: Settings, outcome: Outcome) -> int:
    """Rate a solo match. The first star is for a cleared board, or in other modes for any pair or fruit."""
    scorecard, prices = outcome.scorecards[0], settings.prices
    if MODES[settings.mode].scores_time:
        per_card = scorecard.score / TENTHS_PER_SECOND / settings.cards
        return 1 + sum(per_card <= most for most in RACE_STARS) if outcome.ended is Ended.CLEARED else 0
    fruit = sum(hits * price for hits, price in zip(scorecard.hits, prices.fruits, strict=True))
    earned = scorecard.pairs * prices.pair + fruit
    return 1 + sum(earned * MINUTE_TICKS >= least * outcome.played for least in POINT_STARS) if earned else 0


def kind_word(outcome: Outcome, name: str, is_unfinished_race: bool = False) -> str:
    """Give a sentence for the loser of a match that was played to its end; otherwise nothing."""
    if outcome.winner is None or outcome.ended is Ended.FORFEIT or len(outcome.scorecards) == 1:
        return ""
    winner, loser = outcome.scorecards[outcome.winner], outcome.scorecards[1 - outcome.winner]
    won, lost = (winner.pairs, loser.pairs) if is_unfinished_race else (winner.score, loser.score)
    is_close = abs(won - lost) <= CLOSE_SHARE * abs(won)
    return (CLOSE_WORD if is_close else KIND_WORDS[outcome.played % len(KIND_WORDS)]).format(name=name)
