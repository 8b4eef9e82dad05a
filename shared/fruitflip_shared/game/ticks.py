"""The tick, which is the only unit of time that the rules know."""

from math import ceil

TICKS_PER_SECOND = 60
TENTHS_PER_SECOND = 10
MS_PER_SECOND = 1000
NEVER = 2**62  # More ticks than any match has, or any server runs for.


def ticks_in(seconds: float) -> int:
    """Give the whole number of ticks nearest to a time."""
    return round(seconds * TICKS_PER_SECOND)


def tenths_in(ticks: int) -> int:
    """Give the tenths of a second that a stopwatch would show."""
    return ticks * TENTHS_PER_SECOND // TICKS_PER_SECOND


def ms_in(ticks: float) -> int:
    """Give the nearest whole number of milliseconds."""
    return round(ticks * MS_PER_SECOND / TICKS_PER_SECOND)


def whole_seconds(ticks: float) -> int:
    """Give the seconds that a countdown shows when a number of ticks are left."""
    return ceil(ticks / TICKS_PER_SECOND)
