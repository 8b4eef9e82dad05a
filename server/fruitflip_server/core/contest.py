"""One match with its audience: it passes clicks to the referee, and snapshots to seats and spectators."""

from random import Random

from fruitflip_server.core.peer import Peer
from fruitflip_server.core.referee import Referee
from fruitflip_server.core.seat import Seat
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS
from fruitflip_shared.inputs import Act
from fruitflip_shared.log import log_of
from fruitflip_shared.protocol.downward import Finished, Saved, Started
from fruitflip_shared.protocol.upward import Beat, HoldPause, Move, click_for
from fruitflip_shared.record import pack
from fruitflip_shared.replay import Replay, write_replay
from fruitflip_shared.sight import Sight
from fruitflip_shared.snapshot import Phase


class Contest:
    """A match from its first tick until its room starts another."""

    def __init__(
        self, number: int, match_id: str, referee: Referee, seats: list[Seat], spectators: list[Peer]
    ) -> None:
        """Tell everyone that the match is on."""
        self.number = number  # In its room.
        self.match_id = match_id  # Its name in results.
        self.referee = referee  # Holds the match itself.
        self.seats = seats  # As at the start. One that has left has no connection.
        self.players = tuple(seat.player for seat in seats)  # In seat order.
        self.finished: Finished | None = None  # The result, once there is one.
        self.stored_inputs: int | None = (
            None  # How much of the log the store has; None until it has the seed.
        )
        self.hold_ticks = 0  # How much longer play will wait for that.
        self._saved: Saved | None = None  # What has become of it.
        self._spectators = spectators  # The room's own list.
        self._bots = {  # The server's own players, by seat. Their dice come from the match's public name.
            index: Bot(SKILLS[seat.level], index, referee.match.settings, Random(f"{match_id}/{index}"))
            for index, seat in enumerate(seats)
            if seat.level is not None
        }
        for peer, viewer in self._audience():
            self.brief(peer, viewer)

    @property
    def is_live(self) -> bool:
        """Whether the match is still going."""
        return self.finished is None

    def _audience(self) -> list[tuple[Peer, int | None]]:
        """List every connection that follows the match, with its seat."""
        seated = [(seat.peer, index) for index, seat in enumerate(self.seats) if seat.peer is not None]
        return [*seated, *[(peer, None) for peer in self._spectators]]

    def brief(self, peer: Peer, viewer: int | None) -> None:
        """Tell a seat or a spectator all that they need, whether they are new or have just returned."""
        peer.send(Started(self.number, self.match_id, self.referee.match.settings, viewer, self.players))
        peer.send(self.referee.snapshot(viewer))
        for message in (self.finished, self._saved):
            if message is not None:
                peer.send(message)

    def announce(self, message: Finished | Saved) -> None:
        """Tell everyone the result, or what has become of it."""
        if isinstance(message, Saved):
            if message == self._saved:
                return
            self._saved = message
        data = pack(message)
        for peer, _ in self._audience():
            peer.send_packed(data)

    def report(self, act: Act, seat: Seat) -> None:
        """Tell a live match that one of its seats has dropped, returned or left."""
        if self.is_live and seat in self.seats:
            self.referee.control(act, self.seats.index(seat))

    def take(self, seat: Seat, move: Move) -> None:
        """Pass on a seat's message, unless it was meant for an earlier match."""
        if move.match != self.number or not self.is_live:
            return
        index = self.seats.index(seat)
        if isinstance(move, Beat):
            self.referee.measure(index, move.seen)
        elif isinstance(move, HoldPause):
            self.referee.control(Act.PAUSE if move.held else Act.RESUME, index)
        else:
            self.referee.click(index, move)

    def tick(self) -> None:
        """Run one tick of a live match."""
        if self.hold_ticks and self.stored_inputs is None and self.referee.match.phase is Phase.PLAYING:
            self.hold_ticks -= 1
            return
        if self.referee.tick():
            self._publish()
        for index, bot in self._bots.items():
            if self.referee.match.tick >= bot.wake_tick:
                self._play(index, bot)

    def _publish(self) -> None:
        """Send this tick's news. Viewers who see the same get the same bytes, packed once."""
        referee, packed = self.referee, dict[int | None, bytes]()
        for peer, viewer in self._audience():
            viewpoint = referee.match.viewpoint(viewer)
            if viewpoint not in packed:
                packed[viewpoint] = pack(referee.snapshot(viewer))
            peer.send_packed(packed[viewpoint])
        for index, bot in self._bots.items():
            bot.notice(referee.snapshot(index))
        for index, beaten in referee.beaten:
            self.seats[index].send(beaten)
        if referee.match.outcome is not None:
            self.conclude(self.replay())

    def conclude(self, replay: Replay) -> None:
        """Fix the result."""
        self.finished = Finished(replay.outcome, replay.pings_ms, write_replay(replay))

    def replay(self) -> Replay:
        """Write down a match that is over."""
        match, pings = self.referee.match, tuple(one.ping_ms for one in self.referee.contestants)
        assert match.outcome is not None
        return Replay(self.match_id, self.players, pings, match.outcome, log_of(match))

    def _play(self, index: int, bot: Bot) -> None:
        """Let the server's bot look at its screen. Its clicks go in by the players' door."""
        snapshot = self.referee.snapshot(index)
        sight = Sight(snapshot, snapshot.tick, self.referee.match.settings)
        aim = bot.act(sight)
        if aim is not None:
            self.take(self.seats[index], click_for(aim, sight, self.number, serial=0))
