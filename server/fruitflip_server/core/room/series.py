"""The series: what a room carries from one match to the next, which is the tally and the handicaps."""

from fruitflip_server.core.room.facts import RoomFacts
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.game.handicap import (
    REMEMBERED_MATCHES,
    Performance,
    balancing_handicaps,
    performance_in,
    with_handicaps,
)
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import AUTO_HANDICAP, DUEL, NO_HANDICAP, Handicaps, Settings
from fruitflip_shared.protocol.server_messages import Series

NO_MATCHES = Series()


class MatchSeries:
    """The matches that a room's two players have played against each other."""

    def __init__(self, room: RoomFacts) -> None:
        """Create a series with no matches."""
        self.matches = 0  # How many matches the room has started.
        self.earlier_tally = NO_MATCHES  # The wins and draws before the room's latest match.
        self.earlier: tuple[Performance, ...] = ()  # How the players did in the few matches before it.
        self.evens_up: bool | None = None  # The players' last EvenUp, which overrides their own handicaps.
        self._room = room  # Has the seats, and the latest match.

    def tally(self) -> Series:
        """Give the wins and draws so far. They start again from zero when a newcomer sits down."""
        last, seats = self._room.runner, self._room.seating.seats
        if last is None:
            return self.earlier_tally
        if len(seats) != DUEL or not set(seats) <= {None, *last.seats}:
            return NO_MATCHES
        finished = last.ending.finished
        if finished is None or finished.outcome.ended is Ended.VOID:
            return self.earlier_tally
        (first, second), winner = self.earlier_tally.wins, finished.outcome.winner
        draws = self.earlier_tally.draws + (winner is None)
        return Series((first + (winner == 0), second + (winner == 1)), draws)

    def _recent(self) -> tuple[Performance, ...]:
        """Give the last few matches that the two seated players have played to the end."""
        last, seats = self._room.runner, self._room.seating.seats
        if last is None:
            return self.earlier
        if last.seats != seats or len(seats) != DUEL:
            return ()
        finished = last.ending.finished
        if finished is None or finished.outcome.ended not in (Ended.CLEARED, Ended.TIME):
            return self.earlier
        return (*self.earlier, performance_in(last.match.settings, finished.outcome))[-REMEMBERED_MATCHES:]

    def has_result(self, number: int) -> bool:
        """Tell whether a match is the latest, is over, and can be played again by the same two players."""
        last, seating = self._room.runner, self._room.seating
        is_duel = self._room.kind is RoomKind.ORDINARY and len(seating.seats) == DUEL and not seating.stand_in
        if not is_duel or last is None or last.is_live:
            return False
        return last.number == number and last.seats == seating.seats

    def next_settings(self) -> Settings:
        """Give the room's settings, with the handicaps that the seated players have asked for."""
        settings = self._room.settings
        asked = [seat.handicap if seat else NO_HANDICAP for seat in self._room.seating.seats]
        if self.evens_up is not None:
            asked = [AUTO_HANDICAP if self.evens_up else NO_HANDICAP] * DUEL
        return with_handicaps(settings, asked, self._recent()) if len(asked) == DUEL else settings

    def evened_handicaps(self) -> Handicaps | None:
        """Give the handicaps that evening up would bring. None if it is not possible, or changes nothing."""
        if not (self.has_result(self.matches) and self._room.seating.allows_handicaps):
            return None
        handicaps = balancing_handicaps(self._room.settings, self._recent())
        return None if handicaps == self._room.settings.handicaps else handicaps

    def begin_match(self) -> None:
        """Count a new match. The room's latest match becomes one of the earlier matches."""
        self.earlier_tally, self.earlier = self.tally(), self._recent()
        self.matches += 1

    def forget(self) -> None:
        """Start again from zero, since a player has gone while the room has no latest match."""
        self.earlier_tally, self.earlier = NO_MATCHES, ()
