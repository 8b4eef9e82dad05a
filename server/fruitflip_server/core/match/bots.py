"""The server's own bots in one match."""

from collections.abc import Callable
from random import Random

from fruitflip_server.core.match.lag_compensation import LagCompensator
from fruitflip_server.core.match.seat import Seat
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.prediction import Prediction
from fruitflip_shared.game.snapshot import Snapshot
from fruitflip_shared.protocol.client_messages import (
    click_for,
)


class ServerBots:
    """Lets each bot see and click as a player does, through the lag compensator."""

    def __init__(self, match_id: str, number: int, seats: list[Seat], compensator: LagCompensator) -> None:
        """Create a bot for each seat that has a level. It is seeded from the match's id, which is public."""
        self._number = number  # The match's number in its room, which each click quotes.
        self._compensator = compensator  # Has the match, and judges the clicks.
        settings = compensator.match.settings
        self._bots = {  # The bots, by seat.
            place: Bot(SKILLS[seat.level], place, settings, Random(f"{match_id}/{place}"))
            for place, seat in enumerate(seats)
            if seat.level is not None
        }

    def notice(self, snapshot_for: Callable[[int], Snapshot]) -> None:
        """Show each bot the snapshot that a player in its seat would be sent."""
        for seat, bot in self._bots.items():
            bot.notice(snapshot_for(seat))

    def act(self) -> None:
        """Let each bot that is awake look at its screen, and click. A bot that has lost a race gives up."""
        match = self._compensator.match
        for seat, bot in self._bots.items():
            if match.decided == 1 - seat:
                self._compensator.control(Act.ABANDON)
            elif match.tick >= bot.wake_tick:
                screen = Prediction(self._compensator.snapshot(seat), match.tick, match.settings)
                if (aim := bot.act(screen)) is not None:
                    self._compensator.click(seat, click_for(aim, screen, self._number, serial=0))

    def quiet_ticks(self, most: int) -> int:
        """Count the coming ticks on which every bot sleeps, up to a limit."""
        for bot in self._bots.values():
            most = max(0, min(most, bot.wake_tick - self._compensator.match.tick - 1))
        return most
