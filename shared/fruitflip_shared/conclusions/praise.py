"""What a result says to encourage its player: stars for solo play, and a kind word after a loss."""

from fruitflip_shared.conclusions.figures import own_seconds
from fruitflip_shared.conclusions.viewer import Viewer
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.modes.base import earnings
from fruitflip_shared.game.outcome import Ended, Outcome
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.game.ticks import TENTHS_PER_SECOND, ticks_in
from fruitflip_shared.game.unfinished_race import race_counts
from fruitflip_shared.text.sentence import Sentence, sentence

MOST_STARS = 3
RACE_STARS = (6.5, 3.5)  # The highest score for each card that earns a second star, and a third.
POINT_STARS = (1500, 3000)  # The fewest points a minute, before penalties, that earn those stars.
MINUTE_TICKS = ticks_in(60)
CLOSE_SHARE = 0.2  # A loss is close if the gap is at most this share of the winner's score.
KIND_WORDS = ("praise.good-try", "praise.well-played", "praise.keep-going", "praise.nice-effort")


def stars_for(settings: Settings, outcome: Outcome) -> int:
    """Rate a solo match. The first star is for a cleared board, or in other modes for any pair or fruit."""
    scorecard = outcome.scorecards[0]
    if MODES[settings.mode].scores_time:
        per_card = scorecard.score / TENTHS_PER_SECOND / settings.cards
        return 1 + sum(per_card <= most for most in RACE_STARS) if outcome.ended is Ended.CLEARED else 0
    earned = earnings(scorecard, settings.prices)
    return 1 + sum(earned * MINUTE_TICKS >= least * outcome.played for least in POINT_STARS) if earned else 0


def solo_comment(settings: Settings, outcome: Outcome, stars: int) -> Sentence:
    """Say what a solo race's score is made of, or how well any other solo match went."""
    scorecard = outcome.scorecards[0]
    if MODES[settings.mode].scores_time:
        seconds = str(own_seconds(scorecard, outcome.played))
        return sentence("praise.race", seconds=seconds, count=scorecard.mismatches)
    return sentence("praise.stars", stars=stars, most=MOST_STARS) if stars else sentence("praise.another-go")


def kind_word(viewer: Viewer, outcome: Outcome) -> Sentence | None:
    """Encourage the loser of a match that was played to its end, if they are at this screen."""
    winner = outcome.winner
    if winner is None or outcome.ended is Ended.FORFEIT or 1 - winner not in viewer.own_seats:
        return None
    by_pairs = race_counts(viewer.settings, outcome) is not None
    figures = [scorecard.pairs if by_pairs else scorecard.score for scorecard in outcome.scorecards]
    is_close = abs(figures[0] - figures[1]) <= CLOSE_SHARE * abs(figures[winner])
    key = "praise.close" if is_close else KIND_WORDS[outcome.played % len(KIND_WORDS)]
    return sentence(key, name=viewer.players[1 - winner].name)
