"""The input log of a match, and replaying it."""

from collections import defaultdict
from typing import Annotated

from msgspec import Meta

from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.match import MAX_TICKS, Match
from fruitflip_shared.game.modes import FIRST_MODES, is_playable
from fruitflip_shared.game.rng import SEED_BYTES
from fruitflip_shared.game.settings import DEFAULT_CARDS, ENDLESS, Settings, Venue
from fruitflip_shared.record import Count, Record

FIRST_RULES = 1
SECOND_RULES = 2  # Turns, small boards, gentle play, handicaps, and unlimited pauses between two seats.
RULES_VERSION = 3  # Raise it, and keep the old behaviour for old logs, if a rule ever changes.


class Log(Record, frozen=True):
    """Everything that is needed to play a match again."""

    rules_version: Count
    """The oldest version of the rules that plays the match correctly."""
    settings: Settings
    """The match's settings, including its prices."""
    seed: Annotated[bytes, Meta(min_length=SEED_BYTES, max_length=SEED_BYTES)]
    """The bytes from which every random number of the match is made."""
    ticks: Annotated[int, Meta(ge=0, le=MAX_TICKS)]
    """The number of ticks for which the match had run."""
    inputs: tuple[tuple[Count, Input], ...]
    """The inputs in order, each with the tick on which it took effect."""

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


def rules_version_for(settings: Settings, has_pauses: bool = True) -> int:
    """Give the oldest rules that can play a match. Older rules would ignore some of its settings."""
    if settings.untimed_turns and (settings.venue is Venue.NETWORK or settings.seconds == ENDLESS):
        return RULES_VERSION
    is_newer = (
        settings.mode not in FIRST_MODES
        or 0 < settings.cards < DEFAULT_CARDS
        or settings.gentle
        or settings.has_handicap
        or (settings.venue is not Venue.NETWORK and has_pauses)
    )
    return SECOND_RULES if is_newer else FIRST_RULES


def log_of(match: Match) -> Log:
    """Give a match's log, as far as it has run."""
    version = rules_version_for(match.settings, any(logged.act is Act.PAUSE for _, logged in match.inputs))
    return Log(version, match.settings, match.seed, match.tick, tuple(match.inputs))


def replay(log: Log) -> Match:
    """Play a log through, and give the match as it stood at the end."""
    by_tick, match = log.by_tick(), Match(log.settings, log.seed)
    for tick in sorted(tick for tick in {*by_tick, log.ticks} if tick <= log.ticks):
        while match.tick < tick and match.outcome is None:
            match.skip(min(match.quiet_ticks(), tick - match.tick - 1))
            match.advance(by_tick.get(match.tick + 1, ()))
    return match
