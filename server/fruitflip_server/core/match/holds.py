"""Two reasons for the server itself to stop a match: a party's host has paused it, or pictures are loading.

The rules know nothing of either. They are only told that a seat is held back (HALT), or is back (RETURN).
"""

from collections.abc import Callable

from msgspec.structs import replace

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.clock import Clock
from fruitflip_server.core.match.lag_compensation import LagCompensator
from fruitflip_server.core.match.seat import Seat
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.pauses import HALT_GRACE_TICKS
from fruitflip_shared.game.snapshot import Phase, Snapshot, WaitCause
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.protocol.deck_messages import LOADING_SECONDS

RENEW_HALT_TICKS = HALT_GRACE_TICKS // 2  # A halt is repeated before it begins to count as absence.
LOADING_TICKS = ticks_in(LOADING_SECONDS)
LOADING_CHECK_TICKS = ticks_in(0.25)
SPARE_ABSENCE_TICKS = ticks_in(2)  # A player who is this close to a forfeit plays on without the pictures.

Report = Callable[[Act, Seat], None]  # Tells the match what has happened to a seat.


class HostPause:
    """A pause with no time limit, which a party's host turns on and off."""

    def __init__(self, match: Match, seats: list[Seat], report: Report) -> None:
        """Create a pause that is off."""
        self.is_on = False  # Whether the host has paused the match.
        self._match = match  # Has the current tick.
        self._seats = seats  # The match's seats.
        self._report = report  # Holds a seat back, or returns it.

    def switch(self, is_on: bool) -> None:
        """Stop play, or let play go on after a countdown."""
        was_on, self.is_on = self.is_on, is_on
        if is_on and not was_on:
            self._halt()
        elif was_on and not is_on:
            for seat in (seat for seat in self._seats if seat.client):
                self._report(Act.RETURN, seat)

    def _halt(self) -> None:
        """Hold every player's seat back."""
        for seat in (seat for seat in self._seats if seat.key and not self._has_gone_as_winner(seat)):
            self._report(Act.HALT, seat)

    def _has_gone_as_winner(self, seat: Seat) -> bool:
        """Tell whether a seat's player has won the race and gone. The match must not wait for them."""
        return seat.client is None and self._match.decided == self._seats.index(seat)

    def quiet_ticks(self) -> int:
        """Count the ticks until the halt must be repeated."""
        return -self._match.tick % RENEW_HALT_TICKS

    def tick(self) -> None:
        """Repeat the halt when that is due, so that nobody forfeits during a long pause."""
        if self.quiet_ticks() == 0:
            self._halt()

    def explain(self, waiting: Snapshot) -> Snapshot:
        """Make a snapshot that shows absent players show the host's pause instead."""
        seats = tuple(replace(seat, absence_left=None) for seat in waiting.seats)
        stop = {"phase": Phase.PAUSED, "wait": 0, "pauser": None, "waits_for": None}
        return replace(waiting, seats=seats, wait_cause=WaitCause.HOST, **stop)


class PictureWait:
    """A short wait for the players who are still downloading the pictures of the host's deck."""

    def __init__(self, compensator: LagCompensator, seats: list[Seat], report: Report, clock: Clock) -> None:
        """Create a wait that waits for nobody."""
        self.deadlines: dict[int, int] = {}  # For each seat that is loading, the tick at which the wait ends.
        self._compensator = compensator  # Has the match, and its snapshots.
        self._seats = seats  # The match's seats.
        self._report = report  # Returns a seat that has been held back.
        self._clock = clock  # The server's clock.

    def begin(self, seat: int) -> None:
        """Wait for a seat's pictures. Reconnecting does not extend a wait that has begun."""
        self.deadlines.setdefault(seat, self._clock.now + LOADING_TICKS)

    def cancel(self, seat: int) -> None:
        """Stop waiting for a seat whose player has gone."""
        self.deadlines.pop(seat, None)

    def note_loaded(self, client: Client) -> None:
        """Stop waiting for a player who now has all the pictures."""
        for seat in [seat for seat in self.deadlines if self._seats[seat].client is client]:
            self._finish(seat)

    def _finish(self, seat: int) -> None:
        """Count a seat as present. The countdown begins once all the seats are present."""
        del self.deadlines[seat]
        self._report(Act.RETURN, self._seats[seat])

    def quiet_ticks(self) -> int:
        """Count the ticks until the deadlines are checked again."""
        return -self._compensator.match.tick % LOADING_CHECK_TICKS

    def tick(self) -> None:
        """Stop waiting for any seat whose deadline has passed, or that would forfeit by waiting longer."""
        if self.quiet_ticks() > 0:
            return
        for seat, deadline in list(self.deadlines.items()):
            if self._clock.now >= deadline or self._compensator.absence_left(seat) <= SPARE_ABSENCE_TICKS:
                self._finish(seat)

    def explain(self, waiting: Snapshot) -> Snapshot:
        """Make a snapshot say that play waits for pictures, unless a player is really absent."""
        is_loading = self.deadlines and all(seat.is_present for seat in self._seats)
        return replace(waiting, wait_cause=WaitCause.PICTURES) if is_loading else waiting
