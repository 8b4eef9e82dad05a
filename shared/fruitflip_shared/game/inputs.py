"""A match's inputs. The settings, the seed and a list of inputs determine the whole match."""

from enum import IntEnum

from fruitflip_shared.game.settings import SeatNumber
from fruitflip_shared.record import Count, Record


class Act(IntEnum):
    """The kinds of input. Stored logs hold these numbers."""

    FLIP = 0  # The player clicked a card.
    HIT = 1  # The player hit a fruit.
    PAUSE = 2  # The player started a pause.
    RESUME = 3  # The player ended their pause.
    DROP = 4  # The seat's connection was lost.
    RETURN = 5  # The seat's connection is back.
    LEAVE = 6  # The player left on purpose.
    ABANDON = 7  # The match is stopped: the players agreed to start again, or a party's host ended it.
    WHISTLE = 8  # Time is up, and no click is still on its way.
    HALT = 9  # The server stopped play for a restart, a pause or a long wait. The seat is not charged.


CLICKS = frozenset({Act.FLIP, Act.HIT})


class Input(Record, frozen=True):
    """One input to a match, already judged by the server. A click names the card or fruit that it hit."""

    act: Act
    """The kind of input."""
    seat: SeatNumber = 0
    """The seat that the input came from."""
    target: Count = 0
    """For FLIP, the card's position. For HIT, the kind of fruit."""
    generation: Count = 0
    """For FLIP, the board's `deal`. For HIT, the fruit's `appearance`."""
