"""Swiss pairing for a party's round: neighbours in the standings, with as few repeats as possible."""

from collections.abc import Callable, Sequence
from functools import cache
from math import inf

Entrant = bytes | None  # A key, or None for the bot that makes the number even.
Pairs = tuple[tuple[Entrant, Entrant], ...]


def pair_up(ranked: Sequence[Entrant], meetings: Callable[[Entrant, Entrant], int]) -> Pairs:
    """Pair an even number of entrants, best first. `meetings` says how often two have played each other."""

    @cache
    def best(left: tuple[Entrant, ...]) -> tuple[float, Pairs]:
        """Give the fewest repeats among those left, and the pairs. It stops at the first with none."""
        if not left:
            return 0, ()
        first, *others = left
        fewest, chosen = inf, Pairs()
        for other in sorted(others, key=lambda other: meetings(first, other)):
            if meetings(first, other) >= fewest:
                break
            repeats, pairs = best(tuple(key for key in others if key != other))
            if repeats + meetings(first, other) < fewest:
                fewest, chosen = repeats + meetings(first, other), ((first, other), *pairs)
        return fewest, chosen

    return best(tuple(ranked))[1]
