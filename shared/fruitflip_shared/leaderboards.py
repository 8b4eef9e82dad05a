"""Which solo matches compete with each other, in a player's files and on a server's leaderboards."""

from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.outcome import Ended, Outcome
from fruitflip_shared.game.settings import DEFAULT_CARDS, ENDLESS, SOLO, Settings


def best_name(settings: Settings) -> str | None:
    """Name the best score that these settings compete for, such as `memory-20`, or give None."""
    if settings.players != SOLO:
        return None
    gentle = "-gentle" if settings.gentle else ""
    if MODES[settings.mode].scores_time:
        return f"{settings.mode}-{settings.cards}{gentle}"
    if settings.seconds == ENDLESS:
        return None
    board = f"-{settings.cards}" if settings.cards not in (0, DEFAULT_CARDS) else ""
    return f"{settings.mode}-{settings.seconds}{board}{gentle}"


def lowest_wins(name: str) -> bool:
    """Tell whether lower scores are better, for the best score that has this name."""
    mode = MODES.get(name.partition("-")[0])
    return mode is not None and mode.scores_time


def counts_as_best(name: str, outcome: Outcome) -> bool:
    """Tell whether a solo match was played to its proper end."""
    return outcome.ended is (Ended.CLEARED if lowest_wins(name) else Ended.TIME)
