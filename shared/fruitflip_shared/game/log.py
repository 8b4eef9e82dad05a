"""The input log of a match, and replaying it."""

from collections import defaultdict
from typing import Annotated

from msgspec import Meta

from fruitflip_shared.game.inputs import Input
from fruitflip_shared.game.match import MAX_TICKS, Match
from fruitflip_shared.game.modes import is_playable
from fruitflip_shared.game.rng import SEED_BYTES
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.record import Count, Record

RULES_VERSION = 1  # Raise it, and keep the old behaviour for old logs, if a rule ever changes.


class Log(Record, frozen=True):
    """Everything that a match follows from."""

    rules_version: Count
    """The rules that it was played under."""
    settings: Settings
    """The settings, with the prices."""
    seed: Annotated[bytes, Meta(min_length=SEED_BYTES, max_length=SEED_BYTES)]
    """The source of every random number."""
    ticks: Annotated[int, Meta(ge=0, le=MAX_TICKS)]
    """How far the match had run."""
    inputs: tuple[tuple[Count, Input], ...]
    """Each with the tick on which it took effect, in order."""

    def __post_init__(self) -> None:
        """Refuse a log that could not be played."""
        settings = self.settings
        if not is_playable(settings) or any(logged.seat >= settings.players for _, logged in self.inputs):
            raise ValueError("the inputs or cards do not fit the mode")

    def by_tick(self) -> dict[int, list[Input]]:
        """Gather each tick's inputs."""
        gathered: dict[int, list[Input]] = defaultdict(list)
        for tick, logged in self.inputs:
            gathered[tick].append(logged)
        return gathered


def log_of(match: Match) -> Log:
    """Give a match's log, as far as it has run."""
    return Log(RULES_VERSION, match.settings, match.seed, match.tick, tuple(match.inputs))


def replay(log: Log) -> Match:
    """Play a log through, and give the match as it stood at the end."""
    by_tick, match = log.by_tick(), Match(log.settings, log.seed)
    for tick in sorted(tick for tick in {*by_tick, log.ticks} if tick <= log.ticks):
        while match.tick < tick and match.outcome is None:
            match.skip(min(match.quiet_ticks(), tick - match.tick - 1))
            match.advance(by_tick.get(match.tick + 1, ()))
    return match
