"""A match's numbers, as people read them."""

from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.modes.base import earnings
from fruitflip_shared.game.modes.memory import race_score
from fruitflip_shared.game.outcome import Outcome
from fruitflip_shared.game.settings import NO_HANDICAP, Settings
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.game.ticks import TENTHS_PER_SECOND, tenths_in
from fruitflip_shared.text.notation import Figure


def seconds_of(ticks: int) -> float:
    """Give a play time in seconds, to a tenth."""
    return tenths_in(ticks) / TENTHS_PER_SECOND


def own_seconds(scorecard: Scorecard, played: int) -> float:
    """Give how long one seat played: until its board was cleared, or the match ended."""
    return seconds_of(played if scorecard.cleared_at is None else scorecard.cleared_at)


def score_of(score: int, settings: Settings) -> float:
    """Give a score as it is shown: a race's to a tenth, and points as a whole number."""
    return score / TENTHS_PER_SECOND if MODES[settings.mode].scores_time else score


def factor_of(handicap: int) -> float:
    """Give a handicap as a factor, such as 2.5 or 3. No handicap is 1."""
    return handicap / NO_HANDICAP if handicap % NO_HANDICAP else handicap // NO_HANDICAP


def handicap_sign(handicap: int, settings: Settings) -> Figure:
    """Write a handicap, or nothing for none. It divides a race's score, and multiplies any other."""
    sign = "\N{DIVISION SIGN}" if MODES[settings.mode].scores_time else "\N{MULTIPLICATION SIGN}"
    return Figure("" if handicap == NO_HANDICAP else f"{sign}{factor_of(handicap)}")


def handicap_points(settings: Settings, outcome: Outcome, seat: int) -> int:
    """Give what its handicap added to a seat's score. In a race it takes tenths of a second away."""
    scorecard = outcome.scorecards[seat]
    if MODES[settings.mode].scores_time:
        ticks = outcome.played if scorecard.cleared_at is None else scorecard.cleared_at
        return scorecard.score - race_score(ticks, scorecard.mismatches)
    earned = earnings(scorecard, settings.prices)
    return earned * settings.handicaps[seat] // NO_HANDICAP - earned


def signed(points: float) -> Figure:
    """Write points with their sign."""
    return Figure(f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0")
