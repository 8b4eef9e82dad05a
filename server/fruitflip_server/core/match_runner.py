"""One match with its audience: it passes clicks to the referee, and snapshots to seats and spectators."""

from random import Random
from typing import TYPE_CHECKING

from fruitflip_server.core.clients import Client, broadcast
from fruitflip_server.core.clock import Clock
from fruitflip_server.core.lag_compensation import LagCompensator
from fruitflip_server.core.seat import Seat
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.log import log_of
from fruitflip_shared.game.modes.base import News
from fruitflip_shared.game.prediction import Prediction
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.game.ticks import NEVER
from fruitflip_shared.protocol.client_messages import Heartbeat, HoldPause, MatchMessage, click_for
from fruitflip_shared.protocol.server_messages import Finished, Saved, Started
from fruitflip_shared.replay import Replay, write_replay

if TYPE_CHECKING:
    from fruitflip_server.core.room import Room


class MatchRunner:
    """A match from its first tick until its room starts another. It sleeps from one event to the next."""

    def __init__(
        self, room: "Room", match_id: str, compensator: LagCompensator, seats: list[Seat], clock: Clock
    ) -> None:
        """Tell everyone that the room's latest match is on."""
        self.number = room.matches  # In its room.
        self._code = room.code  # Of that room.
        self.match_id = match_id  # Its name in results.
        self._compensator = (
            compensator  # Holds the match itself, which may lag the clock by some quiet ticks.
        )
        self._clock = clock  # The server's.
        self._caught_up_at = clock.now  # The server's tick that the match has been run to.
        self.wake_at = clock.now + 1  # The server's next tick that is not a quiet one for the match.
        self.seats = seats  # As at the start. One that has left has no connection.
        self.players = tuple(seat.player for seat in seats)  # In seat order.
        self.finished: Finished | None = None  # The result, once there is one.
        self.stored_inputs: int | None = None  # How much of the log the store has; None before the seed.
        self.hold_ticks = 0  # How much longer play will wait for that.
        self._saved: Saved | None = None  # What has become of it.
        self._spectators = room.spectators  # The room's own list.
        self._bots = {  # The server's own players, by seat. Their dice come from the match's public name.
            index: Bot(SKILLS[seat.level], index, compensator.match.settings, Random(f"{match_id}/{index}"))
            for index, seat in enumerate(seats)
            if seat.level is not None
        }
        clock.set_alarm(self.wake_at, room.code)
        seated = {seat.peer: index for index, seat in enumerate(seats)}
        for peer in self._peers():
            self.brief(peer, seated.get(peer))

    @property
    def is_live(self) -> bool:
        """Whether the match is still going."""
        return self.finished is None

    @property
    def compensator(self) -> LagCompensator:
        """The referee, once the match has skipped whatever ticks it has slept through."""
        slept_until = min(self._clock.now, self.wake_at - 1)
        if slept_until > self._caught_up_at and self.finished is None:
            self._compensator.skip(slept_until - self._caught_up_at)
            self._caught_up_at = slept_until
        return self._compensator

    @property
    def _is_held(self) -> bool:
        """Whether play is still to wait for the store to have the seed."""
        return self.stored_inputs is None and self.hold_ticks > 0

    def _plan_waking(self) -> None:
        """Sleep for as long as neither the match nor a bot has anything to do."""
        quiet = 0 if self._is_held else self._compensator.quiet_ticks()
        for bot in self._bots.values():
            quiet = max(0, min(quiet, bot.wake_tick - self._compensator.match.tick - 1))
        if (wake_at := self._caught_up_at + quiet + 1) != self.wake_at:
            self.wake_at = wake_at
            self._clock.set_alarm(wake_at, self._code)

    def _peers(self) -> list[Client]:
        """List every connection that follows the match."""
        return [seat.peer for seat in self.seats if seat.peer is not None] + self._spectators

    def brief(self, peer: Client, viewer: int | None) -> None:
        """Tell a seat or a spectator all that they need, whether they are new or have just returned."""
        peer.send(Started(self.number, self.match_id, self.compensator.match.settings, viewer, self.players))
        peer.send(self.compensator.snapshot(viewer))
        for message in (self.finished, self._saved):
            if message is not None:
                peer.send(message)

    def announce(self, message: Finished | Saved) -> None:
        """Tell everyone the result, or what has become of it."""
        if isinstance(message, Saved):
            if message == self._saved:
                return
            self._saved = message
        broadcast(self._peers(), message)

    def report(self, act: Act, seat: Seat) -> None:
        """Tell a live match that one of its seats has dropped, returned, left or given it up."""
        if self.is_live and seat in self.seats:
            self.compensator.control(act, self.seats.index(seat))
            self._plan_waking()

    def take(self, seat: Seat, move: MatchMessage) -> None:
        """Pass on a seat's message, unless it was meant for an earlier match."""
        if move.match != self.number or not self.is_live:
            return
        compensator, index = self.compensator, self.seats.index(seat)
        if isinstance(move, Heartbeat):
            compensator.measure(index, move.seen)
            return
        if isinstance(move, HoldPause):
            compensator.control(Act.PAUSE if move.held else Act.RESUME, index)
        else:
            compensator.click(index, move)
        self._plan_waking()

    def tick(self) -> None:
        """Run the tick that a live match was to wake at, and plan the next."""
        compensator, self._caught_up_at = self.compensator, self._clock.now
        if self._is_held and compensator.match.phase is Phase.PLAYING:
            self.hold_ticks -= 1
        else:
            self._run(compensator)
        if self.finished is None:
            self._plan_waking()

    def _run(self, compensator: LagCompensator) -> None:
        """Have the referee run a tick, send its news, and let the bots act."""
        if (news := compensator.tick()) is News.KNOCK:
            broadcast(self._peers(), compensator.match.knock())
        elif news:
            self._publish()
        for index, bot in self._bots.items():
            if compensator.match.tick >= bot.wake_tick:
                self._play(index, bot)

    def _publish(self) -> None:
        """Send this tick's snapshot. Viewers who see the same get the same bytes, packed once."""
        compensator = self._compensator
        if compensator.match.viewpoint(0) is None:
            broadcast(self._peers(), compensator.snapshot(None))
        else:
            for index, seat in enumerate(self.seats):
                seat.send(compensator.snapshot(index))
            if self._spectators:
                broadcast(self._spectators, compensator.snapshot(None))
        for index, bot in self._bots.items():
            bot.notice(compensator.snapshot(index))
        for index, beaten in compensator.beaten:
            self.seats[index].send(beaten)
        if compensator.match.outcome is not None:
            self.conclude(self.replay())

    def conclude(self, replay: Replay) -> None:
        """Fix the result."""
        self.finished, self.wake_at = Finished(replay.outcome, replay.pings_ms, write_replay(replay)), NEVER

    def replay(self) -> Replay:
        """Write down a match that is over."""
        match, pings = self.compensator.match, tuple(one.ping_ms for one in self.compensator.contestants)
        assert match.outcome is not None
        return Replay(self.match_id, self.players, pings, match.outcome, log_of(match))

    def _play(self, index: int, bot: Bot) -> None:
        """Let the server's bot look at its screen. Its clicks go in by the players' door."""
        snapshot = self.compensator.snapshot(index)
        prediction = Prediction(snapshot, snapshot.tick, self.compensator.match.settings)
        aim = bot.act(prediction)
        if aim is not None:
            self.take(self.seats[index], click_for(aim, prediction, self.number, serial=0))
