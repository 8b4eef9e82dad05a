"""Who ended a match by staying away, and what its viewers are told of that."""

from fruitflip_shared.conclusions.viewer import Viewer
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.match import MAX_TICKS
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.pauses import ABSENCE_TICKS
from fruitflip_shared.game.ticks import whole_seconds
from fruitflip_shared.protocol.constants import LONG_ABSENCE_SECONDS
from fruitflip_shared.replay import Replay
from fruitflip_shared.text.sentence import Sentence

ABSENCE_SECONDS = whole_seconds(ABSENCE_TICKS)
SECONDS_PER_MINUTE = 60


def absentees_in(result: Replay) -> tuple[int, ...]:
    """List the seats that ran out of time to come back. A player who left on purpose is not among them."""
    log, outcome = result.log, result.outcome
    if outcome.ended not in (Ended.FORFEIT, Ended.VOID) or log.ticks >= MAX_TICKS:
        return ()
    if any(logged.act is Act.ABANDON for _, logged in log.inputs):
        return ()
    others = {outcome.winner, *(logged.seat for _, logged in log.inputs if logged.act is Act.LEAVE)}
    return tuple(seat for seat in range(log.settings.players) if seat not in others)


def absence_notice(viewer: Viewer, absentees: tuple[int, ...], is_long: bool) -> list[Sentence]:
    """Say who was away for too long. A viewer who was away is told only of their own absence."""
    seats = [seat for seat in absentees if seat == viewer.seat] or absentees
    if is_long:
        minutes = LONG_ABSENCE_SECONDS // SECONDS_PER_MINUTE
        return [viewer.about(seat, "next.stayed-away-long", minutes=minutes) for seat in seats]
    return [viewer.about(seat, "next.stayed-away", seconds=ABSENCE_SECONDS) for seat in seats]
