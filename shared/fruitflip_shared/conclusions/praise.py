"""What a result says to encourage its player: stars for solo play, and a kind word after a loss."""

from fruitflip_shared.conclusions.figures import handicap_points, own_seconds
from fruitflip_shared.conclusions.viewer import Viewer
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.modes.base import earnings
from fruitflip_shared.game.outcome import Ended, Outcome
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.game.ticks import TENTHS_PER_SECOND, ticks_in
from fruitflip_shared.game.unfinished_race import race_counts
from fruitflip_shared.text.notation import Figure
from fruitflip_shared.text.sentence import Sentence, sentence

MOST_STARS = 3
RACE_STARS = (6.5, 3.5)  # The highest score for each card that earns a second star, and a third.
POINT_STARS = (1500, 3000)  # The fewest points a minute, before penalties, that earn those stars.
MINUTE_TICKS = ticks_in(60)
CLOSE_SHARE = 0.2  # A loss is close if the gap is at most this share of what the winner achieved.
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
        seconds = Figure(own_seconds(scorecard, outcome.played))
        return sentence("praise.race", seconds=seconds, count=scorecard.mismatches)
    return sentence("praise.stars", stars=stars, most=MOST_STARS) if stars else sentence("praise.another-go")


def kind_word(viewer: Viewer, outcome: Outcome) -> Sentence | None:
    """Encourage a loser at this screen. One who gave up or earned nothing is not praised for their play."""
    winner = outcome.winner
    if winner is None or outcome.ended is Ended.FORFEIT or 1 - winner not in viewer.own_seats:
        return None
    settings, lost, name = viewer.settings, outcome.scorecards[1 - winner], viewer.players[1 - winner].name
    gave_up = outcome.ended is Ended.CLEARED and race_counts(settings, outcome) is not None
    if gave_up or not earnings(lost, settings.prices):
        return sentence("praise.next-time", name=name)
    is_close = _was_close(settings, outcome, winner)
    return sentence("praise.close" if is_close else KIND_WORDS[outcome.played % len(KIND_WORDS)], name=name)


def _was_close(settings: Settings, outcome: Outcome, winner: int) -> bool:
    """Tell whether a loss was narrow. Points are compared with what was earned, as penalties hit both."""
    won, lost = outcome.scorecards[winner], outcome.scorecards[1 - winner]
    if race_counts(settings, outcome) is not None:
        return won.pairs - lost.pairs <= CLOSE_SHARE * won.pairs
    earned = earnings(won, settings.prices) + handicap_points(settings, outcome, winner)
    achieved = (
        won.score if MODES[settings.mode].scores_time else min(earned, max(abs(won.score), abs(lost.score)))
    )
    return abs(won.score - lost.score) <= CLOSE_SHARE * achieved
