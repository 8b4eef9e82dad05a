"""What one viewer may know of a match at one tick. A snapshot is complete: it needs no earlier one."""

from enum import IntEnum
from random import Random
from typing import Annotated

from msgspec import Meta

from fruitflip_shared.game.board import CARDS_PER_FACE
from fruitflip_shared.game.fruit import SPECIES, Fruit
from fruitflip_shared.game.settings import MAX_CARDS, MAX_SEATS, PER_SEAT, CardNumber, SeatNumber
from fruitflip_shared.record import Count, Record, Signed

FACE_COUNT = MAX_CARDS // CARDS_PER_FACE


class Phase(IntEnum):
    """What a match is doing."""

    COUNTDOWN = 0  # Counting down to play.
    PLAYING = 1
    PAUSED = 2
    WAITING = 3  # Stopped until a player's connection is back, or their pictures have come.
    CLOSING = 4  # Time is up, and the last clicks are in flight.
    OVER = 5


class CardUp(Record, frozen=True):
    """A card that lies face up."""

    card: CardNumber
    """Its position on the board."""
    face: Annotated[int, Meta(ge=0, lt=FACE_COUNT)]
    """Which picture it shows."""
    taker: SeatNumber | None
    """Who matched it, or None while it is only held."""
    side: Annotated[int, Meta(ge=0, lt=CARDS_PER_FACE)] = 0
    """Which card of its pair it is: 0 the front, 1 the back."""


class ShieldView(Record, frozen=True):
    """A card that its finder has to themselves for a moment."""

    card: CardNumber
    """Its position on the board."""
    finder: SeatNumber
    """Who turned it up."""
    until: Count
    """The play time at which anyone may take it."""


class BoardView(Record, frozen=True):
    """The visible part of a board. A card that is not listed is face down."""

    deal: Count
    """How many boards came before this one."""
    up: Annotated[tuple[CardUp, ...], Meta(max_length=MAX_CARDS)]
    """The cards that are matched, held, or shown after a turn."""
    open: Annotated[tuple[CardNumber | None, ...], PER_SEAT]
    """For each seat, the card that it holds here."""
    shields: Annotated[tuple[ShieldView, ...], Meta(max_length=MAX_CARDS)] = ()
    """The cards just turned up on a shared board."""


class Scorecard(Record, frozen=True):
    """One seat's score, and the counts that it follows from."""

    score: Signed
    """Points; in a race, tenths."""
    pairs: Count
    """Pairs taken by this seat."""
    mismatches: Count
    """Mismatches made by this seat."""
    hits: tuple[Count, Count, Count]
    """Hits on each kind of fruit."""
    bounces: Count
    """Bounces charged to this seat."""
    collisions: Count
    """Collisions charged to this seat."""
    cleared_at: Count | None
    """The play time at which this seat cleared a board of its own."""


class SeatView(Record, frozen=True):
    """One seat, as everyone sees it."""

    scorecard: Scorecard
    """The score so far."""
    pauses_left: Count
    """How many more pauses it may take. Solo play has no limit."""
    absence_left: Count | None
    """While the connection is down, the ticks until the seat forfeits."""
    ping_ms: Count
    """The round trip, as the server measures it."""
    answered: Count
    """Every click of this seat up to this serial has taken effect or been dropped."""


class TurnView(Record, frozen=True):
    """Whose turn it is, in a mode that has turns."""

    seat: SeatNumber
    """The one seat whose clicks count."""
    until: Count | None
    """The play time at which the turn passes by itself, or None if it has no limit."""
    mismatched: Annotated[tuple[CardNumber, ...], Meta(max_length=CARDS_PER_FACE)]
    """The last turn's two cards, while they stay in view."""


class Rest(Record, frozen=True):
    """The stronger player's wait after a fruit, under a handicap."""

    seat: SeatNumber
    """Who cannot hit a fruit."""
    until: Count
    """The play time at which they can again."""


class WaitCause(IntEnum):
    """Why a match stands still, when it is not for a countdown or a player's pause."""

    ABSENCE = 0  # A player's connection is down.
    PICTURES = 1  # A player is still fetching the host's pictures.
    HOST = 2  # A party's host has paused every match.


class Snapshot(Record, frozen=True, tag=0, omit_defaults=True):
    """The match at one tick. It is also the message that the server sends most."""

    tick: Count
    """Ticks since the match was made. They go on through every stop."""
    played: Count
    """Ticks of play."""
    phase: Phase
    """What the ticks after this one will do."""
    wait: Count
    """Ticks left of the countdown or the pause, or 0 if it has no limit."""
    pauser: SeatNumber | None
    """Who holds the pause."""
    decided: SeatNumber | None
    """Who has won already, though play goes on."""
    seats: Annotated[tuple[SeatView, ...], PER_SEAT]
    """Each seat, in order."""
    boards: Annotated[tuple[BoardView, ...], Meta(max_length=MAX_SEATS)]
    """The boards that this viewer sees: a player has one at most."""
    fruits: Annotated[tuple[Fruit, ...], Meta(max_length=len(SPECIES))]
    """The fruit, in order of kind; none in a mode without a field."""
    turn: TurnView | None = None
    """In a mode that has turns."""
    rest: Rest | None = None
    """The most recent rest after a fruit. It may have ended already."""
    waits_for: SeatNumber | None = None
    """The absent seat that the match waits for. Of two, it is the one whose time runs out last."""
    wait_cause: WaitCause | None = None
    """Why it stands still, if that is for something other than a countdown or a player's pause."""

    def rest_left(self, seat: int | None, played: int) -> int:
        """Count the ticks for which a seat must still rest, at a play time."""
        return max(0, self.rest.until - played) if self.rest is not None and self.rest.seat == seat else 0


def pictures_for(match_id: str, cards: int, pictures: int = FACE_COUNT) -> list[int]:
    """Choose which picture shows each face, by the match's public name, so that all clients agree."""
    return Random(match_id).sample(range(pictures), cards // CARDS_PER_FACE)
