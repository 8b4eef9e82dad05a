"""Requests for a new match: Ready, a rematch after a result, or an offer to restart a live match."""

from collections.abc import Callable

from fruitflip_server.core.clock import Clock
from fruitflip_server.core.match.seat import Seat
from fruitflip_server.core.room.facts import RoomFacts
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.ticks import NEVER, ticks_in
from fruitflip_shared.protocol.constants import RESTART_OFFER_SECONDS

OFFER_TICKS = ticks_in(RESTART_OFFER_SECONDS)


class Rematches:
    """Takes the players' requests, and marks their seats as ready. The room starts the match."""

    def __init__(self, room: RoomFacts, clock: Clock, on_change: Callable[[], None]) -> None:
        """Create the requests of a room in which nobody has made an offer."""
        self.offer_ends_at = NEVER  # The tick at which an offer to restart runs out.
        self._early: Seat | None = None  # The winner of the live race, if they have asked for the next match.
        self._room = room  # Has the seats, and the latest match.
        self._clock = clock  # The server's clock.
        self._on_change = on_change  # Tells the room that a seat's readiness has changed.

    def _all_ready(self) -> bool:
        """Tell whether everyone has agreed to a new match already."""
        return self._room.seating.all_ready(self._room.settings, self._room.own_deck)

    def request(self, key: bytes, number: int) -> None:
        """Take a request for a new match. If the player has lost a race that goes on, it ends the race."""
        seat, runner = self._room.seating.seat_of(key), self._room.runner
        if runner is None or number != runner.number or not seat.follows_match:
            return
        if runner.is_live and runner.ending.replay is not None:  # The match has ended, but nobody knows yet.
            return
        decided = runner.catch_up().decided if runner.is_live else None
        if decided not in (None, runner.seats.index(seat)):
            runner.report(Act.ABANDON, runner.seats[0])
        elif self._room.kind is RoomKind.PARTY_MATCH:
            return
        elif decided is not None:
            self._ask_early(seat)
        elif runner.is_live:
            self._offer_restart(seat)
        elif self._room.kind is not RoomKind.VISIT:
            self.ask(seat)

    def ask(self, seat: Seat) -> None:
        """Take a player's Ready between matches."""
        before = (seat.ready, seat.follows_match)
        self.mark_ready(seat)
        if (seat.ready, seat.follows_match) != before or self._all_ready():
            self._on_change()

    def mark_ready(self, seat: Seat) -> None:
        """Mark a seat as ready. A player whose opponent has left goes back to waiting for a newcomer."""
        last, seating = self._room.runner, self._room.seating
        if seating.is_full:
            seat.ready = True
            seat.follows_match &= last is not None and last.seats == seating.seats
        else:
            seat.wait()

    def take_back(self, seat: Seat) -> None:
        """Withdraw a player's Ready."""
        seat.ready = False
        self._on_change()

    def _ask_early(self, winner: Seat) -> None:
        """Mark a race's winner as ready. An older offer to restart is dropped, so the loser can play on."""
        self._room.seating.clear_ready()
        winner.ready, self._early, self.offer_ends_at = True, winner, NEVER
        self._on_change()

    def end_match(self) -> None:
        """Drop every offer to restart, which is no request for a rematch. A race's winner stays ready."""
        early, self._early = self._early, None
        was_ready = early is not None and early.ready
        self._room.seating.clear_ready()
        if early is not None:
            early.ready = was_ready

    def _offer_restart(self, seat: Seat) -> None:
        """Make, accept or withdraw an offer to restart the live match."""
        if not self._all_ready():
            seat.ready = not seat.ready
            self.time_offer()
            self._on_change()

    def time_offer(self) -> None:
        """Start the time for answering an offer, and have the room woken when that time is up."""
        self.offer_ends_at = self._clock.now + OFFER_TICKS
        self._clock.set_alarm(self.offer_ends_at, self._room.code)

    def end_offer(self) -> None:
        """Withdraw an offer to restart that was not accepted in time."""
        seating = self._room.seating
        if not self._all_ready() and any(seat.ready and seat.key for seat in seating.taken):
            seating.clear_ready()
            self._on_change()
