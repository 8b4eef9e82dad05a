"""Where the server says that we are, and what it has shown us there."""

from typing import NamedTuple

from fruitflip_client.session.play import Play
from fruitflip_client.session.vetting import vetted
from fruitflip_shared.knock import Knock
from fruitflip_shared.protocol import downward as down
from fruitflip_shared.protocol.listings import Overview, Page, PartyState, Vacancies, Vacancy
from fruitflip_shared.protocol.upward import Browse, Resume, Watch
from fruitflip_shared.record import MalformedError
from fruitflip_shared.replay import Replay, ReplayError, read_replay
from fruitflip_shared.snapshot import Snapshot


class Result(NamedTuple):
    """A finished match."""

    replay: Replay
    """Who played what, and how it ended."""
    file: bytes
    """The same, as its file."""
    seat: int | None
    """Ours, or None if we only watched."""


class Place:
    """The lobby, a room or a party; and at a party, perhaps a room too."""

    def __init__(self) -> None:
        """Be nowhere yet."""
        self.online = False  # Whether the server has given us a place on the present line.
        self.lobby: Overview | None = None  # While in the lobby.
        self.party: PartyState | None = None  # While at a party.
        self.room: down.Seated | None = None  # While seated or watching.
        self.vacancies: tuple[Vacancy, ...] = ()  # Who is waiting, as told while we wait too.
        self.play: Play | None = None  # The match to show, live or finished.
        self.result: Result | None = None  # The last that we heard of.
        self.page: Page | None = None  # The last that was asked for.
        self._started: down.Started | None = None  # A match whose first snapshot has yet to come.
        self._results: list[Result] = []  # Not yet taken.

    def take_results(self) -> list[Result]:
        """Hand over each finished match, once."""
        results, self._results = self._results, []
        return results

    def way_back(self) -> Resume | Watch | Browse | None:
        """Give the request that would bring a new connection here, if we are anywhere."""
        if self.party is not None or (self.room is not None and self.room.seat is not None):
            return Resume()
        if self.room is not None:
            return Watch(self.room.code)
        return None if self.lobby is None else Browse()

    def learn(self, message: down.Downward, at: float) -> None:
        """Take in a message about our place."""
        if isinstance(message, Knock) and self.play is not None:
            message = message.after(self.play.latest)
        message = vetted(message, self._started or (self.play.started if self.play else None))
        if isinstance(message, Snapshot | down.Beaten):
            self._follow(message, at)
        elif isinstance(message, down.Started):
            self._started = message
        elif isinstance(message, down.Finished | down.Saved):
            self._conclude(message)
        elif isinstance(message, Overview | PartyState | down.Seated):
            self._move(message)
        elif isinstance(message, Vacancies):
            self.vacancies = message.rooms
        elif isinstance(message, Page):
            self.page = message

    def _move(self, place: Overview | PartyState | down.Seated) -> None:
        """Be where a message says, and no longer where it rules out."""
        self.online, self.lobby = True, place if isinstance(place, Overview) else None
        if isinstance(place, down.Seated):
            self.room, self.party = place, self.party if place.in_party else None
        elif isinstance(place, PartyState):
            self.room, self.party = self.room if place.at_table else None, place
        else:
            self.room = self.party = None
        if self.room is None or self.room.waiting:
            self.play = None

    def _follow(self, news: Snapshot | down.Beaten, at: float) -> None:
        """Pass news to the match that it belongs to. A match begins with its first snapshot."""
        if isinstance(news, Snapshot) and self._started is not None:
            self.play, self._started = Play(self._started, news, at), None
        elif self.play is not None:
            self.play.hear(news, at)

    def _conclude(self, message: down.Finished | down.Saved) -> None:
        """Keep a result, once, though a return repeats it; or what has become of one."""
        play = self.play
        if play is None:
            return
        if isinstance(message, down.Saved):
            play.saved = message if message.match_id == play.started.match_id else play.saved
            return
        try:
            result = Result(read_replay(message.replay), message.replay, play.started.seat)
        except ReplayError:
            raise MalformedError("not a replay") from None
        if (result.replay.log.settings, result.replay.players) != (
            play.started.settings,
            play.started.players,
        ):
            raise MalformedError("the result of another match")
        if result != self.result:
            self._results.append(result)
        play.finished, self.result = message, result
