"""Seeded random numbers that come out the same on every machine and every Python."""

from collections.abc import Iterable
from hashlib import blake2b

SEED_BYTES = 32
NUMBER_BYTES = 8


def random_number(seed: bytes, stream: str, counter: int) -> int:
    """Give one 64-bit number. The hash is keyed, so known numbers reveal nothing about other numbers."""
    return int.from_bytes(
        blake2b(f"{stream}:{counter}".encode(), key=seed, digest_size=NUMBER_BYTES).digest()
    )


class RandomStream:
    """One named stream of random numbers from a match's seed."""

    def __init__(self, seed: bytes, stream: str) -> None:
        """Create a stream at its first number."""
        self._seed = seed  # The match's secret.
        self._stream = stream  # Keeps this stream apart from the seed's others.
        self._counter = 0  # Draws made so far.

    def between(self, low: int, high: int) -> int:
        """Draw a number from low to high, both included."""
        self._counter += 1
        return low + random_number(self._seed, self._stream, self._counter) % (high - low + 1)

    def sign(self) -> int:
        """Draw -1 or 1."""
        return 1 if self.between(0, 1) else -1

    def shuffled(self, items: Iterable[int]) -> list[int]:
        """Give the items in a random order."""
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(len(left))]
