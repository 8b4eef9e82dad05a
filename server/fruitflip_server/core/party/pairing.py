"""Swiss pairing: neighbours in the standings play each other, with as few repeated matches as possible."""

from collections.abc import Callable, Sequence
from functools import cache
from math import inf

SEARCHED_ENTRANTS = 12  # Every pairing of this many last entrants is tried. Two more take 4 times as long.

Entrant = bytes | None  # A key, or None for the bot that makes the number even.
Pairs = tuple[tuple[Entrant, Entrant], ...]
PlacePairs = tuple[tuple[int, int], ...]  # Pairs of places in the standings, with the higher place first.
Meetings = Callable[[int, int], int]


def pair_up(ranked: Sequence[Entrant], meetings: Callable[[Entrant, Entrant], int]) -> Pairs:
    """Pair an even number of entrants, best first. `meetings` says how often two have played each other.

    No match is repeated as long as every entrant has yet to meet half of the entrants.
    """

    @cache
    def met(higher: int, lower: int) -> int:
        """Count how often the entrants in two places have met."""
        return meetings(ranked[higher], ranked[lower])

    pairs = _with_swaps(_from_the_top(len(ranked), met), met)
    return tuple((ranked[higher], ranked[lower]) for higher, lower in pairs)


def _from_the_top(entrants: int, met: Meetings) -> PlacePairs:
    """Pair from the top down. Each entrant gets the nearest opponent among those they have met least."""

    @cache
    def best(left: tuple[int, ...]) -> tuple[float, PlacePairs]:
        """Pair the places that are left with the fewest repeats. Give that number, and the pairs."""
        if not left:
            return 0, ()
        first, *others = left
        fewest, chosen = inf, PlacePairs()
        candidates = sorted(others, key=lambda other: met(first, other))
        for other in candidates if len(left) <= SEARCHED_ENTRANTS else candidates[:1]:
            if met(first, other) >= fewest:
                break
            repeats, pairs = best(tuple(place for place in others if place != other))
            if repeats + met(first, other) < fewest:
                fewest, chosen = repeats + met(first, other), ((first, other), *pairs)
        return fewest, chosen

    return best(tuple(range(entrants)))[1]


def _with_swaps(pairs: PlacePairs, met: Meetings) -> PlacePairs:
    """Swap opponents between two pairs, from the bottom up, for as long as that avoids a repeat."""
    for repeat in (pair for pair in reversed(pairs) if met(*pair)):
        for other in (pair for pair in reversed(pairs) if pair != repeat):
            for partners in (other, other[::-1]):
                swapped = [(min(two), max(two)) for two in zip(repeat, partners, strict=True)]
                if sum(met(*pair) for pair in swapped) < met(*repeat) + met(*other):
                    return _with_swaps(tuple(sorted({*pairs, *swapped} - {repeat, other})), met)
    return pairs
