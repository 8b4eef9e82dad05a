"""Why the server itself stops a match: a host's pause, loading pictures, or a long wait for its only player.

The rules know nothing of these. They are only told that a seat is held back (HALT), or is back (RETURN).
"""

from collections.abc import Callable

from msgspec.structs import replace

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.clock import Clock
from fruitflip_server.core.match.lag_compensation import MAX_LOGGED_FOR_PAUSE, LagCompensator
from fruitflip_server.core.match.seat import Seat
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.pauses import ABSENCE_TICKS, HALT_GRACE_TICKS
from fruitflip_shared.game.snapshot import Phase, Snapshot, WaitCause
from fruitflip_shared.game.ticks import NEVER, ticks_in
from fruitflip_shared.protocol.constants import LONG_ABSENCE_SECONDS
from fruitflip_shared.protocol.deck_messages import LOADING_SECONDS

RENEW_HALT_TICKS = HALT_GRACE_TICKS // 2  # A halt is repeated before it begins to count as absence.
LONG_ABSENCE_TICKS = ticks_in(LONG_ABSENCE_SECONDS)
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


class LongWait:
    """The wait for a match's only player, who keeps nobody else waiting. It also keeps their pause.

    The seat is halted again and again, until the rules' own limit would run out just as the wait ends.
    """

    def __init__(self, compensator: LagCompensator, seats: list[Seat]) -> None:
        """Create a wait that has not begun. A recovered match's log says whether it was paused."""
        self._compensator = compensator  # Takes the inputs.
        self._match = match = compensator.match  # Has the current tick.
        self._seat = next(seat for seat in seats if seat.key)  # The player's seat.
        self._number = seats.index(self._seat)  # That seat's number.
        self._ends_at = NEVER  # The match's tick at which the latest absence has lasted too long.
        self._is_paused = False  # Whether the player holds an unlimited pause, which a halt would end.
        for _, logged in match.inputs:
            if logged.act in (Act.PAUSE, Act.RESUME):
                self.note_pause(logged.act is Act.PAUSE)

    @property
    def is_on(self) -> bool:
        """Whether the player is away."""
        return self._seat.client is None and self._ends_at != NEVER

    def note_pause(self, is_held: bool) -> None:
        """Note that the player has started or ended a pause."""
        self._is_paused = is_held and not self._match.settings.limits_pauses

    def acts_for(self, act: Act) -> tuple[Act, ...]:
        """Give the inputs that tell the rules what has happened to the player."""
        if act is Act.RETURN:
            return (act, Act.PAUSE) if self._is_paused else (act,)
        if act is Act.DROP and len(self._match.inputs) > MAX_LOGGED_FOR_PAUSE:
            self._ends_at = NEVER  # The rules' own limit keeps the log from growing further.
            return (act,)
        is_recovered = act is Act.HALT and self._seat.client is None and self._ends_at == NEVER
        if act is Act.DROP or is_recovered:
            self._ends_at = self._match.tick + 1 + LONG_ABSENCE_TICKS
        if act is not Act.DROP:
            return (act,)
        # The first drop is logged as such, since a run that was stopped counts for no leaderboard.
        is_first = self._match.absence_allowed(self._number) == ABSENCE_TICKS
        return (Act.DROP, Act.HALT) if is_first else (Act.HALT,)

    def quiet_ticks(self) -> int:
        """Count the ticks until the halt must be repeated."""
        lasts = 1 + HALT_GRACE_TICKS + self._match.absence_allowed(self._number)
        uncovered = self._ends_at - self._match.tick - lasts
        return uncovered % RENEW_HALT_TICKS if self.is_on and uncovered >= 0 else NEVER

    def tick(self) -> None:
        """Repeat the halt when that is due."""
        if self.quiet_ticks() == 0:
            self._compensator.control(Act.HALT, self._number)

    def explain(self, waiting: Snapshot) -> Snapshot:
        """Make a snapshot show the time that the player really has left, and any pause that they hold."""
        seats, own = list(waiting.seats), waiting.seats[self._number]
        if self.is_on and own.absence_left is not None:
            left = max(own.absence_left, self._ends_at - waiting.tick)
            seats[self._number] = replace(own, absence_left=left)
        return replace(waiting, seats=tuple(seats), pauser=self._number if self._is_paused else None)
