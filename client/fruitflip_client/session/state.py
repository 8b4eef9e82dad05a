"""The client's copy of the server's state: where this player is, and what is shown there."""

from typing import NamedTuple

from fruitflip_client.session.match_state import MatchState
from fruitflip_client.session.validation import validated
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.game.snapshot import Snapshot
from fruitflip_shared.protocol import server_messages
from fruitflip_shared.protocol.client_messages import Browse, Destination, Host, Join, Phrase, Resume, Watch
from fruitflip_shared.protocol.lessons import CheckState
from fruitflip_shared.protocol.listings import LobbyState, PartyState, Vacancies, Vacancy
from fruitflip_shared.record import MalformedError
from fruitflip_shared.replay import Replay, ReplayError, read_replay

Place = LobbyState | PartyState | server_messages.RoomState | server_messages.Hosting


class Result(NamedTuple):
    """A finished match."""

    replay: Replay
    """The match's players, settings, inputs and outcome."""
    file: bytes
    """The replay as a file."""
    seat: int | None
    """Our seat, or None if we only watched."""
    bot_level: Level | None
    """The level of the server's own bot, if it played."""
    counts_as_best: bool = False
    """Whether the server has concluded that its score may be kept as our best."""
    series: server_messages.Series | None = None
    """How its series stands, if it is part of one."""

    @property
    def counts_for_records(self) -> bool:
        """Whether it may be kept as our best score, our best run or a step up the ladder."""
        return self.counts_as_best or (self.seat is not None and len(self.replay.players) == DUEL)


class HeardPhrase(NamedTuple):
    """What a player in our room last said."""

    phrase: Phrase
    """The phrase that was said."""
    at: float
    """When the phrase arrived, in seconds on a steady clock."""


class ClientState:
    """Where this player is: the lobby, a room or a party; and at a party, perhaps a room too."""

    def __init__(self) -> None:
        """Create the state of a player who has no place yet."""
        self.online = False  # Whether the server has granted a request on the present connection.
        self.lobby: LobbyState | None = None  # The lobby, while we are in it.
        self.party: PartyState | None = None  # The party, while we are at a party.
        self.hosting: server_messages.Hosting | None = None  # Our party's code, while we act as a host.
        self.room: server_messages.RoomState | None = None  # The room, while we are seated or watching.
        self.vacancies: tuple[Vacancy, ...] = ()  # Other players who are waiting for an opponent.
        self.match: MatchState | None = None  # The match to show, live or finished.
        self.result: Result | None = None  # The latest result.
        self.name = ""  # Our name as other players see it, once we are logged in.
        self.offers = server_messages.MatchOffers()  # The open challenges, to us and from us.
        self.phrases: dict[int, HeardPhrase] = {}  # What each seat last said.
        self.answered: int | None = None  # The number of the question whose answer is on its way.
        self._started: server_messages.Started | None = None  # A match whose first snapshot has yet to come.
        self._results: list[Result] = []  # Finished matches, until they are taken.
        self._host_request: Host | Join = Host()  # What a new connection asks for, while we act as a host.

    @property
    def check(self) -> CheckState | None:
        """Our own check, after a party's match or a practice link's board."""
        place = self.room or self.party
        return None if place is None else place.check

    @property
    def practice_link(self) -> str | None:
        """The code of the practice link that we are visiting, if any."""
        return None if self.room is None else self.room.practice_link

    def note_request(self, request: Destination) -> None:
        """Remember which host we are, if we ask to be one. Coming back as that host must open no party.

        A host who has asked for a room, and has had no answer, must ask for it again.
        """
        if isinstance(request, Host):
            self._host_request = Host(request.secret, has_controls=request.has_controls)
        elif isinstance(request, Join) and self.hosting is not None:
            self._host_request = request

    def take_results(self) -> list[Result]:
        """Hand over each finished match, once."""
        results, self._results = self._results, []
        return results

    def clear(self) -> None:
        """Forget where we were."""
        self.room = self.party = self.lobby = self.match = self.hosting = None

    def go_offline(self, now: float) -> None:
        """Note that the connection is lost."""
        self.online, self.offers, self.answered = False, server_messages.MatchOffers(), None
        if self.match is not None:
            self.match.freeze(now)

    def return_request(self) -> Destination | None:
        """Give the request that would bring a new connection here, if we are anywhere."""
        if self.hosting is not None:
            return self._host_request
        if self.party is not None or (self.room is not None and self.room.seat is not None):
            return Resume()
        if self.room is not None:
            return Watch(self.room.code)
        if self.lobby is None:
            return None
        return Browse(is_unlisted=self.lobby.is_unlisted)

    def receive(self, message: server_messages.ServerMessage, at: float) -> None:
        """Take in a message about where we are."""
        message = validated(message, self._started or (self.match.started if self.match else None))
        if isinstance(message, Snapshot | server_messages.Beaten):
            self._follow(message, at)
        elif isinstance(message, server_messages.Started):
            self._started = message
        elif isinstance(message, server_messages.Finished | server_messages.Saved):
            self._keep_result(message)
        elif isinstance(message, Place):
            self._move(message)
        else:
            self._learn_of_people(message, at)

    def _learn_of_people(self, message: server_messages.ServerMessage, at: float) -> None:
        """Take in who we are, who is waiting, who challenges us, or what was said."""
        if isinstance(message, Vacancies):
            self.vacancies = message.rooms
        elif isinstance(message, server_messages.Welcome):
            self.name = message.player.name
        elif isinstance(message, server_messages.MatchOffers):
            self.offers = message
        elif isinstance(message, server_messages.PhraseSaid):
            self.phrases[message.seat] = HeardPhrase(message.phrase, at)

    def _move(self, state: Place) -> None:
        """Note where a message says that we are, and forget what that rules out."""
        self.online, self.lobby = True, state if isinstance(state, LobbyState) else None
        company = _company_in(self.room)
        if isinstance(state, server_messages.RoomState):
            self.room, self.party = state, self.party if state.in_party else None
        elif isinstance(state, PartyState):
            self.room, self.party = self.room if state.in_room else None, state
        else:
            self.room = self.party = None
        is_hosting = (
            self.hosting and self.party and self.party.in_control and self.party.code == self.hosting.party
        )
        self.hosting = (
            state if isinstance(state, server_messages.Hosting) else self.hosting if is_hosting else None
        )
        if self.room is None or self.room.waiting:
            self.match = None
        if self.match is None and _company_in(self.room) != company:
            self.phrases = {}
        if self.check is None or self.check.number != self.answered:
            self.answered = None

    def _follow(self, news: Snapshot | server_messages.Beaten, at: float) -> None:
        """Pass a message to the match that it belongs to. A match begins with its first snapshot."""
        if isinstance(news, Snapshot) and self._started is not None:
            self.match, self._started = MatchState(self._started, news, at), None
        elif self.match is not None:
            self.match.receive(news, at)

    def _bot_level(self, match: MatchState) -> Level | None:
        """Give the level of the server's own bot, if it is one of a match's players."""
        occupants = self.room.occupants if self.room else ()
        levels = (each.level for each in occupants if each and each.player in match.started.players)
        return next(filter(None, levels), None)

    def _keep_result(self, message: server_messages.Finished | server_messages.Saved) -> None:
        """Keep a result, or whether it is stored. A result that is repeated after a reconnect counts once."""
        match = self.match
        if match is None:
            return
        if isinstance(message, server_messages.Saved):
            match.saved = message if message.match_id == match.started.match_id else match.saved
            return
        try:
            replay, started = read_replay(message.replay), match.started
        except ReplayError:
            raise MalformedError("not a replay") from None
        level, counts_as_best = self._bot_level(match), message.conclusion.counts_as_best
        result = Result(replay, message.replay, started.seat, level, counts_as_best, message.series)
        if replay.log.settings != started.settings or replay.players != started.players:
            raise MalformedError("the result of another match")
        if self.result is None or result.file != self.result.file:
            self._results.append(result)
        match.finished, self.result = message, result


def _company_in(room: server_messages.RoomState | None) -> tuple[object, ...]:
    """Give a room's code and its players. What was said in the room is kept while these stay the same."""
    return () if room is None else (room.code, *(each and each.player for each in room.occupants))
