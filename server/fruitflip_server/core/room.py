"""A room: seats that belong to keys, and one match after another between them."""

import logging

from fruitflip_server.core.clients import Client
from fruitflip_server.core.house import HOLD_TICKS, House
from fruitflip_server.core.lag_compensation import LagCompensator
from fruitflip_server.core.match_runner import MatchRunner
from fruitflip_server.core.seat import Seat
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.game.rng import SEED_BYTES
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.names import Player, likeness, numbered
from fruitflip_shared.protocol.client_messages import MatchMessage, Visibility
from fruitflip_shared.protocol.listings import LiveMatch, Vacancy
from fruitflip_shared.protocol.server_messages import MATCH_ID_BYTES, RoomState

RESULT_TICKS = ticks_in(6)  # How long a result is left on the screens of those who cannot ask for a rematch.
SEED_WAIT_TICKS = ticks_in(0.5)  # How long play waits for the store to have its seed, before going on anyway.

logger = logging.getLogger(__name__)


class Room:
    """A match starts whenever every seat is taken, present and ready."""

    def __init__(
        self, code: str, settings: Settings, door: Visibility, house: House, is_table: bool = False
    ) -> None:
        """Open with every seat free."""
        self.code = code  # In capitals.
        self.settings = settings  # Of every match here.
        self.door = door  # How strangers find it.
        self.is_table = is_table  # A party's table has one match, between those whom the party seats.
        self.runner: MatchRunner | None = None  # The live match, or the last one.
        self.spectators: list[Client] = []  # They follow the room from match to match.
        self._idle_since = house.clock.now  # When it opened, or its last match ended.
        self._house = house  # Shared with the other rooms.
        self.seats: list[Seat | None] = [None] * settings.players  # None for a free one.
        self.stand_in: Seat | None = None  # A bot that gives up its seat to whoever comes.
        self.matches = 0  # How many have been started.

    @property
    def taken(self) -> list[Seat]:
        """The seats that are not free."""
        return [seat for seat in self.seats if seat is not None]

    @property
    def is_live(self) -> bool:
        """Whether a match is going on."""
        return self.runner is not None and self.runner.finished is None

    @property
    def idle_ticks(self) -> int:
        """Since the last match ended."""
        return self._house.clock.now - self._idle_since

    @property
    def is_contested(self) -> bool:
        """Whether a match is going on that is more than a way to pass the time."""
        return self.is_live and self.stand_in is None

    @property
    def is_on_show(self) -> bool:
        """Whether it has a match that is listed for anyone to watch."""
        return self.door is not Visibility.PRIVATE and self.is_contested

    @property
    def has_free_seat(self) -> bool:
        """Whether a newcomer can sit down."""
        return (self.stand_in is not None or None in self.seats) and not (self.is_contested or self.is_table)

    @property
    def is_unseated(self) -> bool:
        """Whether every player has left, and no match is still to be wound up."""
        return not (self.is_live or any(seat.key for seat in self.taken))

    @property
    def is_deserted(self) -> bool:
        """Whether the room can be closed. Spectators are given time to read the last result."""
        return self.is_unseated and (not self.spectators or self.idle_ticks >= RESULT_TICKS)

    def waiter(self) -> Client | None:
        """Give the player who would be playing at once if a newcomer sat down."""
        if not self.has_free_seat:
            return None
        return next((seat.peer for seat in self.taken if seat.peer and (seat.ready or self.stand_in)), None)

    def vacancy(self) -> Vacancy | None:
        """Describe the room, if it is listed and someone waits in it."""
        waiter = None if self.door is Visibility.PRIVATE else self.waiter()
        return None if waiter is None else Vacancy(self.code, self.settings, waiter.player)

    def listing(self) -> LiveMatch | None:
        """Describe the room's match, if it is one to watch."""
        if self.runner is None or not self.is_contested:
            return None
        return LiveMatch(self.code, self.settings, self.runner.players)

    def sit(self, peer: Client) -> None:
        """Give a player a free seat, or the stand-in's, whose match is then simply forgotten."""
        self._dismiss_stand_in()
        self._house.seating[peer.key] = self
        self._fill(Seat(peer.key, peer.player, peer))

    def _dismiss_stand_in(self) -> None:
        """Free its seat, if there is one, and forget its match."""
        if self.stand_in is not None:
            self.seats[self.seats.index(self.stand_in)] = self.stand_in = self.runner = None
            for seat in self.taken:
                seat.ready, seat.follows_match = True, False

    def seat_bot(self, level: Level, stands_in: bool = False) -> None:
        """Give the server's own bot the free seat, if there is one."""
        if None in self.seats and not self.is_live and not (stands_in and self.is_table):
            names = [likeness(seat.player.name) for seat in self.taken]
            seat = Seat(b"", Player(numbered(level.bot_name, names.__contains__), is_bot=True), level=level)
            self.stand_in = seat if stands_in else None
            self._fill(seat)

    def _fill(self, seat: Seat) -> None:
        """Put a seat in the first free place."""
        self.seats[self.seats.index(None)] = seat
        self._changed()

    def seat_of(self, key: bytes) -> Seat:
        """Find the seat of a key that has one here."""
        for seat in self.seats:
            if seat is not None and seat.key == key:
                return seat
        raise LookupError("that key has no seat here")

    def admit(self, spectator: Client) -> None:
        """Let someone watch, from this moment on."""
        spectator.watch(self.spectators)
        if self.runner is not None:
            self.runner.brief(spectator, None)
        spectator.send(self._state_for(spectator, None))

    def drop(self, key: bytes) -> None:
        """The link is lost. The seat is kept."""
        seat = self.seat_of(key)
        seat.peer, seat.away_since = None, self._house.clock.now
        self._report(Act.DROP, seat)

    def come_back(self, peer: Client) -> None:
        """A new connection takes its key's seat."""
        seat = self.seat_of(peer.key)
        seat.peer = peer
        if self.runner is not None and seat.follows_match:
            self.runner.brief(peer, self.runner.seats.index(seat))
        self._report(Act.RETURN, seat)

    def leave(self, key: bytes) -> None:
        """The player is gone for good. The seat is freed, and a live match is forfeited."""
        seat = self.seat_of(key)
        seat.peer = self.seats[self.seats.index(seat)] = None
        del self._house.seating[key]
        self._dismiss_stand_in()
        self._report(Act.LEAVE, seat)

    def _report(self, act: Act, seat: Seat) -> None:
        """Tell the match and the room what became of a seat."""
        logger.info("room %s: %r: %s", self.code, seat.player.name, act.name.lower())
        if self.runner is not None:
            self.runner.report(act, seat)
        self._changed()

    def take(self, key: bytes, move: MatchMessage) -> None:
        """Pass a message on to the match."""
        if self.runner is not None:
            self.runner.take(self.seat_of(key), move)

    def offer(self, key: bytes, number: int) -> None:
        """Take an offer to play again. The loser of a decided race concedes it by making one."""
        seat, runner = self.seat_of(key), self.runner
        if runner is None or number != runner.number or not seat.follows_match:
            return
        if runner.is_live and runner.compensator.match.decided not in (None, runner.seats.index(seat)):
            runner.report(Act.ABANDON, runner.seats[0])
        if not self.is_table:
            seat.ready = True
            # If the opponent has gone, this is a wish to wait for another.
            seat.follows_match = runner.is_live or all(other in self.seats for other in runner.seats)
            self._changed()

    def wake(self) -> None:
        """Run a tick of the live match, if this is the one that it was to wake at."""
        runner = self.runner
        if runner is not None and runner.wake_at == self._house.clock.now:
            runner.tick()
            if runner.finished is not None:
                self._finish(runner)

    def tidy(self) -> None:
        """Between matches, give up on those who have been away for too long."""
        if self._all_ready():  # Only if starting has failed. Here, a second failure ends just this room.
            self._changed()
        for seat in self.taken:
            away_ticks = min(self.idle_ticks, self._house.clock.now - seat.away_since)
            if away_ticks >= HOLD_TICKS and not seat.present:
                self.leave(seat.key)

    def _finish(self, runner: MatchRunner) -> None:
        """Announce and store the result, unless the match was merely given up for a restart."""
        assert runner.finished is not None
        ended, self._idle_since = runner.finished.outcome.ended, self._house.clock.now
        logger.info("room %s: match %s ended: %s", self.code, runner.match_id, ended)
        if ended is not Ended.VOID or not self._all_ready():
            runner.announce(runner.finished)
            self._house.archive.save(runner)
        if ended in (Ended.TIME, Ended.FORFEIT):  # An offer to restart is not one to leave the result unread.
            for seat in self.taken:
                seat.ready = seat.level is not None
        self._changed()

    def _all_ready(self) -> bool:
        """Tell whether every seat is taken by someone who is there and wants a new match."""
        return all(seat is not None and seat.ready and seat.present for seat in self.seats)

    def _changed(self) -> None:
        """Start or restart if everyone wants to, and tell the room how it stands."""
        self._house.changed.add(self.code)
        if self._all_ready():
            if self.runner is not None and self.runner.is_live:
                self.runner.report(Act.ABANDON, self.runner.seats[0])
            else:
                self._start()
        if self.waiter() is None:
            self._house.vacant.pop(self.code, None)
        else:
            self._house.vacant[self.code] = self
        for seat in self.taken:
            if seat.peer is not None:
                seat.send(self._state_for(seat.peer, seat))
        for spectator in self.spectators:
            spectator.send(self._state_for(spectator, None))

    def _state_for(self, peer: Client, seat: Seat | None) -> RoomState:
        """Describe the room to one of its seats, or with None to a spectator."""
        occupants = tuple(None if one is None else one.occupant() for one in self.seats)
        index = None if seat is None else self.seats.index(seat)
        waiting = self.runner is None or (seat is not None and not seat.follows_match)
        in_party = peer.key in self._house.membership
        return RoomState(
            self.code, self.settings, index, occupants, waiting, in_party, self.stand_in is not None
        )

    def _start(self) -> None:
        """Begin a new match, with a new seed."""
        house, seats = self._house, self.taken
        for seat in seats:
            seat.ready, seat.follows_match = seat.level is not None, True
        self.matches += 1
        compensator = LagCompensator(Match(self.settings, house.entropy(SEED_BYTES)), house.policy.max_delay)
        self.runner = MatchRunner(self, house.entropy(MATCH_ID_BYTES).hex(), compensator, seats, house.clock)
        self.runner.hold_ticks = SEED_WAIT_TICKS if house.archive.has_store else 0
        logger.info("room %s: match %s started: %s", self.code, self.runner.match_id, self.settings.mode)
