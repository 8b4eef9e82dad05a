"""A match's inputs. The settings, the seed and a list of inputs determine the whole match."""

from enum import IntEnum

from fruitflip_shared.game.settings import SeatNumber
from fruitflip_shared.record import Count, Record


class Act(IntEnum):
    """The kinds of input. Stored logs hold these numbers."""

    FLIP = 0  # A click on a card.
    HIT = 1  # A click on a fruit.
    PAUSE = 2  # The pause key went down.
    RESUME = 3  # The pause key came up.
    DROP = 4  # The seat's connection was lost.
    RETURN = 5  # The seat's connection is back.
    LEAVE = 6  # The player went on purpose.
    ABANDON = 7  # The match is stopped: the players agreed to start again, or a party's host ended it.
    WHISTLE = 8  # Time is up, and no click is still in flight.
    HALT = 9  # The server holds the seat back at no cost to it: a restart, a pause, or a long wait.


CLICKS = frozenset({Act.FLIP, Act.HIT})


class Input(Record, frozen=True):
    """One input, already judged: it names its card or its fruit, so a replay needs no network model."""

    act: Act
    """What happened."""
    seat: SeatNumber = 0
    """The seat that the input came from."""
    target: Count = 0
    """The card, or the kind of fruit."""
    generation: Count = 0
    """The deal of that card, or the appearance of that fruit."""
