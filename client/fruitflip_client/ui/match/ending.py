"""How a match has ended, whether the server has sent its whole result or only named a race's winner."""

from typing import NamedTuple

from fruitflip_client.session.match_state import MatchState
from fruitflip_client.session.state import ClientState
from fruitflip_client.wording import figure
from fruitflip_shared.conclusions.figures import score_of
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.conclusions import Conclusion
from fruitflip_shared.protocol.server_messages import Series
from fruitflip_shared.text.sentence import worded


class Ending(NamedTuple):
    """What a result shows."""

    conclusion: Conclusion
    """What the server has worked out from the match."""
    players: tuple[Player, ...]
    """The players, in seat order."""
    winner: int | None
    """The seat that has won the match."""
    scores: list[str]
    """Each seat's score. In a race that was not finished, its count."""
    series: Series | None
    """How the series stands, if the match has been counted in one."""


def ending_of(match: MatchState, state: ClientState) -> Ending | None:
    """Give a match's ending, if this viewer is to see one now."""
    if (finished := match.finished) is not None:
        conclusion, winner, scorecards = (
            finished.conclusion,
            finished.outcome.winner,
            finished.outcome.scorecards,
        )
    elif state.room is not None and state.room.early_result is not None and match.latest.decided is not None:
        conclusion, winner = state.room.early_result, match.latest.decided
        scorecards = tuple(seat.scorecard for seat in match.latest.seats)
    else:
        return None
    counts = [worded(count) for count in conclusion.race_counts]
    scores = counts or [figure(score_of(each.score, match.started.settings)) for each in scorecards]
    return Ending(conclusion, match.started.players, winner, scores, finished.series if finished else None)
