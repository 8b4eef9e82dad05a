"""A finished match, put into words for one viewer."""

from fruitflip_shared.conclusions.breakdown import breakdown_of
from fruitflip_shared.conclusions.figures import score_of, signed
from fruitflip_shared.conclusions.praise import kind_word, solo_comment, stars_for
from fruitflip_shared.conclusions.reason import reason_for
from fruitflip_shared.conclusions.series import series_headline
from fruitflip_shared.conclusions.viewer import Viewer
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.outcome import Ended, Outcome
from fruitflip_shared.game.settings import NO_HANDICAPS, SOLO
from fruitflip_shared.game.unfinished_race import race_counts
from fruitflip_shared.leaderboards import best_name, counts_as_best
from fruitflip_shared.protocol.conclusions import Conclusion
from fruitflip_shared.protocol.server_messages import Saved, SaveStatus, Series
from fruitflip_shared.replay import Replay
from fruitflip_shared.text.notation import Figure
from fruitflip_shared.text.sentence import Sentence, sentence


def conclude(
    result: Replay, seat: int | None, series: Series | None = None, is_visit: bool = False
) -> Conclusion:
    """Work out all that a result shows to a seat, or with None to a spectator.

    The series is as it stands after the match. The board of a practice link is never a best score.
    """
    settings, outcome = result.log.settings, result.outcome
    viewer = Viewer(settings, result.players, seat)
    stars = stars_for(settings, outcome) if settings.players == SOLO else None
    counts, best = race_counts(settings, outcome), None if is_visit else best_name(settings)
    return Conclusion(
        _margin(viewer, outcome) or headline(result, seat),
        outcome.winner in viewer.own_seats,
        kind_word(viewer, outcome) if stars is None else solo_comment(settings, outcome, stars),
        stars,
        seat is not None and best is not None and counts_as_best(best, outcome),
        tuple(sentence(f"count.{counts.counted}", count=each) for each in counts.figures) if counts else (),
        breakdown_of(settings, outcome),
        reason_for(result, viewer),
        series_headline(viewer, series),
    )


def _margin(viewer: Viewer, outcome: Outcome) -> Sentence | None:
    """Say who won and by how much, if the scores decided the match."""
    settings, winner = viewer.settings, outcome.winner
    if winner is None or outcome.ended is Ended.FORFEIT or race_counts(settings, outcome):
        return None
    gap = abs(outcome.scorecards[0].score - outcome.scorecards[1].score)
    if MODES[settings.mode].scores_time:
        return viewer.about(winner, "headline.win-by.seconds", margin=Figure(score_of(gap, settings)))
    if MODES[settings.mode].has_turns and settings.handicaps == NO_HANDICAPS:
        return viewer.about(winner, "headline.win-by.pairs", count=gap)
    return viewer.about(winner, "headline.win-by.points", margin=gap)


def headline(result: Replay, seat: int | None = None) -> Sentence:
    """Say how a match ended, where no reason follows. An unfinished race's counts replace its scores."""
    settings, outcome, winner = result.log.settings, result.outcome, result.outcome.winner
    viewer, counts = Viewer(settings, result.players, seat), race_counts(settings, outcome)
    if outcome.ended is Ended.VOID:
        return sentence("headline.void")
    if settings.players == SOLO:
        return sentence("headline.cleared" if outcome.ended is Ended.CLEARED else "headline.time")
    if winner is None:
        return (
            sentence("headline.draw-on-pairs", count=counts.figures[0])
            if counts
            else sentence("headline.draw")
        )
    if outcome.ended is Ended.FORFEIT:
        return viewer.about(winner, "headline.forfeit")
    if counts is None:
        return viewer.about(winner, "headline.win")
    won, lost = counts.figures[winner], counts.figures[1 - winner]
    return viewer.about(winner, f"headline.win-on.{counts.counted}", count=won, other=lost)


def save_note(saved: Saved, seat: int | None) -> Sentence | None:
    """Say why a result is not stored, or what it did to a seat's rating."""
    if saved.save_status is not SaveStatus.SAVED:
        return sentence(f"saving.{saved.save_status.name.lower()}")
    if seat is None or not saved.ratings:
        return None
    rated = saved.ratings[seat]
    key = "rating.now-provisional" if rated.is_provisional else "rating.now"
    return sentence(key, rating=rated.rating, change=signed(rated.change))
