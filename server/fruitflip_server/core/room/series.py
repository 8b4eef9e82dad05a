"""The series: what a room carries from one match to the next, which is the tally and the handicaps."""

from fruitflip_server.core.room.facts import RoomFacts
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.conclusions.series import keeps_tally, tally_after, tally_of
from fruitflip_shared.game.handicap import (
    REMEMBERED_MATCHES,
    Performance,
    balancing_handicaps,
    performance_in,
    with_handicaps,
)
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import AUTO_HANDICAP, DUEL, NO_HANDICAP, NO_HANDICAPS, Handicaps, Settings
from fruitflip_shared.protocol.client_messages import SINGLE_MATCHES
from fruitflip_shared.protocol.server_messages import Series

NO_MATCHES = Series()
AUTO_HANDICAPS = (AUTO_HANDICAP, AUTO_HANDICAP)

Asked = tuple[int, int]  # The handicap that is asked for each seat, in halves; or AUTO_HANDICAP.


class MatchSeries:
    """The matches that a room's two players have played against each other."""

    def __init__(self, room: RoomFacts) -> None:
        """Create a series with no matches."""
        self.matches = 0  # How many matches the room has started.
        self.best_of = SINGLE_MATCHES  # The length of the series that the room plays, if it plays one.
        self.earlier_tally = NO_MATCHES  # The wins and draws before the room's latest match.
        self.first_counted = 0  # The number of the first match since the tally was last started again.
        self.earlier: tuple[Performance, ...] = ()  # How the players did in the few matches before it.
        self.agreed: Asked | None = None  # The handicaps that override those that the players came with.
        self._room = room  # Has the seats, and the latest match.

    def tally(self) -> Series:
        """Give the wins and draws so far. They start again from zero when a newcomer sits down."""
        last, seating = self._room.runner, self._room.seating
        best_of = SINGLE_MATCHES if seating.stand_in else self.best_of
        if last is not None and (len(last.seats) != DUEL or not set(seating.seats) <= {None, *last.seats}):
            return Series(best_of=best_of)
        earlier = tally_of(self.earlier_tally.wins, self.earlier_tally.draws, best_of)
        finished = last.ending.finished if last is not None and last.number >= self.first_counted else None
        return earlier if finished is None else tally_after(earlier, finished.outcome)

    def at_stake(self) -> Series | None:
        """Give the series that a match which has just begun is part of, if there is one."""
        tally = self.tally()
        return None if tally.best_of == SINGLE_MATCHES else tally

    def change(self, mode: str, best_of: int, handicaps: Asked) -> None:
        """Prepare for other terms. Only another length of series can start the tally again."""
        if best_of != self.best_of and not keeps_tally(self.tally(), best_of):
            self.earlier_tally, self.first_counted = NO_MATCHES, self.matches + 1
        if mode != self._room.settings.mode:
            self.earlier = ()
        self.best_of, self.agreed = best_of, handicaps

    def _recent(self, mode: str) -> tuple[Performance, ...]:
        """Give the last few matches that the two seated players have played to the end in a mode."""
        last, seats = self._room.runner, self._room.seating.seats
        if last is None:
            return self.earlier if mode == self._room.settings.mode else ()
        if last.seats != seats or len(seats) != DUEL or last.match.settings.mode != mode:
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

    def asked_handicaps(self) -> Asked:
        """Give the handicaps that the players have agreed on, or else those that they came with."""
        own = [seat.handicap if seat else NO_HANDICAP for seat in self._room.seating.seats]
        asked = self.agreed or ((own[0], own[1]) if len(own) == DUEL else NO_HANDICAPS)
        return AUTO_HANDICAPS if AUTO_HANDICAP in asked else asked

    def note_newcomer(self, seat: int, handicap: int) -> None:
        """Let a newcomer's own handicap replace the one that was set for their seat before they came."""
        if self.agreed is not None and handicap != NO_HANDICAP:
            self.agreed = (self.agreed[0], handicap) if seat else (handicap, self.agreed[1])

    def next_settings(self) -> Settings:
        """Give the room's settings, with the handicaps that the seated players have asked for."""
        return self.handicapped(self._room.settings, self.asked_handicaps())

    def handicapped(self, settings: Settings, asked: Asked) -> Settings:
        """Give some settings with the handicaps that a next match would have."""
        return (
            with_handicaps(settings, asked, self._recent(settings.mode))
            if settings.players == DUEL
            else settings
        )

    def evened_handicaps(self) -> Handicaps | None:
        """Give the handicaps that evening up would bring. None if it is not possible, or changes nothing."""
        if not (self.has_result(self.matches) and self._room.seating.allows_handicaps):
            return None
        handicaps = balancing_handicaps(self._room.settings, self._recent(self._room.settings.mode))
        return None if handicaps == self._room.settings.handicaps else handicaps

    def begin_match(self) -> None:
        """Count a new match. The latest becomes one of the earlier matches, unless it decided the series."""
        tally = self.tally()
        self.earlier_tally = tally if tally.winner is None else NO_MATCHES
        self.earlier = self._recent(self._room.settings.mode)
        self.matches += 1

    def forget(self) -> None:
        """Start again from zero, since a player has gone while the room has no latest match."""
        self.earlier_tally, self.earlier = NO_MATCHES, ()
