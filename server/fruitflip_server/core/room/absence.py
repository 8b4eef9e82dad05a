"""How long a room keeps the seat of a player who is away, while no match is live."""

from copy import copy

from fruitflip_server.core.clock import Clock
from fruitflip_server.core.limits import Limits
from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_server.core.match.seat import Seat, connected
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.room.series import NO_MATCHES
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.protocol.client_messages import SINGLE_MATCHES, Visibility
from fruitflip_shared.protocol.constants import STALE_SECONDS

HOLD_TICKS = ticks_in(STALE_SECONDS)  # For an invite, or a result that its player may not have seen.
SHORT_HOLD_TICKS = ticks_in(60)  # For any other seat. Until then no place is given to someone else.
WAITED_FOR_TICKS = ticks_in(5)  # For a public seat whose opponent could be playing someone else.


def overdue_seats(room: Room, limits: Limits) -> list[Seat]:
    """List the absent players' seats that have been kept for long enough."""
    return [seat for seat in room.seating.absent if room.ticks_away(seat) >= _hold_ticks(room, seat, limits)]


def _is_between_friends(room: Room, limits: Limits) -> bool:
    """Tell whether a room's players want each other, and not just anyone. A window's own room is public."""
    is_at_home = room.visibility is Visibility.PUBLIC and any(map(limits.is_owner, room.seating.keys))
    is_series = room.series.best_of != SINGLE_MATCHES and room.series.matches > 0
    return room.visibility is Visibility.PRIVATE or is_at_home or is_series


def _hold_ticks(room: Room, seat: Seat, limits: Limits) -> int:
    """Say how long a seat is kept."""
    if _is_between_friends(room, limits):
        return HOLD_TICKS
    if other := next((other for other in room.seating.taken if other.client), None):
        return SHORT_HOLD_TICKS if other.follows_match else WAITED_FOR_TICKS
    return HOLD_TICKS if seat.follows_match else SHORT_HOLD_TICKS


def yielding_seat(room: Room) -> Seat | None:
    """Give the seat that a newcomer to a full room may take: that of a guest who has been away a while."""
    guests = (seat for seat in room.seating.absent if seat.key != room.owner)
    seat = next((seat for seat in guests if room.ticks_away(seat) >= SHORT_HOLD_TICKS), None)
    is_for_two = len(room.seating.keys) > 1 and room.kind is RoomKind.ORDINARY
    return seat if is_for_two else None


def keep_result(aside: Room, finished: MatchRunner, key: bytes) -> None:
    """Fill a new room with another room's finished match, and the seat of one absent player of it."""
    seats = [copy(seat) for seat in finished.seats]
    for seat in seats:
        seat.client, seat.ready = None, False
    aside.seating.restore([seat if seat.key == key else None for seat in seats], has_stand_in=False)
    aside.series.matches, aside.series.earlier_tally = finished.number, finished.ending.series or NO_MATCHES
    runner = aside.run(finished.match_id, finished.match, seats, finished.deck)
    runner.ending.series = finished.ending.series
    runner.end(finished.ending.replay)
    aside.announce(runner, finished.ending.saved)


def is_abandoned(room: Room) -> bool:
    """Tell whether a room is only kept for players who are away. A party closes its own match rooms."""
    if room.kind is RoomKind.PARTY_MATCH or (room.runner and room.is_live and not room.runner.is_patient):
        return False
    return bool(room.seating.keys) and not (connected(room.seating.taken) or room.viewers.spectators)


class AbandonedPlaces:
    """The rooms and parties that nobody is in. After a short while, they give way to new ones."""

    def __init__(self, clock: Clock) -> None:
        """Create an empty list."""
        self.codes: dict[str, None] = {}  # Those that would give way, the longest abandoned first.
        self._recent: dict[str, int] = {}  # The others, each with the tick at which it was abandoned.
        self._clock = clock  # The server's clock.

    def note(self, code: str, is_abandoned: bool) -> None:
        """Note whether a room or a party is abandoned now."""
        if not is_abandoned:
            self.codes.pop(code, None)
            self._recent.pop(code, None)
        elif code not in self.codes:
            self._recent.setdefault(code, self._clock.now)

    def update(self) -> None:
        """Move on those that have been abandoned for long enough."""
        while self._recent:
            code, since = next(iter(self._recent.items()))
            if self._clock.now - since < SHORT_HOLD_TICKS:
                return
            del self._recent[code]
            self.codes[code] = None
