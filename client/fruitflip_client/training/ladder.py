"""The ladder of bots. In each mode, the player's next opponent is one level above their best win."""

from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import NO_HANDICAPS
from fruitflip_shared.replay import Replay

LADDER = tuple(Level)


def levels_up_to(best: Level | None) -> tuple[Level, ...]:
    """Give the levels that count as beaten: the best level that was beaten, and all below it."""
    return () if best is None else LADDER[: LADDER.index(best) + 1]


def level_after(best: Level | None) -> Level | None:
    """Give the next level to beat, or None at the top."""
    return next(iter(LADDER[len(levels_up_to(best)) :]), None)


def counts_as_win(replay: Replay, seat: int) -> bool:
    """Tell whether a seat won a match by the usual rules, and not by forfeit."""
    outcome, settings = replay.outcome, replay.log.settings
    has_usual_rules = not settings.gentle and settings.handicaps == NO_HANDICAPS
    return has_usual_rules and outcome.winner == seat and outcome.ended is not Ended.FORFEIT
