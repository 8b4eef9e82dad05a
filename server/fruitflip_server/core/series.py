"""The running tally of a room's rematches."""

from fruitflip_shared.game.outcome import Ended, Outcome
from fruitflip_shared.protocol.server_messages import Series

NO_MATCHES = Series()


def counted(series: Series, outcome: Outcome | None) -> Series:
    """Add a match to a tally, if it has ended with a result."""
    if outcome is None or outcome.ended is Ended.VOID:
        return series
    (first, second), winner = series.wins, outcome.winner
    return Series((first + (winner == 0), second + (winner == 1)), series.draws + (winner is None))
