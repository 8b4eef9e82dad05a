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

    COUNTDOWN = 0  # The match is counting down to play.
    PLAYING = 1  # The match is in play.
    PAUSED = 2  # The match is paused.
    WAITING = 3  # The match is waiting for a player to reconnect, or to load the pictures.
    CLOSING = 4  # Time is up. The server is waiting for clicks that are still on their way.
    OVER = 5  # The match has ended.


class CardUp(Record, frozen=True):
    """A card that lies face up."""

    card: CardNumber
    """The card's position on the board, counted from 0."""
    face: Annotated[int, Meta(ge=0, lt=FACE_COUNT)]
    """The card's face. The two cards of a pair have the same face."""
    taker: SeatNumber | None
    """The seat that matched the card, or None if the card is not matched yet."""
    side: Annotated[int, Meta(ge=0, lt=CARDS_PER_FACE)] = 0
    """Which card of its pair this is: 0 for the front, and 1 for the back."""


class ShieldView(Record, frozen=True):
    """A card that has just been turned up. For a moment, it is reserved for the player who turned it."""

    card: CardNumber
    """The card's position on the board, counted from 0."""
    finder: SeatNumber
    """The seat that turned the card up."""
    until: Count
    """The play time from which any player may take the card."""


class BoardView(Record, frozen=True):
    """The visible part of a board. A card that is not listed is face down."""

    deal: Count
    """How many boards were dealt before this board in the match."""
    up: Annotated[tuple[CardUp, ...], Meta(max_length=MAX_CARDS)]
    """The cards that are face up: matched cards, open cards, and cards still shown after a turn."""
    open: Annotated[tuple[CardNumber | None, ...], PER_SEAT]
    """For each seat, the position of its open card, or None. An open card is face up and not yet matched."""
    shields: Annotated[tuple[ShieldView, ...], Meta(max_length=MAX_CARDS)] = ()
    """The cards on a shared board that have just been turned up, and are reserved for their finders."""


class Scorecard(Record, frozen=True):
    """One seat's score, and the counts from which the score is worked out."""

    score: Signed
    """The seat's points. In Memory, the score is in tenths of a second."""
    pairs: Count
    """The number of pairs that this seat has taken."""
    mismatches: Count
    """The number of mismatches that this seat has made."""
    hits: tuple[Count, Count, Count]
    """How often this seat has hit the orange, the apple and the melon."""
    bounces: Count
    """The number of bounces that this seat has paid for."""
    collisions: Count
    """The number of collisions that this seat has paid for."""
    cleared_at: Count | None
    """The play time at which this seat cleared its own board, or None if it has not done so."""


class SeatView(Record, frozen=True):
    """The state of one seat, as everyone sees it."""

    scorecard: Scorecard
    """The score so far."""
    pauses_left: Count
    """How many more pauses this seat may take. Solo play has no limit."""
    absence_left: Count | None
    """The number of ticks until this seat forfeits by absence. It is None while the player is connected."""
    ping_ms: Count
    """The player's round-trip time in milliseconds, as the server measures it."""
    answered: Count
    """The `serial` of the latest click that the server has dealt with. That click and all earlier clicks have
    taken effect or been dropped.
    """


class TurnView(Record, frozen=True):
    """The current turn, in a mode that has turns."""

    seat: SeatNumber
    """The seat whose turn it is. Only this seat's clicks count."""
    until: Count | None
    """The play time at which the turn passes to the other seat, or None if the turn has no limit."""
    mismatched: Annotated[tuple[CardNumber, ...], Meta(max_length=CARDS_PER_FACE)]
    """The positions of the last turn's two mismatched cards, while those cards stay in view."""


class Rest(Record, frozen=True):
    """The time for which the stronger player must wait after hitting a fruit, under a handicap."""

    seat: SeatNumber
    """The seat that cannot hit a fruit during the rest."""
    until: Count
    """The play time at which that seat can hit a fruit again."""


class WaitCause(IntEnum):
    """Why a match has stopped, if the reason is not a countdown or a player's pause."""

    ABSENCE = 0  # A player's connection is down.
    PICTURES = 1  # A player is still fetching the host's pictures.
    HOST = 2  # A party's host has paused every match.


class Snapshot(Record, frozen=True, tag=0, omit_defaults=True):
    """The state of the match at one tick. The server sends this message more often than any other."""

    tick: Count
    """The number of ticks since the match was created. It includes countdowns, pauses and waits."""
    played: Count
    """The play time: the number of ticks for which the match has been in play."""
    phase: Phase
    """What the match is doing from this tick on."""
    wait: Count
    """The number of ticks left in the countdown or the pause. It is 0 for a pause with no limit."""
    pauser: SeatNumber | None
    """The seat that has paused the match, or None if no player has paused it."""
    decided: SeatNumber | None
    """The seat that has already won, while the other seat plays on. Otherwise it is None."""
    seats: Annotated[tuple[SeatView, ...], PER_SEAT]
    """The state of each seat, in seat order."""
    boards: Annotated[tuple[BoardView, ...], Meta(max_length=MAX_SEATS)]
    """The boards that this viewer sees. A player sees one board at most. A spectator of a race sees two."""
    fruits: Annotated[tuple[Fruit, ...], Meta(max_length=len(SPECIES))]
    """The orange, the apple and the melon, in that order. It is empty in a mode that has no fruit."""
    turn: TurnView | None = None
    """The current turn, or None in a mode that has no turns."""
    rest: Rest | None = None
    """The most recent rest after a fruit. It may have ended already."""
    waits_for: SeatNumber | None = None
    """The seat of the absent player that the match is waiting for. If both players are absent, it is the seat
    whose time runs out last.
    """
    wait_cause: WaitCause | None = None
    """Why the match has stopped. It is None during play, a countdown or a player's pause."""

    def rest_left(self, seat: int | None, played: int) -> int:
        """Count the ticks for which a seat must still rest, at a play time."""
        return max(0, self.rest.until - played) if self.rest is not None and self.rest.seat == seat else 0


def pictures_for(match_id: str, cards: int, pictures: int = FACE_COUNT) -> list[int]:
    """Choose which picture shows each face, by the match's public name, so that all clients agree."""
    return Random(match_id).sample(range(pictures), cards // CARDS_PER_FACE)
