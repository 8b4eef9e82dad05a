"""A room: seats that belong to keys, and one match after another between them."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from fruitflip_server.core.contest import Contest, Move
from fruitflip_server.core.peer import Peer
from fruitflip_server.core.referee import Referee
from fruitflip_server.core.seat import Seat
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.draws import SEED_BYTES
from fruitflip_shared.inputs import Act
from fruitflip_shared.match import Match
from fruitflip_shared.outcome import Ended
from fruitflip_shared.protocol.downward import MATCH_ID_BYTES, Player, Seated, Vacancy
from fruitflip_shared.settings import Settings
from fruitflip_shared.text import MAX_NAME_LETTERS
from fruitflip_shared.ticks import ticks_in

HOLD_TICKS = ticks_in(60)  # How long a dropped player's seat is kept when no match is live.
NAMESAKE_SUFFIX = " (2)"

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class House:
    """What all the rooms of one server share."""

    entropy: Callable[[int], bytes]
    """Gives so many secret random bytes."""
    max_delay: int
    """The most ticks of lag that are evened out."""
    seating: dict[bytes, "Room"] = field(default_factory=dict)
    """For each key that has a seat, its room."""


class Room:
    """A match starts whenever every seat is taken, present and ready."""

    def __init__(self, code: str, settings: Settings, is_public: bool, house: House) -> None:
        """Open with every seat free."""
        self.code = code  # In capitals.
        self.settings = settings  # Of every match here.
        self.is_public = is_public  # Whether strangers may be sent here.
        self.contest: Contest | None = None  # The live match, or the last one.
        self._house = house  # Shared with the other rooms.
        self._seats: list[Seat | None] = [None] * settings.players  # None for a free one.
        self._watching: set[Seat] = set()  # The seats whose screen still shows that match.

    @property
    def taken(self) -> list[Seat]:
        """The seats that are not free."""
        return [seat for seat in self._seats if seat is not None]

    @property
    def is_live(self) -> bool:
        """Whether a match is going on."""
        return self.contest is not None and self.contest.finished is None

    @property
    def has_free_seat(self) -> bool:
        """Whether a newcomer can sit down."""
        return None in self._seats and not self.is_live

    @property
    def is_deserted(self) -> bool:
        """Whether the room can be closed."""
        return not self.is_live and not any(seat.key for seat in self.taken)

    def vacancy(self) -> Vacancy | None:
        """Describe the room, if a stranger who sat down would be playing at once."""
        waiting = [seat for seat in self.taken if seat.ready and seat.present]
        if self.is_public and self.has_free_seat and waiting:
            return Vacancy(self.code, self.settings, waiting[0].player)
        return None

    def sit(self, peer: Peer) -> None:
        """Give a player the first free seat."""
        self._house.seating[peer.key] = self
        self._fill(Seat(peer.key, self._distinct(peer.player), peer))

    def seat_bot(self, level: Level) -> None:
        """Give the server's own bot the first free seat."""
        self._fill(Seat(b"", self._distinct(Player(level.bot_name, is_bot=True)), level=level))

    def _fill(self, seat: Seat) -> None:
        """Put a seat in the first free place."""
        self._seats[self._seats.index(None)] = seat
        self._changed()

    def _distinct(self, player: Player) -> Player:
        """Mark the second of two players with one name."""
        if all(seat.player.name.casefold() != player.name.casefold() for seat in self.taken):
            return player
        return Player(player.name[: MAX_NAME_LETTERS - len(NAMESAKE_SUFFIX)] + NAMESAKE_SUFFIX, player.is_bot)

    def _seat_of(self, key: bytes) -> Seat:
        """Find the seat of a key that has one here."""
        return next(seat for seat in self.taken if seat.key == key)

    def holds(self, peer: Peer) -> bool:
        """Tell whether this very connection is in a seat."""
        return any(seat is not None and seat.peer is peer for seat in self._seats)

    def drop(self, key: bytes) -> None:
        """The link is lost. The seat is kept."""
        seat = self._seat_of(key)
        seat.peer, seat.away_ticks = None, 0
        self._report(Act.DROP, seat)

    def come_back(self, peer: Peer) -> None:
        """A new connection takes its key's seat."""
        seat = self._seat_of(peer.key)
        seat.peer = peer
        if self.contest is not None and seat in self._watching:
            self.contest.brief(seat)
        self._report(Act.RETURN, seat)

    def leave(self, key: bytes) -> None:
        """The player is gone for good. The seat is freed, and a live match is forfeited."""
        seat = self._seat_of(key)
        seat.peer = None
        self._seats[self._seats.index(seat)] = None
        self._watching.discard(seat)
        del self._house.seating[key]
        self._report(Act.LEAVE, seat)

    def _report(self, act: Act, seat: Seat) -> None:
        """Tell the match and the room what became of a seat."""
        logger.info("room %s: %r: %s", self.code, seat.player.name, act.name.lower())
        if self.contest is not None:
            self.contest.report(act, seat)
        self._changed()

    def take(self, key: bytes, move: Move) -> None:
        """Pass a message on to the match."""
        if self.contest is not None:
            self.contest.take(self._seat_of(key), move)

    def offer(self, key: bytes, number: int) -> None:
        """Take an offer to play again. The loser of a decided race concedes it by making one."""
        seat, contest = self._seat_of(key), self.contest
        if contest is None or number != contest.number or seat not in self._watching:
            return
        seat.ready = True
        if not contest.is_live and any(other not in self._seats for other in contest.seats):
            self._watching.discard(seat)  # The opponent has gone, so this is a wish to wait for another.
        if contest.is_live and contest.referee.match.decided not in (None, contest.seats.index(seat)):
            contest.referee.control(Act.ABANDON)
        self._changed()

    def tick(self) -> None:
        """Run the live match; or, between matches, give up on those who have been away for too long."""
        contest = self.contest
        if contest is not None and contest.finished is None:
            contest.tick()
            if contest.finished is not None:
                self._finish(contest)
            return
        for seat in self.taken:
            seat.away_ticks += not seat.present
            if seat.away_ticks >= HOLD_TICKS and not seat.present:
                self.leave(seat.key)

    def _finish(self, contest: Contest) -> None:
        """Announce the result, unless the match was merely given up for a restart."""
        assert contest.finished is not None
        ended = contest.finished.outcome.ended
        logger.info("room %s: match %s ended: %s", self.code, contest.match_id, ended)
        if ended is not Ended.VOID or not self._all_ready():
            for seat in contest.seats:
                seat.send(contest.finished)
        self._changed()

    def _all_ready(self) -> bool:
        """Tell whether every seat is taken by someone who is there and wants a new match."""
        return all(seat is not None and seat.ready and seat.present for seat in self._seats)

    def _changed(self) -> None:
        """Start or restart if everyone wants to, and tell the room how it stands."""
        if self.contest is not None and self.contest.is_live:
            if self._all_ready():
                self.contest.referee.control(Act.ABANDON)
        elif self._all_ready():
            self._start()
        occupants = tuple(None if seat is None else seat.occupant() for seat in self._seats)
        for index, seat in enumerate(self._seats):
            if seat is not None:
                seat.send(Seated(self.code, self.settings, index, occupants, seat not in self._watching))

    def _start(self) -> None:
        """Begin a new match, with a new seed."""
        house, seats = self._house, self.taken
        for seat in seats:
            seat.ready = seat.level is not None
        number = 1 if self.contest is None else self.contest.number + 1
        referee = Referee(Match(self.settings, house.entropy(SEED_BYTES)), house.max_delay)
        self.contest = Contest(number, house.entropy(MATCH_ID_BYTES).hex(), referee, seats)
        self._watching = set(seats)
        logger.info("room %s: match %s started: %s", self.code, self.contest.match_id, self.settings.mode)
