"""One match with its audience: it passes clicks to the referee, and snapshots to the seats."""

from random import Random

from fruitflip_server.core.referee import Referee
from fruitflip_server.core.seat import Seat
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS
from fruitflip_shared.inputs import Act
from fruitflip_shared.protocol.downward import Finished, Started
from fruitflip_shared.protocol.upward import Beat, ClickCard, ClickField, HoldPause, click_for
from fruitflip_shared.record import pack
from fruitflip_shared.sight import Sight

Move = Beat | ClickCard | ClickField | HoldPause


class Contest:
    """A match from its first tick until its room starts another."""

    def __init__(self, number: int, match_id: str, referee: Referee, seats: list[Seat]) -> None:
        """Tell every seat that the match is on."""
        self.number = number  # In its room.
        self.match_id = match_id  # Its name in results.
        self.referee = referee  # Holds the match itself.
        self.seats = seats  # As at the start. One that has left has no connection.
        self.finished: Finished | None = None  # The result, once there is one.
        self._bots = {  # The server's own players, by seat. Their dice come from the match's public name.
            index: Bot(SKILLS[seat.level], index, referee.match.settings, Random(f"{match_id}/{index}"))
            for index, seat in enumerate(seats)
            if seat.level is not None
        }
        for seat in seats:
            self.brief(seat)

    @property
    def is_live(self) -> bool:
        """Whether the match is still going."""
        return self.finished is None

    def brief(self, seat: Seat) -> None:
        """Tell a seat all that it needs, whether it is new to the match or has just returned."""
        index, players = self.seats.index(seat), tuple(one.player for one in self.seats)
        seat.send(Started(self.number, self.match_id, self.referee.match.settings, index, players))
        seat.send(self.referee.snapshot(index))
        if self.finished is not None:
            seat.send(self.finished)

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
        if self.referee.tick():
            self._publish()
        for index, bot in self._bots.items():
            if self.referee.match.tick >= bot.wake_tick:
                self._play(index, bot)

    def _publish(self) -> None:
        """Send this tick's news. Viewers who see the same get the same bytes."""
        referee, packed = self.referee, dict[int | None, bytes]()
        for index, seat in enumerate(self.seats):
            viewpoint = referee.match.viewpoint(index)
            if seat.peer is not None:
                if viewpoint not in packed:
                    packed[viewpoint] = pack(referee.snapshot(index))
                seat.peer.send_packed(packed[viewpoint])
        for index, bot in self._bots.items():
            bot.notice(referee.snapshot(index))
        for index, beaten in referee.beaten:
            self.seats[index].send(beaten)
        if referee.match.outcome is not None:
            self.finished = Finished(referee.match.outcome, tuple(one.ping_ms for one in referee.contestants))

    def _play(self, index: int, bot: Bot) -> None:
        """Let the server's bot look at its screen. Its clicks go in by the players' door."""
        snapshot = self.referee.snapshot(index)
        sight = Sight(snapshot, snapshot.tick, self.referee.match.settings)
        aim = bot.act(sight)
        if aim is not None:
            self.take(self.seats[index], click_for(aim, sight, self.number, serial=0))
