"""The session: a player's conversation with one server, across however many connections it takes."""

from random import Random

from msgspec.structs import replace

from fruitflip_client.session.events import Closed, Effect, Event, Opened
from fruitflip_client.session.match_state import has_turn
from fruitflip_client.session.pictures import Pictures
from fruitflip_client.session.reconnector import Reconnector
from fruitflip_client.session.state import ClientState
from fruitflip_shared.errors import ErrorCode, Problem, problem
from fruitflip_shared.game.prediction import Aim, Prediction
from fruitflip_shared.protocol import client_messages as requests
from fruitflip_shared.protocol import constants, server_messages
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.codec import read_server_message
from fruitflip_shared.protocol.deck_messages import PICTURE_SILENCE_SECONDS, Picture
from fruitflip_shared.protocol.features import CONCLUSIONS, GUESTS
from fruitflip_shared.protocol.listings import Page
from fruitflip_shared.record import MalformedError, pack
from fruitflip_shared.text.printable import printable

GREETING_SECONDS = 10.0
FINAL_CODES = {
    why for why, close in constants.CLOSE_CODES.items() if close not in constants.WORTH_RECONNECTING
}
NO_ANSWER = Problem("The server did not answer. Check the address and your network, and try again.")
LOST = Problem(
    "The connection was lost, and the server cannot be reached. Check your network, and join again."
)
UNREADABLE = Problem(
    "The server sent something that this game cannot read. Check that both have the same version."
)


class Session:
    """The client's logic, with no I/O. Give it events and the time, and carry out its effects."""

    def __init__(self, identity: Identity, request: requests.Destination, random: Random, now: float) -> None:
        """Plan to connect, and to send a first request."""
        self.state = ClientState()  # Where we are on the server, and what it shows there.
        self.pictures = Pictures()  # Those of the host's deck.
        self.url = ""  # The server's, once a connection has opened.
        self.title = ""  # What the server calls itself.
        self.allows_browsers = False  # Whether the server lets guests in from a browser.
        self.error: Problem | None = None  # Why the session has ended, if it has.
        self.refusal: Problem | None = None  # Why the last request failed, until it is taken.
        self._notice: str | None = None  # The host's latest announcement, until it is taken.
        self._lost_code: str | None = None  # The code of a room that the server lost, until it is taken.
        self._page: Page | None = None  # The last page that was asked for, until it is taken.
        self._identity = identity  # Who we are.
        self._request = request  # What we last asked for.
        self._redirected: requests.Destination | None = None  # What a Redirect has told us to ask for.
        self._closing: Problem | None = None  # Why the server has said that it will close this connection.
        self._reconnector = Reconnector(random, now)  # Keeps a connection open.
        self._allows_challenges = True  # Each new connection is told if it is False.
        self._has_sent_hello = False  # On the present connection.

    def take_effects(self) -> list[Effect]:
        """Hand over what the network is to do, in order."""
        return self._reconnector.take_effects()

    def take_refusal(self) -> Problem | None:
        """Hand over why the last request failed, once."""
        refusal, self.refusal = self.refusal, None
        return refusal

    def take_notice(self) -> str | None:
        """Hand over the host's latest announcement, once."""
        notice, self._notice = self._notice, None
        return notice

    def take_lost_code(self) -> str | None:
        """Hand over, once, the code of a room that was lost while we waited, unless it is ours again."""
        if not self.state.online:
            return None
        code, self._lost_code, room = self._lost_code, None, self.state.room
        return None if room is not None and room.code == code else code

    def take_page(self) -> Page | None:
        """Hand over the leaderboard, history page or replay that was last asked for, once."""
        page, self._page = self._page, None
        return page

    def ask(self, request: requests.Request, now: float) -> None:
        """Ask to join, watch or browse. We stay where we are until the server moves us."""
        self._request, self.refusal = request, None
        self._redirected = self._redirected and request
        self.say(request, now)

    def click(self, aim: Aim, prediction: Prediction, now: float) -> int | None:
        """Send a click on what is on screen, and give its serial. One that could not count is not sent."""
        match = self.state.match
        if match is None or not (match.is_ours and self.state.online and prediction.playing):
            return None
        if not has_turn(match.started, match.latest):
            return None
        serial = match.next_serial()
        self.say(requests.click_for(aim, prediction, match.started.match, serial), now)
        return serial

    def hold_pause(self, held: bool, now: float) -> None:
        """Start or end a pause."""
        if self.state.match is not None:
            self.say(requests.HoldPause(self.state.match.started.match, held), now)

    def request_rematch(self, now: float) -> None:
        """Ask for a rematch, or during a match for a restart."""
        if self.state.match is not None:
            self.say(requests.RequestRematch(self.state.match.started.match), now)

    @property
    def can_even_up(self) -> bool:
        """Whether the last results were lopsided, and both players' games could even up a rematch."""
        room = self.state.room
        return self.state.online and room is not None and room.seat is not None and room.evened is not None

    def even_up(self, now: float, evened: bool = True) -> None:
        """Offer a rematch with automatic handicaps; or, if not `evened`, one with none."""
        if self.state.match is not None:
            self.say(requests.EvenUp(self.state.match.started.match, evened), now)

    def leave(self, now: float) -> None:
        """Go for good, which forfeits a live match."""
        self.say(requests.Leave(), now)

    def say(self, message: requests.ClientMessage, now: float) -> None:
        """Send a message if we are connected. Nothing is queued for later."""
        if self._has_sent_hello:
            self._reconnector.write(pack(message), now)

    def allow_challenges(self, allowed: bool, now: float) -> None:
        """Turn other players' challenges off or on, for this connection and later ones."""
        if allowed != self._allows_challenges:
            self._allows_challenges = allowed
            self.say(requests.AllowChallenges(allowed), now)

    def poll(self, now: float) -> None:
        """Do whatever is due: connect, send a heartbeat, or give up on a silent connection."""
        reconnector, match = self._reconnector, self.state.match
        if self.error is not None:
            return
        reconnector.poll(now)
        quiet_seconds = now - reconnector.sent_at
        if not reconnector.is_waiting and now - reconnector.heard_at > self._timeout_seconds():
            self._lose_connection(NO_ANSWER, now)
        elif match is not None and match.is_ours:
            if self.state.online and quiet_seconds >= constants.heartbeat_seconds(match.latest.phase):
                self.say(requests.Heartbeat(match.started.match, int(match.clock.read(now))), now)
        elif quiet_seconds >= constants.IDLE_HEARTBEAT_SECONDS:
            self.say(requests.Heartbeat(), now)

    def restart_timeout(self, now: float) -> None:
        """Count none of the silence so far, since this computer's own server is still starting."""
        self._reconnector.heard(now)

    def _timeout_seconds(self) -> float:
        """Give the silence after which the connection is taken for dead."""
        # Only a seated player is sure to be logged in at once.
        match, is_queued = self.state.match, self._has_sent_hello and not self.state.online
        if match is not None and match.is_live and (match.is_ours or not is_queued):
            return PICTURE_SILENCE_SECONDS if self.pictures.asked else constants.MATCH_SILENCE_SECONDS
        return constants.IDLE_SILENCE_SECONDS if self._has_sent_hello else GREETING_SECONDS

    def handle(self, event: Event) -> None:
        """Take in what the network did."""
        if event.attempt != self._reconnector.attempt or self.error is not None:
            return
        self._reconnector.heard(event.at)
        if isinstance(event, Opened):
            self.url = event.url
            self._reconnector.servers.reached(event.url)
        elif isinstance(event, Closed):
            is_final = event.final or (self._closing is not None and self._closing.code in FINAL_CODES)
            self._lose_connection(self._closing or event.problem, event.at, is_final)
        else:
            try:
                self._receive(read_server_message(event.data), event.at)
            except MalformedError:
                self._lose_connection(UNREADABLE, event.at, final=True)

    def _lose_connection(self, why: Problem, now: float, final: bool = False) -> None:
        """Reconnect if we were somewhere on the server, or on our way; otherwise this is the end."""
        if not self.state.online:
            self._reconnector.servers.try_another()
        self._disconnect(now)
        if final or (self._redirected or self.state.return_request()) is None:
            self.error = why
        elif not self._reconnector.retry(now):
            self.error = LOST

    def _disconnect(self, now: float) -> None:
        """Abandon the connection."""
        self._reconnector.disconnect()
        self._has_sent_hello, self._closing = False, None
        self.state.go_offline(now)
        self.pictures.go_offline()

    def _follow(self, redirect: server_messages.Redirect, now: float) -> None:
        """Go to another of the host's servers, with back-off, in case two redirect to each other."""
        self._reconnector.servers.go_to(redirect.url)
        self._redirected = redirect.request
        self._disconnect(now)
        if not self._reconnector.retry(now):
            self.error = LOST

    def _receive(self, message: server_messages.ServerMessage | None, at: float) -> None:
        """Act on one message about the connection, or pass on any other."""
        if isinstance(message, server_messages.Greeting):
            self._log_in(message, at)
        elif isinstance(message, server_messages.Nodes):
            self._reconnector.servers.set_others(message.urls)
        elif isinstance(message, server_messages.Redirect):
            self._follow(message, at)
        elif isinstance(message, server_messages.Closing):
            self._closing = _problem_in(message)
        elif isinstance(message, server_messages.Refused):
            self._refused(_problem_in(message), at)
        elif message is not None:
            self._keep(message, at)

    def _log_in(self, greeting: server_messages.Greeting, at: float) -> None:
        """Answer the server's greeting, and ask for our place. An older server ends the session."""
        if CONCLUSIONS not in greeting.features:
            self._lose_connection(problem(ErrorCode.SERVER_UPDATE_NEEDED), at, final=True)
            return
        self._has_sent_hello, self.title = True, printable(greeting.title)
        self.allows_browsers = GUESTS in greeting.features
        self.say(self._identity.hello(greeting.nonce, self.url), at)
        self.say(self._redirected or self.state.return_request() or self._request, at)

    def _keep(self, message: server_messages.ServerMessage, at: float) -> None:
        """Keep a message for the screens."""
        if isinstance(message, server_messages.Welcome) and not self._allows_challenges:
            self.say(requests.AllowChallenges(allowed=False), at)
        if isinstance(message, server_messages.Notice):
            self._notice = printable(message.text)
        elif isinstance(message, Page):
            self._page = message
        else:
            self.state.receive(message, at)
        if isinstance(message, server_messages.Started | Picture) and not self._identity.is_bot:
            self._fetch_pictures(message, at)
        if self.state.online:
            self._redirected = None
            self._reconnector.succeeded()

    def _fetch_pictures(self, message: server_messages.Started | Picture, now: float) -> None:
        """Begin on the host's pictures for a match, or go on to the next."""
        pictures = self.pictures
        for request in pictures.receive(message) if isinstance(message, Picture) else pictures.start(message):
            self.say(request, now)

    def _refused(self, why: Problem, now: float) -> None:
        """Keep a refusal. If we were refused on reconnecting, ask once for the party or the lobby."""
        redirected, self._redirected, self.refusal = self._redirected, None, why
        returning, party, room = self.state.return_request(), self.state.party, self.state.room
        if self.state.online or returning is None:
            return
        if redirected not in (None, returning):  # We were sent here, and have given up our last seat.
            self._request = requests.Browse()
        elif party is not None:
            self._request = requests.Watch(party.code) if party.watching else requests.Join(code=party.code)
            self.refusal = None
        elif room is not None and room.seat is not None and (self.state.match is None or room.has_stand_in):
            self._request = _asking_again(self._request, room.code)
            self._lost_code, self.refusal = room.code, None
        elif self.state.match is not None:  # It has gone, and the player is told why.
            self._request = requests.Browse()
        else:  # We were only looking on, so our first request may be made again.
            self._request = requests.Browse() if self._request == returning else self._request
            self.refusal = None
        self.state.clear()
        self.say(self._request, now)


def _asking_again(request: requests.Destination, code: str) -> requests.Destination:
    """Give the request for a room that has gone while we waited in it. An invite to it should still work.

    A quick match is asked for as it was, since with a code it would become private.
    """
    if not isinstance(request, requests.Join) or request.rounds:
        return requests.Browse()
    is_quick = request.visibility is requests.Visibility.QUICK and request.code is None
    return request if is_quick or request.options is None else replace(request, code=code)


def _problem_in(message: server_messages.Refused | server_messages.Closing) -> Problem:
    """Give a server's refusal, made safe to show."""
    return Problem(printable(message.reason), message.code, tuple(map(printable, message.arguments)))
