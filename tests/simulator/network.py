"""Simulated time, and links that behave as TCP does: late, but in order."""

import heapq
from dataclasses import dataclass
from itertools import count


class Scheduler:
    """Things that will happen, by time."""

    def __init__(self):
        self.now = 0.0
        self._heap = []
        self._order = count()

    def at(self, when, action, *arguments):
        heapq.heappush(self._heap, (when, next(self._order), action, arguments))

    def run_until(self, when):
        while self._heap and self._heap[0][0] <= when:
            self.now, _, action, arguments = heapq.heappop(self._heap)
            action(*arguments)
        self.now = when


@dataclass
class Conditions:
    """How good one player's connection is."""

    round_trip_ms: float = 0
    jitter_ms: float = 0
    """The standard deviation of each one-way trip."""
    stall_chance: float = 0
    """For each message. A stalled one holds up those behind it."""
    stall_ms: float = 200
    out_until: float = 0
    """Nothing sent before this time arrives before it."""

    def arrival(self, now, random):
        trip_ms = max(0.0, random.gauss(self.round_trip_ms / 2, self.jitter_ms))
        if self.stall_chance and random.random() < self.stall_chance:
            trip_ms += self.stall_ms
        return max(now, self.out_until) + trip_ms / 1000


class Pipe:
    """One direction of one connection."""

    def __init__(self, scheduler, conditions, random):
        self._scheduler, self._conditions, self._random = scheduler, conditions, random
        self._last_arrival = 0.0

    def carry(self, action, *arguments):
        arrival = self._conditions.arrival(self._scheduler.now, self._random)
        self._last_arrival = max(self._last_arrival, arrival)
        self._scheduler.at(self._last_arrival, action, *arguments)
