"""Admission control: how many more rooms the server can open without making running matches late."""

from collections import deque
from typing import NamedTuple

from fruitflip_server.core.clock import Clock
from fruitflip_shared.game.ticks import NEVER, ticks_in

MAX_LOAD = 0.42  # The rest of the time is kept for bursts, such as many matches that end together.
OVERLOAD = 0.85  # A burst that passes this load shows that no more rooms fit.
FRESH_TICKS = ticks_in(4)  # For this long a new room is in its countdown, and does not show in the load.
ROOM_LOAD = 0.0008  # The load that is assumed for each such room.
CEILING_TICKS = ticks_in(90)  # How long an overload is remembered: about one match.
SURE_ROOMS = 50  # So few rooms cannot overload a server, so this many are always allowed.


class Opening(NamedTuple):
    """The moment at which a room was opened."""

    tick: int
    """The tick at which the room was opened."""
    load: float
    """The server's load on that tick."""


class Capacity:
    """An estimate of spare capacity, from the measured load and the rooms that were opened lately."""

    def __init__(self, clock: Clock) -> None:
        """Create an estimate with no ceiling."""
        self._clock = clock  # Has the load.
        self._openings: deque[Opening] = deque()  # When the newest rooms were opened.
        self._ceiling = NEVER  # The number of rooms at which the server was last overloaded.
        self._ceiling_until = 0  # The tick at which the ceiling is lifted, unless the load halves first.

    def note_opening(self) -> None:
        """Count a new room."""
        self._openings.append(Opening(self._clock.now, self._clock.load))

    def within_load(self, rooms: int, max_load: float, sure_rooms: int) -> int:
        """Say how many more rooms would keep the load under a limit. Up to `sure_rooms` always fit."""
        return max(0, int((max_load - self._expected_load()) / ROOM_LOAD), sure_rooms - rooms)

    def _expected_load(self) -> float:
        """Give the current load, or the load once the new rooms are in play, whichever is higher.

        New rooms are added to the load from before they opened, since their logins inflate the load now.
        """
        clock, openings = self._clock, self._openings
        while openings and openings[0].tick < clock.now - FRESH_TICKS:
            openings.popleft()
        return max(clock.load, openings[0].load + len(openings) * ROOM_LOAD) if openings else clock.load

    def spare(self, rooms: int) -> int:
        """Say how many more rooms players may open."""
        return min(self.within_load(rooms, MAX_LOAD, SURE_ROOMS), self._ceiling - rooms)

    def update_ceiling(self, rooms: int) -> None:
        """Remember how many rooms overloaded the server, so that a quiet moment does not let more in."""
        clock = self._clock
        if clock.load > OVERLOAD:
            self._ceiling = min(self._ceiling, max(rooms, SURE_ROOMS))
            self._ceiling_until = clock.now + CEILING_TICKS
        elif clock.now >= self._ceiling_until or clock.load < MAX_LOAD / 2:
            self._ceiling = NEVER
