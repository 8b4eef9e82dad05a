"""A room's seats: who sits where, and who is ready for a match."""

from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.match.seat import Seat, connected
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.names import likeness, numbered
from fruitflip_shared.protocol.features import HANDICAP


class Seating:
    """The seats of one room."""

    def __init__(self, count: int) -> None:
        """Create a number of free seats."""
        self.seats: list[Seat | None] = [None] * count  # None is a free seat.
        self.stand_in: Seat | None = None  # The bot that gives up its seat to whoever comes.

    @property
    def taken(self) -> list[Seat]:
        """The seats that are not free."""
        return [seat for seat in self.seats if seat is not None]

    @property
    def keys(self) -> list[bytes]:
        """The keys of the seated players."""
        return [seat.key for seat in self.taken if seat.key is not None]

    @property
    def is_full(self) -> bool:
        """Whether every seat is taken, even by a stand-in."""
        return None not in self.seats

    @property
    def allows_handicaps(self) -> bool:
        """Whether every seated person is connected, with a client that can play under a handicap."""
        return all(seat.client and HANDICAP in seat.client.features for seat in self.taken if seat.key)

    def seat_of(self, key: bytes) -> Seat:
        """Find the seat of a player who is seated here."""
        return next(seat for seat in self.taken if seat.key == key)

    def fill(self, seat: Seat, is_stand_in: bool = False) -> None:
        """Put someone in the first free seat. Nobody has to say Ready to a bot or a partner."""
        for other in self.taken:
            other.ready |= seat.key is None and not other.follows_match
        self.stand_in = seat if is_stand_in else None
        self.seats[self.seats.index(None)] = seat

    def free(self, seat: Seat) -> None:
        """Take a seat away from whoever has it. A Ready that was said to them is withdrawn."""
        seat.client = self.seats[self.seats.index(seat)] = None
        for other in self.taken:
            other.withdraw()
            if other.key is not None and not other.follows_match:
                other.wait()

    def other_than(self, seat: Seat) -> Seat | None:
        """Give a seat's opponent, if there is one."""
        return next((other for other in self.taken if other is not seat), None)

    def unique_name(self, wanted: str) -> str:
        """Give a name that no seat has, by adding a number if necessary."""
        names = [likeness(seat.player.name) for seat in self.taken]
        return numbered(wanted, names.__contains__)

    def remove_stand_in(self) -> bool:
        """Free the stand-in's seat, so that its opponent waits again. Tell whether there was a stand-in."""
        if self.stand_in is None:
            return False
        self.free(self.stand_in)
        self.stand_in = None
        for seat in self.taken:
            seat.wait()
        return True

    def all_ready(self, settings: Settings, own_deck: PlayableDeck | None) -> bool:
        """Tell whether every seat has someone who is present, wants a new match, and can play it."""
        are_ready = all(seat is not None and seat.ready and seat.is_present for seat in self.seats)
        return are_ready and all(client.can_play(settings, own_deck) for client in connected(self.taken))

    def clear_ready(self) -> None:
        """Withdraw every request for a new match. The server's bot is always ready."""
        for seat in self.taken:
            seat.ready = seat.key is None

    @property
    def absent(self) -> list[Seat]:
        """The seats that are kept for players who have no connection."""
        return [seat for seat in self.taken if not seat.is_present]

    def restore(self, seats: list[Seat | None], has_stand_in: bool) -> None:
        """Put back the seats that were stored before a restart."""
        self.seats = seats
        self.stand_in = next((seat for seat in self.taken if has_stand_in and seat.key is None), None)
