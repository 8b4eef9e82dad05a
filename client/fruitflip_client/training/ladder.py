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


def level_beaten(replay: Replay, seat: int) -> Level | None:
    """Give the level of the bot that a seat beat, by the usual rules and in a match played to its end."""
    if replay.outcome.winner != seat or replay.outcome.ended is Ended.FORFEIT:
        return None
    if replay.log.settings.gentle or replay.log.settings.handicaps != NO_HANDICAPS:
        return None
    loser = replay.players[1 - seat]
    return next((level for level in LADDER if loser.is_bot and loser.name == level.bot_name), None)
