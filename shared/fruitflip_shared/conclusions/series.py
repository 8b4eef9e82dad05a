"""The tally of two players' matches: counting a result, and saying how the series stands."""

from fruitflip_shared.conclusions.viewer import Viewer
from fruitflip_shared.game.outcome import Ended, Outcome
from fruitflip_shared.protocol.client_messages import SINGLE_MATCHES
from fruitflip_shared.protocol.server_messages import Series
from fruitflip_shared.text.sentence import Sentence, sentence

Rivalry = tuple[int, int, int]  # One player's wins, draws and losses against another.


def tally_of(wins: tuple[int, int], draws: int, best_of: int) -> Series:
    """Make a tally. A series has a winner as soon as one player has won more than half of its length."""
    is_decided = best_of != SINGLE_MATCHES and max(wins) >= _wins_needed(best_of)
    return Series(wins, draws, best_of, wins.index(max(wins)) if is_decided else None)


def _wins_needed(best_of: int) -> int:
    """Count the wins that take a series."""
    return best_of // 2 + 1


def tally_after(before: Series, outcome: Outcome) -> Series:
    """Count a result. A forfeit is a win, a draw is played again, and a void match counts for nothing."""
    if outcome.ended is Ended.VOID:
        return before
    (first, second), winner = before.wins, outcome.winner
    wins = (first + (winner == 0), second + (winner == 1))
    return tally_of(wins, before.draws + (winner is None), before.best_of)


def keeps_tally(tally: Series, best_of: int) -> bool:
    """Tell whether a tally carries over to another length: from a series that goes on, and still would."""
    is_under_way = tally.best_of != SINGLE_MATCHES and tally.winner is None
    return is_under_way and tally_of(tally.wins, tally.draws, best_of).winner is None


def series_headline(viewer: Viewer, series: Series | None) -> Sentence | None:
    """Say who has won a series, if anyone has."""
    if series is None or series.winner is None:
        return None
    return _about_leader(viewer, series, "series-headline.won")


def standing(viewer: Viewer, tally: Series) -> list[Sentence]:
    """Say how the tally stands, and in a series who needs only one more win."""
    if tally.winner is not None:
        return [_about_leader(viewer, tally, "standing.won")]
    if tally.best_of == SINGLE_MATCHES:
        return _score(viewer, tally)
    length = sentence("standing.series", length=tally.best_of)
    return [length, *_score(viewer, tally), *_match_point(viewer, tally)]


def _about_leader(viewer: Viewer, tally: Series, key: str) -> Sentence:
    """Make a sentence about the player with more wins."""
    won, lost = max(tally.wins), min(tally.wins)
    return viewer.about(tally.wins.index(won), key, won=won, lost=lost)


def _score(viewer: Viewer, tally: Series) -> list[Sentence]:
    """Give the wins and the draws, if there have been any."""
    first, second = tally.wins
    draws = [sentence("standing.draws", count=tally.draws)] if tally.draws else []
    if first != second:
        return [_about_leader(viewer, tally, "standing.leads"), *draws]
    return [sentence("standing.level", wins=first), *draws] if first else draws


def _match_point(viewer: Viewer, tally: Series) -> list[Sentence]:
    """Say who would take the series with one more win."""
    seats = [seat for seat, won in enumerate(tally.wins) if won == _wins_needed(tally.best_of) - 1]
    if len(seats) > 1:
        return [sentence("standing.decider")]
    return [viewer.about(seat, "standing.match-point") for seat in seats]


def record_against(name: str, rivalry: Rivalry) -> Sentence:
    """Say how a player has done against another, in all their matches on this server."""
    won, drew, lost = rivalry
    if not any(rivalry):
        return sentence("standing.no-record", name=name)
    return sentence("standing.record", name=name, won=won, drew=drew, lost=lost)
