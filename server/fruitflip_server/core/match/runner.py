"""Running one match: players' messages go to the lag compensator, and snapshots go out."""

from collections.abc import Collection
from typing import NamedTuple

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.context import Context
from fruitflip_server.core.deck import MatchDeck
from fruitflip_server.core.limits import MATCH_MESSAGES, TokenBucket
from fruitflip_server.core.match.audience import Audience
from fruitflip_server.core.match.bots import ServerBots
from fruitflip_server.core.match.ending import Ending
from fruitflip_server.core.match.holds import HostPause, LongWait, PictureWait
from fruitflip_server.core.match.lag_compensation import LagCompensator
from fruitflip_server.core.match.seat import Seat, seat_number
from fruitflip_server.core.match.stored import StoreProgress
from fruitflip_shared.conclusions.notices import RoundStop
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.snapshot import Phase, Snapshot, pictures_for
from fruitflip_shared.game.ticks import NEVER
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import (
    ClickCard,
    ClickField,
    HoldPause,
    MatchMessage,
)
from fruitflip_shared.replay import Replay

CLICK_MESSAGES = (ClickField, ClickCard)


class MatchLabel(NamedTuple):
    """What identifies one match, and its cards."""

    match_id: str
    """The match's unique id, as in results."""
    room_code: str
    """The code of the match's room."""
    number: int
    """The match's number in that room, from 1. Each click quotes this number."""
    deck: MatchDeck = MatchDeck((), {})
    """The host's cards in the match, if there are any."""
    is_patient: bool = False
    """Whether the match waits long for an absent player, since it has no other."""


class MatchRunner:
    """One match, from its first tick until its room starts another match.

    A match sleeps until an input or a heartbeat is due. `catch_up` then runs the skipped ticks all at once.
    """

    def __init__(
        self,
        label: MatchLabel,
        match: Match,
        seats: list[Seat],
        spectators: Collection[Client],
        context: Context,
    ) -> None:
        """Send the match to everyone in the room, and plan to run it from the next tick."""
        self.match_id, self._room_code, self.number, self.deck, self.is_patient = label  # See `MatchLabel`.
        self.match = match  # The rules and the log. It is behind the clock until `catch_up` is called.
        self.seats = seats  # The seats as they were at the start. A player who has left has no connection.
        self.players = tuple(seat.player for seat in seats)  # The players' names, in seat order.
        self.wake_at = NEVER  # The server's tick on which the match is next run.
        self._clock = clock = context.clock  # The server's clock.
        self._caught_up_at = clock.now  # The server's tick up to which the match has been run.
        self._message_limits = [TokenBucket(MATCH_MESSAGES, clock.now) for _ in seats]  # One for each seat.
        compensator = LagCompensator(match, context.limits.max_delay, clock.take_ending_turn)
        self.compensator = compensator  # Judges clicks.
        self.host_pause = HostPause(match, seats, self.report)  # A party's host can stop play.
        self.picture_wait = PictureWait(compensator, seats, self.report, clock)  # Loading can stop play.
        self._long_wait = LongWait(compensator, seats) if self.is_patient else None  # So can an only player.
        self._spectators = spectators  # The room's spectators, who come and go.
        self.stored = StoreProgress(compensator, context)  # How much of the match a crash would not lose.
        self.ending = Ending(self.match_id, compensator)  # The result.
        self.audience = Audience(self, spectators, context)  # Sends the match to players and spectators.
        has_bots = any(seat.level is not None for seat in seats)
        # The server's own players, if it has any here.
        self._bots = ServerBots(self.match_id, self.number, seats, compensator) if has_bots else None
        self._wake_within(1)
        self.audience.send_match_to_all()
        for number in list(self.picture_wait.deadlines):
            self.report(Act.HALT, seats[number])

    @property
    def is_live(self) -> bool:
        """Whether the match is still going, as far as its players know."""
        return self.ending.finished is None

    @property
    def pair_names(self) -> tuple[tuple[str, str], ...]:
        """A name for the front and the back of each face: a word, a picture's file, or a built-in name."""
        return self.deck.names(pictures_for(self.match_id, self.match.settings.cards))

    def receive(self, client: Client, message: MatchMessage) -> None:
        """Take a click, a pause or a heartbeat, unless it was meant for an earlier match."""
        seat = seat_number(self.seats, client)
        if seat is None or message.match != self.number or self.ending.replay is not None:
            return
        if self._message_limits[seat].take(self._clock.now) or isinstance(message, HoldPause):
            self._apply(seat, message)
        elif isinstance(message, CLICK_MESSAGES):
            self.compensator.drop_click(seat, message)

    def _apply(self, seat: int, message: MatchMessage) -> None:
        """Pass a seat's message to the lag compensator, and wake the match in time for its effect."""
        self.catch_up()
        if isinstance(message, CLICK_MESSAGES):
            self._wake_within(self.compensator.click(seat, message))
        elif isinstance(message, HoldPause):
            self.compensator.control(Act.PAUSE if message.held else Act.RESUME, seat)
            if self._long_wait:
                self._long_wait.note_pause(message.held)
            self._wake_within(1)
        elif seat not in self.picture_wait.deadlines:  # A download would make the round trip seem long.
            self.compensator.measure(seat, message.seen)
        if not self.match.played and self.compensator.has_high_ping != self.ending.has_high_ping:
            self._wake_within(1)

    def report(self, act: Act, seat: Seat) -> None:
        """Tell a live match that a player has dropped, returned, left or given the match up.

        A player does not count as back during the host's pause, or until they have the pictures.
        """
        if self.ending.replay is not None or seat not in self.seats:
            return
        if act is Act.RETURN and self.host_pause.is_on:
            return
        self.catch_up()
        number = self.seats.index(seat)
        if not (act is Act.RETURN and number in self.picture_wait.deadlines):
            for each in self._long_wait.acts_for(act) if self._long_wait else (act,):
                self.compensator.control(each, number)
        if seat.client is None:
            self.picture_wait.cancel(number)
        self._wake_within(1)

    def stop_early(self, why: RoundStop) -> None:
        """End a party's match now, with a win for whoever is ahead."""
        if self.ending.replay is None:
            self.ending.stop = why
        self.report(Act.ABANDON, self.seats[0])

    def rename(self, players: dict[bytes, Player]) -> bool:
        """Give some keys other names, and show each seat's current name. Tell whether any name changed."""
        for seat in self.seats:
            if seat.key in players:
                seat.player = players[seat.key]
        before, self.players = self.players, tuple(seat.player for seat in self.seats)
        if self.players == before:
            return False
        self.ending.rename(self.players)
        if self.is_live:
            self.audience.send_match_to_all()
        return True

    def tick(self) -> None:
        """Run the tick that the match was to wake at, and plan when it wakes next."""
        self.catch_up()
        self._caught_up_at = self._clock.now
        if self.host_pause.is_on:
            self.host_pause.tick()
        if self.picture_wait.deadlines:
            self.picture_wait.tick()
        if self._long_wait:
            self._long_wait.tick()
        if not self.match.played:
            self.ending.has_high_ping = self.compensator.has_high_ping
        if not (self.stored.seed_wait_ticks and self.stored.wait_for_seed()):
            self._advance()
        if self.match.outcome is None:
            self.wake_at = NEVER
            self._wake_within(self._quiet_ticks() + 1)
        else:
            self.end()

    def _advance(self) -> None:
        """Run the rules for one tick, and let the bots act. The last snapshot waits for the result."""
        is_snapshot_due = self.compensator.tick()
        if is_snapshot_due and self.match.outcome is None:
            self.audience.send_snapshots()
            if self._bots:
                self._bots.notice(self.snapshot)
        for seat, beaten in self.compensator.beaten:
            self.seats[seat].send(beaten)
            self.ending.note_close_loss(seat, beaten)
        if self._bots:
            self._bots.act()

    def snapshot(self, viewer: int | None) -> Snapshot:
        """Give what a seat sees, or with None what a spectator sees."""
        snapshot = self.compensator.snapshot(viewer)
        if snapshot.phase is Phase.WAITING:
            snapshot = self._long_wait.explain(snapshot) if self._long_wait else snapshot
            snapshot = (self.host_pause if self.host_pause.is_on else self.picture_wait).explain(snapshot)
        if snapshot.decided is not None and self.is_live:
            snapshot = self.stored.hide_unstored_winner(snapshot)
        return snapshot

    def end(self, stored: Replay | None = None) -> None:
        """Fix the result of a match that is over, and never wake again. A stored result can be given."""
        self.ending.fix(self.players, stored)
        self.wake_at = NEVER

    def catch_up(self) -> Match:
        """Run the ticks that the match has slept through, and give the match."""
        if ticks := self.slept_ticks():
            self.compensator.skip(ticks)
            self._caught_up_at += ticks
        return self.match

    def wake_soon(self) -> None:
        """Catch up, and run the next tick. A match that nobody saw has been sleeping through heartbeats."""
        self.catch_up()
        if self.ending.replay is None:
            self._wake_within(1)

    def slept_ticks(self) -> int:
        """Count the ticks that the match has slept through, and that `catch_up` would run."""
        now = self._clock.now
        ticks = (now if now < self.wake_at else self.wake_at - 1) - self._caught_up_at
        return ticks if ticks > 0 and self.ending.replay is None else 0

    def _quiet_ticks(self) -> int:
        """Count the coming ticks on which the match can sleep."""
        wait = self._long_wait
        is_seen = not (wait and wait.is_on and self.match.phase is Phase.WAITING) or bool(self._spectators)
        quiet = 0 if self.stored.seed_wait_ticks else self.compensator.quiet_ticks(is_seen)
        if wait:
            quiet = min(quiet, wait.quiet_ticks())
        if self.host_pause.is_on:
            quiet = min(quiet, self.host_pause.quiet_ticks())
        if self.picture_wait.deadlines:
            quiet = min(quiet, self.picture_wait.quiet_ticks())
        return self._bots.quiet_ticks(quiet) if self._bots and is_seen else quiet

    def _wake_within(self, ticks: int) -> None:
        """Set the alarm for a number of ticks from now, unless it is already set for sooner."""
        if (wake_at := self._caught_up_at + ticks) < self.wake_at:
            self.wake_at = wake_at
            self._clock.set_alarm(wake_at, self._room_code)
