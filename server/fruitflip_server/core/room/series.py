"""What a room carries from one match to the next: the running tally, and the handicaps."""

from dataclasses import dataclass

from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_server.core.match.seat import Seat
from fruitflip_shared.game.handicap import REMEMBERED_MATCHES, Performance, performance_in, with_handicaps
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.settings import AUTO_HANDICAP, DUEL, NO_HANDICAP, Settings
from fruitflip_shared.protocol.server_messages import Series

NO_MATCHES = Series()

Seats = list[Seat | None]


@dataclass
class Rematches:
    """The earlier matches of a room's two players. Each method is given its last match, and its seats."""

    earlier_series: Series = NO_MATCHES
    """The tally before the last match."""
    earlier: tuple[Performance, ...] = ()
    """How the two did in the few before it."""
    evens_up: bool | None = None
    """Their last EvenUp, which overrides the seats' own handicaps."""

    def series(self, last: MatchRunner | None, seats: Seats) -> Series:
        """Give the tally. It starts again when a newcomer sits down."""
        if last is None or len(seats) != DUEL or not set(seats) <= {None, *last.seats}:
            return NO_MATCHES
        outcome = last.finished.outcome if last.finished else None
        if outcome is None or outcome.ended is Ended.VOID:
            return self.earlier_series
        (first, second), winner = self.earlier_series.wins, outcome.winner
        draws = self.earlier_series.draws + (winner is None)
        return Series((first + (winner == 0), second + (winner == 1)), draws)

    def recent(self, last: MatchRunner | None, seats: Seats) -> tuple[Performance, ...]:
        """Give the last few matches that the two in these seats have played to the end."""
        if last is None or last.seats != seats or len(seats) != DUEL:
            return ()
        if last.finished is None or last.finished.outcome.ended not in (Ended.CLEARED, Ended.TIME):
            return self.earlier
        latest = performance_in(last.match.settings, last.finished.outcome)
        return (*self.earlier, latest)[-REMEMBERED_MATCHES:]

    def next_settings(self, last: MatchRunner | None, seats: Seats, settings: Settings) -> Settings:
        """Give the settings with the handicaps that the seated players have asked for."""
        asked = [seat.handicap if seat else NO_HANDICAP for seat in seats]
        if self.evens_up is not None:
            asked = [AUTO_HANDICAP if self.evens_up else NO_HANDICAP] * DUEL
        return with_handicaps(settings, asked, self.recent(last, seats)) if len(asked) == DUEL else settings

    def count(self, last: MatchRunner | None, seats: Seats) -> None:
        """Make the last match one of the earlier ones, as the next begins."""
        self.earlier_series, self.earlier = self.series(last, seats), self.recent(last, seats)
