"""Counting how often a party's members missed each pair of cards."""

from collections import Counter

from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_shared.protocol.party_reports import MAX_PAIR_PAGES, PAIRS_PER_PAGE, PairReport

MAX_PAIRS = MAX_PAIR_PAGES * PAIRS_PER_PAGE

PairCounts = dict[tuple[str, str], PairReport]  # By the pair's front and back.


def count_pairs(pairs: PairCounts, runner: MatchRunner, seat: int) -> None:
    """Add how one seat's player did on each pair of cards in a match."""
    missed = Counter(runner.match.missed_faces(seat))
    for face, names in enumerate(runner.pair_names):
        if names in pairs or len(pairs) < MAX_PAIRS:
            pair = pairs.get(names) or PairReport(*names, 0, 0)
            pairs[names] = PairReport(*names, pair.dealt + 1, pair.missed + missed[face])


def most_missed_first(pairs: PairCounts) -> list[PairReport]:
    """List the pairs in the order of a report."""
    return sorted(pairs.values(), key=lambda pair: -pair.missed)
