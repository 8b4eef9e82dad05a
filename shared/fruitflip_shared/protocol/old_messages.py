"""Messages that only a server of 0.1.0 sends. Clients still read them."""

from typing import Annotated

from msgspec.structs import replace

from fruitflip_shared.game.physics import coast
from fruitflip_shared.game.prediction import MAX_PREDICTED_TICKS
from fruitflip_shared.game.settings import PER_SEAT
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.record import Count, MalformedError, Record, Signed


class Knock(Record, frozen=True, tag=16):
    """From a 0.1.0 server only: the last snapshot again, after a tick on which fruit only bounced."""

    tick: Count
    """The tick of the bounce or collision."""
    bounces: Count
    """Charged to each seat so far."""
    collisions: Count
    """Charged to each seat so far."""
    scores: Annotated[tuple[Signed, ...], PER_SEAT]
    """In seat order."""

    def after(self, last: Snapshot) -> Snapshot:
        """Give the snapshot that this stands for."""
        ticks = self.tick - last.tick
        if (
            last.phase is not Phase.PLAYING
            or not 0 < ticks <= MAX_PREDICTED_TICKS
            or len(self.scores) != len(last.seats)
        ):
            raise MalformedError("a knock that cannot follow the last snapshot")
        charges = {"bounces": self.bounces, "collisions": self.collisions}
        seats = tuple(
            replace(seat, scorecard=replace(seat.scorecard, score=score, **charges))
            for seat, score in zip(last.seats, self.scores, strict=True)
        )
        return replace(
            last, tick=self.tick, played=last.played + ticks, seats=seats, fruits=coast(last.fruits, ticks)
        )
