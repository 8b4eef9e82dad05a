"""A bot at the controls of a session."""

from collections.abc import Callable

from fruitflip_client.session.match_state import MatchState
from fruitflip_client.session.session import Session
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.game.snapshot import Snapshot
from fruitflip_shared.protocol.conclusions import RoomAction
from fruitflip_shared.protocol.server_messages import RoomState, Started


class Autopilot:
    """Shows a bot what the screen would show, and makes its clicks."""

    def __init__(self, session: Session, new_bot: Callable[[Started], Bot]) -> None:
        """Create an autopilot that plays every match of a session."""
        self._session = session  # The session that the bot plays in.
        self._new_bot = new_bot  # Makes a bot for each match.
        self._match_id = ""  # The match that the bot was made for. It keeps its memory over a reconnect.
        self._asked_in: RoomState | None = None  # The room's state at the last request.
        self.bot: Bot | None = None  # None until the first match.

    def drive(self, now: float) -> None:
        """Let the bot see the news, and act if it is ready to."""
        match = self._session.state.match
        if match is None or match.started.seat is None:
            return
        bot = self._bot_for(match)
        for news in match.take_news():
            if isinstance(news, Snapshot):
                bot.notice(news)
        if match.clock.read(now) >= bot.wake_tick:
            prediction = match.prediction(now)
            aim = bot.act(prediction)
            if aim is not None:
                self._session.click(aim, prediction, now)

    def give_up_if_beaten(self, now: float) -> None:
        """Stop a race that the opponent has won, so that they need not wait."""
        room = self._session.state.room
        if room is not None and RoomAction.GIVE_UP in room.actions and room is not self._asked_in:
            self._asked_in = room
            self._session.take_action(RoomAction.GIVE_UP, now)

    def ask_for_rematch(self, now: float) -> None:
        """After a result, ask to play again, unless the room says that we have. A party has no rematches."""
        match, room = self._session.state.match, self._session.state.room
        if match is None or match.is_live or room is None or room.seat is None or room.in_party:
            return
        if not room.is_ready and room is not self._asked_in:
            self._asked_in = room
            self._session.request_rematch(now)

    def _bot_for(self, match: MatchState) -> Bot:
        """Give the bot of this match."""
        if self.bot is None or self._match_id != match.started.match_id:
            self.bot, self._match_id = self._new_bot(match.started), match.started.match_id
        return self.bot
