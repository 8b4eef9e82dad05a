"""A match written down, and played again."""

from collections import defaultdict

from fruitflip_shared.inputs import Input
from fruitflip_shared.match import Match
from fruitflip_shared.record import Count, MalformedError, Record, convert, unpack_array
from fruitflip_shared.settings import Settings

RULES_VERSION = 1  # Raise it, and keep the old behaviour for old logs, if a rule ever changes.


class Log(Record, frozen=True):
    """Everything that a match follows from."""

    rules_version: Count
    """The rules that it was played under."""
    settings: Settings
    """Prices included."""
    seed: bytes
    """The source of every draw."""
    ticks: Count
    """How far the match had run."""
    inputs: tuple[tuple[Count, Input], ...]
    """Each with the tick on which it took effect, in order."""


def log_of(match: Match) -> Log:
    """Write a match down, as far as it has run."""
    return Log(RULES_VERSION, match.settings, match.seed, match.tick, tuple(match.inputs))


def read_log(data: bytes) -> Log:
    """Read a packed log, of rules that this version knows."""
    fields = unpack_array(data, max_items=len(data))
    if fields[0] != RULES_VERSION:
        raise MalformedError("a log of other rules")
    return convert(fields, Log)


def replay(log: Log) -> Match:
    """Play a log through, and give the match as it stood at the end."""
    by_tick: dict[int, list[Input]] = defaultdict(list)
    for tick, logged in log.inputs:
        by_tick[tick].append(logged)
    match = Match(log.settings, log.seed)
    while match.tick < log.ticks and match.outcome is None:
        match.advance(by_tick.get(match.tick + 1, ()))
    return match
