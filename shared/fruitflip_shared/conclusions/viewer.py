"""Who is looking at a match, which decides whether a player is called "you" or by name."""

from typing import NamedTuple

from fruitflip_shared.game.settings import Settings, Venue
from fruitflip_shared.names import Player
from fruitflip_shared.text.sentence import Sentence, sentence

NOBODY = Player("?", is_bot=False)  # Stands for a free seat. No sentence names it.


def addressed_seat(settings: Settings, seat: int | None) -> int | None:
    """Give the seat that a screen calls "you". Two people who share one screen are both called by name."""
    return None if settings.venue is Venue.TOGETHER else seat


class Viewer(NamedTuple):
    """One screen on which a match is shown."""

    settings: Settings
    """What is played."""
    players: tuple[Player, ...]
    """Who plays, in seat order."""
    seat: int | None
    """The seat of this screen's player, or None for a spectator."""

    @property
    def own_seats(self) -> tuple[int, ...]:
        """The seats that are played at this screen."""
        if self.seat is None:
            return ()
        return tuple(range(len(self.players))) if self.settings.venue is Venue.TOGETHER else (self.seat,)

    def about(self, seat: int, key: str, /, **gaps: str | int) -> Sentence:
        """Make a sentence about a seat's player. For the viewer's own seat, its key ends in `.you`."""
        if seat == addressed_seat(self.settings, self.seat):
            return sentence(f"{key}.you", **gaps)
        return sentence(key, name=self.players[seat].label, **gaps)
