"""The short form of a snapshot, for a tick on which fruit only bounced or collided. Half of all are such."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from fruitflip_shared.record import Count, MalformedError, Record, Signed
from fruitflip_shared.settings import DUEL, SOLO
from fruitflip_shared.sight import MAX_GUESS_TICKS
from fruitflip_shared.snapshot import Phase, Snapshot
from fruitflip_shared.toys.physics import coast


class Knock(Record, frozen=True, tag=16):
    """The last snapshot again at a later tick, with the fruit where the physics has taken them."""

    tick: Count
    """Of the knock."""
    bounces: Count
    """Charged to each seat so far."""
    collisions: Count
    """Charged to each seat so far."""
    scores: Annotated[tuple[Signed, ...], Meta(min_length=SOLO, max_length=DUEL)]
    """In seat order."""

    def after(self, last: Snapshot) -> Snapshot:
        """Give the snapshot that this stands for."""
        ticks = self.tick - last.tick
        if (
            last.phase is not Phase.PLAYING
            or not 0 < ticks <= MAX_GUESS_TICKS
            or len(self.scores) != len(last.seats)
        ):
            raise MalformedError("a knock that cannot follow the last snapshot")
        charges = {"bounces": self.bounces, "collisions": self.collisions}
        seats = tuple(
            replace(seat, standing=replace(seat.standing, score=score, **charges))
            for seat, score in zip(last.seats, self.scores, strict=True)
        )
        return replace(
            last, tick=self.tick, played=last.played + ticks, seats=seats, fruits=coast(last.fruits, ticks)
        )
