"""A player's dealings with one server, over however many connections that takes."""

from random import Random
from typing import NamedTuple

from fruitflip_client.session.dialler import Dialler
from fruitflip_client.session.line import Closed, Event, Opened, Order
from fruitflip_client.session.play import Play
from fruitflip_shared.protocol import downward as down
from fruitflip_shared.protocol import terms
from fruitflip_shared.protocol import upward as up
from fruitflip_shared.protocol.identity import Identity
from fruitflip_shared.protocol.wire import read_downward
from fruitflip_shared.record import MalformedError, pack
from fruitflip_shared.sight import Aim, Sight
from fruitflip_shared.snapshot import Snapshot
from fruitflip_shared.text import printable

GREETING_SECONDS = 10.0
NO_ANSWER = "The server did not answer. Check the address and your network, and try again."
LOST = "The connection was lost, and the server cannot be reached. Check your network, and join again."
RUBBISH = "The server sent something that this game cannot read. Check that both have the same version."

Request = up.Join | up.Browse


class Result(NamedTuple):
    """A finished match."""

    started: down.Started
    """Who played what."""
    finished: down.Finished
    """How it ended."""


class Session:
    """Give it events and the time, and carry out its orders. Screens and bots read its fields."""

    def __init__(self, identity: Identity, request: Request, random: Random, now: float) -> None:
        """Plan to connect, and to ask for a seat or the lobby."""
        self.url = ""  # What was dialled, once a line has opened.
        self.online = False  # Whether the server has given us a place on the present line.
        self.trouble: str | None = None  # Why the session has ended, if it has.
        self.refusal: str | None = None  # Why the last request failed, if it did.
        self.vacancies: down.Vacancies | None = None  # While in the lobby.
        self.room: down.Seated | None = None  # While seated.
        self.play: Play | None = None  # The match to show, live or finished.
        self._identity = identity  # Who we are.
        self._request = request  # What we last asked for.
        self._dialler = Dialler(random, now)  # The line.
        self._greeted = False  # Whether the hello has been sent on the present line.
        self._started: down.Started | None = None  # A match whose first snapshot has yet to come.
        self._results: list[Result] = []  # Not yet taken.
        self._last_result = ""  # The match whose result was kept last, since a return repeats it.

    def take_orders(self) -> list[Order]:
        """Hand over what the network is to do, in order."""
        orders, self._dialler.orders = self._dialler.orders, []
        return orders

    def take_results(self) -> list[Result]:
        """Hand over each finished match, once."""
        results, self._results = self._results, []
        return results

    def ask(self, request: Request, now: float) -> None:
        """Give up any seat, and ask for another or for the lobby."""
        self._request, self.refusal, self.room, self.play = request, None, None, None
        self._say(request, now)

    def click(self, aim: Aim, sight: Sight, now: float) -> int | None:
        """Send a click on what is on screen, and give its serial. One that could not count is not sent."""
        play = self.play
        if play is None or not self.online or not sight.playing:
            return None
        play.serial += 1
        self._say(up.click_for(aim, sight, play.started.match, play.serial), now)
        return play.serial

    def hold_pause(self, held: bool, now: float) -> None:
        """Say that P went down, or came up."""
        if self.play is not None:
            self._say(up.HoldPause(self.play.started.match, held), now)

    def offer(self, now: float) -> None:
        """Offer a restart or a rematch."""
        if self.play is not None:
            self._say(up.Ready(self.play.started.match), now)

    def leave(self, now: float) -> None:
        """Go for good, which forfeits a live match."""
        self._say(up.Leave(), now)

    def _say(self, message: up.Upward, now: float) -> None:
        """Send a message now or never: nothing is saved up for a later line."""
        if self._greeted:
            self._dialler.write(pack(message), now)

    def poll(self, now: float) -> None:
        """Do what time alone calls for: dial, show life on a quiet line, or give up on a silent one."""
        dialler, play = self._dialler, self.play
        if self.trouble is not None:
            return
        dialler.poll(now)
        if not dialler.is_idle and now - dialler.heard_at > self._patience():
            self._lose_line(NO_ANSWER, now)
        elif play is not None and play.is_live:
            if self.online and now - dialler.spoke_at >= terms.MATCH_BEAT_SECONDS:
                self._say(up.Beat(play.started.match, int(play.clock.read(now))), now)
        elif now - dialler.spoke_at >= terms.IDLE_BEAT_SECONDS:
            self._say(up.Beat(), now)

    def _patience(self) -> float:
        """Give the seconds of silence after which the line is taken for dead."""
        if self.play is not None and self.play.is_live:
            return terms.MATCH_SILENCE_SECONDS
        return terms.IDLE_SILENCE_SECONDS if self._greeted else GREETING_SECONDS

    def handle(self, event: Event) -> None:
        """Take in what the network did."""
        if event.line != self._dialler.line or self.trouble is not None:
            return
        self._dialler.heard_at = event.at
        if isinstance(event, Opened):
            self.url = event.url
        elif isinstance(event, Closed):
            self._lose_line(printable(event.reason), event.at, event.final)
        else:
            try:
                self._hear(read_downward(event.data), event.at)
            except MalformedError:
                self._lose_line(RUBBISH, event.at, final=True)

    def _lose_line(self, reason: str, now: float, final: bool = False) -> None:
        """Dial again if we had a place on the server; otherwise this is the end."""
        self._dialler.hang_up()
        self.online = self._greeted = False
        if self.play is not None:
            self.play.freeze(now)
        if final or (self.room is None and self.vacancies is None):
            self.trouble = reason
        elif not self._dialler.retry(now):
            self.trouble = LOST

    def _hear(self, message: down.Downward | None, at: float) -> None:
        """Act on one message."""
        match message:
            case Snapshot() | down.Beaten() | down.Finished():
                self._hear_of_match(message, at)
            case down.Challenge():
                self._greeted = True
                self._say(self._identity.hello(message.nonce, self.url), at)
                self._say(self._request if self.room is None else up.Resume(), at)
            case down.Started():
                self._started = message
            case down.Seated():
                self._arrive(message, None)
            case down.Vacancies():
                self._arrive(None, message)
            case down.Refused():
                self._refused(printable(message.reason), at)

    def _arrive(self, room: down.Seated | None, vacancies: down.Vacancies | None) -> None:
        """We are in a room, or in the lobby."""
        self.room, self.vacancies, self.online = room, vacancies, True
        self._dialler.succeeded()
        if room is None or room.waiting:
            self.play = None

    def _refused(self, reason: str, now: float) -> None:
        """A lost seat in which we only waited is simply asked for again."""
        if self.room is not None and self.play is None:
            self.ask(self._request, now)
        else:
            self.refusal = reason

    def _hear_of_match(self, message: Snapshot | down.Beaten | down.Finished, at: float) -> None:
        """Pass a message to the match that it belongs to."""
        started, play = self._started, self.play
        if isinstance(message, Snapshot) and started is not None:
            self._started, self.play = None, Play(started, message, at)
        elif play is not None and not isinstance(message, down.Finished):
            play.hear(message, at)
        elif play is not None and isinstance(message, down.Finished):
            play.finished = message
            if play.started.match_id != self._last_result:
                self._last_result = play.started.match_id
                self._results.append(Result(play.started, message))
