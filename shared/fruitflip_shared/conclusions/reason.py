"""Why a match was won: the count that gave its winner most."""

from fruitflip_shared.conclusions.absence import absentees_in
from fruitflip_shared.conclusions.figures import handicap_points, own_seconds
from fruitflip_shared.conclusions.viewer import Viewer
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.modes.base import earnings
from fruitflip_shared.game.outcome import Ended, Outcome
from fruitflip_shared.game.settings import Prices
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.game.unfinished_race import race_counts
from fruitflip_shared.replay import Replay
from fruitflip_shared.text.notation import Figure
from fruitflip_shared.text.sentence import Sentence, sentence


def reason_for(result: Replay, viewer: Viewer) -> Sentence | None:
    """Say what made the difference. A player who stayed away is spoken of in the room's notice instead."""
    outcome, winner = result.outcome, result.outcome.winner
    if winner is None:
        return None
    if outcome.ended is Ended.FORFEIT:
        return None if absentees_in(result) else viewer.about(1 - winner, "reason.left")
    won, lost = outcome.scorecards[winner], outcome.scorecards[1 - winner]
    if race_counts(viewer.settings, outcome):  # The headline gives the counts.
        seconds = Figure(own_seconds(won, outcome.played))
        return None if won.cleared_at is None else viewer.about(winner, "reason.cleared", seconds=seconds)
    if _lead_without_handicaps(viewer, outcome, winner) <= 0:
        return sentence("reason.handicap")
    if MODES[viewer.settings.mode].scores_time:
        return _race_reason(viewer, outcome, winner)
    gain, key, own, other = max(_gains(viewer.settings.prices, won, lost))
    return viewer.about(winner, key, own=own, other=other) if gain > 0 else sentence("reason.free-mismatches")


def _lead_without_handicaps(viewer: Viewer, outcome: Outcome, winner: int) -> int:
    """Give the winner's lead in the scores, less what the handicaps added to it."""
    settings = viewer.settings
    level = [
        card.score - handicap_points(settings, outcome, seat) for seat, card in enumerate(outcome.scorecards)
    ]
    lead = level[winner] - level[1 - winner]
    return -lead if MODES[settings.mode].scores_time else lead


def _race_reason(viewer: Viewer, outcome: Outcome, winner: int) -> Sentence:
    """Say whether a race that both finished was won more by speed, or by fewer mismatches."""
    won, lost = outcome.scorecards[winner], outcome.scorecards[1 - winner]
    own, other = own_seconds(won, outcome.played), own_seconds(lost, outcome.played)
    if other - own >= lost.mismatches - won.mismatches:
        return viewer.about(winner, "reason.faster", own=Figure(own), other=Figure(other))
    return viewer.about(winner, "reason.mismatches", own=won.mismatches, other=lost.mismatches)


def _gains(prices: Prices, won: Scorecard, lost: Scorecard) -> list[tuple[int, str, int, int]]:
    """List the points that each count gained the winner, with its sentence's key and both seats' figures."""
    own, other = (earnings(each, prices) - each.pairs * prices.pair for each in (won, lost))
    caught = (sum(won.hits), sum(lost.hits))
    fruit = ("reason.fruit", *caught) if caught[0] > caught[1] else ("reason.better-fruit", own, other)
    mismatches = (won.mismatches - lost.mismatches) * prices.mismatch
    return [
        (own - other, *fruit),
        ((won.pairs - lost.pairs) * prices.pair, "reason.pairs", won.pairs, lost.pairs),
        (mismatches, "reason.mismatches", won.mismatches, lost.mismatches),
    ]
