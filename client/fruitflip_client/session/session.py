"""The session: a player's conversation with one server, across however many connections it takes.

The page's session.js makes the same decisions. The files in tests/scenarios test both.
"""

from random import Random
from typing import cast

from msgspec.structs import replace

from fruitflip_client.errors import SessionFailure
from fruitflip_client.session.events import Closed, Effect, Event, Opened
from fruitflip_client.session.match_state import has_turn
from fruitflip_client.session.pictures import Pictures
from fruitflip_client.session.reconnector import Reconnector
from fruitflip_client.session.rejoining import rejoin_request
from fruitflip_client.session.state import ClientState
from fruitflip_client.session.upload import Upload
from fruitflip_client.session.validation import validated
from fruitflip_shared.errors import ErrorCode, Problem, problem
from fruitflip_shared.game.prediction import Aim, Prediction
from fruitflip_shared.protocol import client_messages as requests
from fruitflip_shared.protocol import constants, server_messages
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.codec import read_server_message
from fruitflip_shared.protocol.deck_messages import PICTURE_SILENCE_SECONDS, DeckMessage, Picture
from fruitflip_shared.protocol.features import CONCLUSIONS, GUESTS
from fruitflip_shared.protocol.lessons import AnswerQuestion, cards_in
from fruitflip_shared.protocol.library import LibraryAnswer
from fruitflip_shared.protocol.listings import Page, PartyState
from fruitflip_shared.record import MalformedError, pack
from fruitflip_shared.text.printable import printable

GREETING_SECONDS = 10.0


class Session:
    """The client's logic, with no I/O. Give it events and the time, and carry out its effects."""

    def __init__(self, identity: Identity, request: requests.Destination, random: Random, now: float) -> None:
        """Create a session that connects at once, logs in and sends a request."""
        self.state = ClientState()  # Where we are on the server, and what it shows there.
        self.pictures = Pictures()  # The pictures of the host's deck.
        self.upload: Upload | None = None  # The latest deck that we have sent, or are sending.
        self.url = ""  # The server's URL, once a connection has opened.
        self.title = ""  # What the server calls itself.
        self.allows_browsers = False  # Whether the server lets guests in from a browser.
        self.error: Problem | None = None  # Why the session has ended, if it has.
        self.refusal: Problem | None = None  # Why the last request failed, until it is taken.
        self._notice: str | None = None  # The host's latest announcement, until it is taken.
        self._page: Page | None = None  # The last page of records that was asked for, until it is taken.
        self._identity = identity  # Who we are.
        self._request = request  # The place that the player last asked for.
        self._heading_for: requests.Destination | None = None  # Where we go after a redirect or a lost seat.
        self._asked: requests.Destination | None = None  # This connection's last request; None before login.
        self._lost_party: PartyState | None = None  # The party that we are rejoining by its code.
        self._closing: Problem | None = None  # Why the server is about to close this connection.
        self._reconnector = Reconnector(random, now)  # Keeps a connection open.
        self._allows_challenges = True  # Whether other players may challenge us.
        self._search = ""  # The text that we look for among the lobby's names.
        self.state.note_request(request)

    @property
    def destination(self) -> requests.Destination | None:
        """The request that a new connection would make, if we have a place or are on our way to a place."""
        return self._heading_for or self.state.return_request()

    @property
    def request(self) -> requests.Destination:
        """The latest request for a place."""
        return self._request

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

    def take_page(self) -> Page | None:
        """Hand over the leaderboard, history page or replay that was last asked for, once."""
        page, self._page = self._page, None
        return page

    def ask(self, request: requests.Destination, now: float) -> None:
        """Ask to join, watch or browse. We stay where we are until the server moves us."""
        self._request, self.refusal, self._lost_party = request, None, None
        self.state.note_request(request)
        self._heading_for = self._heading_for and request
        self._asked = self._asked and request
        self.say(request, now)

    def start_upload(self, upload: Upload, now: float) -> None:
        """Send a deck, now or as soon as we have a place. A lost connection starts it again."""
        self.upload = upload
        for request in upload.start() if self.state.online else ():
            self.say(request, now)

    def use_deck(self, deck: str | None, now: float) -> None:
        """Give our room another deck. If the server loses the room, it is opened again with that deck."""
        if isinstance(self._request, requests.Join):
            self._request = replace(self._request, deck=deck)
        self.say(requests.UseDeck(deck), now)

    def click(self, aim: Aim, prediction: Prediction, now: float) -> int | None:
        """Send a click on what is on screen, and give its serial. A click that cannot count is not sent."""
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

    def take_action(self, action: str, now: float) -> None:
        """Take one of the actions that the room lists. The server ignores it if the room has moved on."""
        if self.state.room is not None:
            self.say(requests.TakeAction(action, self.state.room.stage), now)

    def even_up(self, now: float, evened: bool = True) -> None:
        """Offer a rematch with automatic handicaps; or, if not `evened`, a rematch with no handicap."""
        if self.state.match is not None:
            self.say(requests.EvenUp(self.state.match.started.match, evened), now)

    def answer(self, choice: int, now: float) -> None:
        """Answer the check's question, once. After a lost connection it can be answered again."""
        state, check = self.state, self.state.check
        if state.online and check is not None and check.question is not None and state.answered is None:
            state.answered = check.number
            self.say(AnswerQuestion(check.number, choice), now)

    def leave(self, now: float) -> None:
        """Leave the server, which forfeits a live match."""
        self.say(requests.Leave(), now)

    def say(self, message: requests.ClientMessage, now: float) -> None:
        """Send a message if we are connected. Nothing is queued for later."""
        if self._asked is not None:
            self._reconnector.write(pack(message), now)

    def allow_challenges(self, allowed: bool, now: float) -> None:
        """Turn other players' challenges off or on, for this and every later connection."""
        if allowed != self._allows_challenges:
            self._allows_challenges = allowed
            self.say(requests.AllowChallenges(allowed), now)

    def find_people(self, text: str, now: float) -> None:
        """Have the lobby list only the names that contain a text, on this and every later connection."""
        if text != self._search:
            self._search = text
            self.say(requests.FindPeople(text), now)

    def poll(self, now: float) -> None:
        """Do whatever is due: connect, send a heartbeat, or give up on a silent connection."""
        if self.error is not None:
            return
        self._reconnector.poll(now)
        if self._reconnector.silence(now) > self._silence_limit():
            self._lose_connection(SessionFailure.UNREACHABLE.problem, now)
        else:
            self._send_heartbeat(now)

    def restart_timeout(self, now: float) -> None:
        """Ignore the silence so far, since this computer's own server is still starting."""
        self._reconnector.heard_at = now

    def _send_heartbeat(self, now: float) -> None:
        """Send a heartbeat if it is due. In our own live match, it lets the server measure our round trip."""
        match, quiet_seconds = self.state.match, now - self._reconnector.sent_at
        if match is None or not match.is_ours:
            if quiet_seconds >= constants.IDLE_HEARTBEAT_SECONDS:
                self.say(requests.Heartbeat(), now)
        elif self.state.online and quiet_seconds >= constants.heartbeat_seconds(match.latest.phase):
            self.say(requests.Heartbeat(match.started.match, int(match.clock.read(now))), now)

    def _silence_limit(self) -> float:
        """Give the seconds of silence after which the connection counts as lost."""
        # Logins may wait in a queue. Only a seated player is sure to be let in at once.
        match, is_queued = self.state.match, self._asked is not None and not self.state.online
        if match is not None and match.is_live and (match.is_ours or not is_queued):
            return PICTURE_SILENCE_SECONDS if self.pictures.asked else constants.MATCH_SILENCE_SECONDS
        return GREETING_SECONDS if self._asked is None else constants.IDLE_SILENCE_SECONDS

    def handle(self, event: Event) -> None:
        """Act on an event from the network."""
        if event.attempt != self._reconnector.attempt or self.error is not None:
            return
        self._reconnector.heard_at = event.at
        if isinstance(event, Opened):
            self.url = event.url
            self._reconnector.servers.reached(event.url)
        elif isinstance(event, Closed) and event.final:
            self.fail(event.problem, event.at)
        elif isinstance(event, Closed):
            self._lose_connection(event.problem, event.at, event.close_code)
        else:
            try:
                self._receive(read_server_message(event.data), event.at)
            except MalformedError:
                self.fail(SessionFailure.UNREADABLE.problem, event.at)

    def _receive(self, message: server_messages.ServerMessage | None, at: float) -> None:
        """Act on a message about the connection, and keep any other message."""
        if isinstance(message, server_messages.Greeting):
            self._log_in(message, at)
        elif isinstance(message, server_messages.Nodes):
            self._reconnector.servers.set_others(message.urls)
        elif isinstance(message, server_messages.Redirect):
            self._follow_redirect(message, at)
        elif isinstance(message, server_messages.Closing):
            self._closing = _problem_in(message)
        elif isinstance(message, server_messages.Refused):
            self._refused(_problem_in(message), at)
        elif isinstance(message, LibraryAnswer):
            for request in self.upload.receive(message) if self.upload else ():
                self.say(request, at)
        elif message is not None:
            self._keep(message, at)

    def _log_in(self, greeting: server_messages.Greeting, now: float) -> None:
        """Answer the server's greeting, and ask for our place. An older server ends the session."""
        if CONCLUSIONS not in greeting.features:
            self.fail(problem(ErrorCode.SERVER_UPDATE_NEEDED), now)
            return
        self.title, self.allows_browsers = printable(greeting.title), GUESTS in greeting.features
        self._asked = self.destination or self._request
        self.say(self._identity.hello(greeting.nonce, self.url), now)
        self.say(self._asked, now)

    def _keep(self, message: server_messages.ServerMessage, at: float) -> None:
        """Keep a message for the screens, and send whatever it calls for."""
        was_online = self.state.online
        if isinstance(message, server_messages.Notice):
            self._notice = printable(message.text)
        elif isinstance(message, Page):
            self._page = cast(Page, validated(message, None))
        else:
            self.state.receive(message, at)
        if isinstance(message, server_messages.Welcome) and not self._allows_challenges:
            self.say(requests.AllowChallenges(allowed=False), at)
        if isinstance(message, server_messages.Welcome) and self._search:
            self.say(requests.FindPeople(self._search), at)
        for request in () if self._identity.is_bot else self._picture_requests(message):
            self.say(request, at)
        if self.state.online:
            self._arrived(at)
        if self.upload is not None and not was_online:
            self.start_upload(self.upload, at)

    def _picture_requests(self, message: server_messages.ServerMessage) -> list[DeckMessage]:
        """Give the requests for the first pictures of a match or a lesson, or for the next pictures."""
        if isinstance(message, Picture):
            return self.pictures.receive(message)
        if isinstance(message, server_messages.Started):
            return self.pictures.start(message)
        if isinstance(message, PartyState | server_messages.RoomState):
            party = self.state.party
            lesson = party.lesson if party is not None and self.state.hosting is None else None
            return self.pictures.start_lesson(cards_in(lesson, self.state.check))
        return []

    def _arrived(self, now: float) -> None:
        """Note that the server has given us a place. Leave a new party that has taken our party's code."""
        lost, party = self._lost_party, self.state.party
        self._heading_for = self._lost_party = None
        self._reconnector.succeeded()
        if lost is not None and party is not None and party.party_id != lost.party_id:
            self.leave(now)
            self.fail(SessionFailure.PARTY_REPLACED.problem, now)

    def _follow_redirect(self, redirect: server_messages.Redirect, now: float) -> None:
        """Go to another of the host's servers. Back off, in case two servers redirect to each other."""
        self._reconnector.servers.go_to(redirect.url)
        self._heading_for = redirect.request
        self._reconnect(now)

    def _refused(self, why: Problem, now: float) -> None:
        """Keep a refusal for the player. If it has cost us our place, ask for the next best place."""
        self._heading_for, rejoin = None, rejoin_request(self.state, self._request)
        if self.state.online:
            self.refusal = why
        elif isinstance(self._asked, requests.Browse | requests.Host):
            self.fail(why, now)
        elif isinstance(self._asked, requests.Resume) and rejoin is not None:
            party = self.state.party
            self._start_over(rejoin, now)
            self._lost_party = party
        else:
            if self.destination is not None:
                self._start_over(requests.Browse(), now)
            self.refusal = why

    def _start_over(self, request: requests.Destination, now: float) -> None:
        """Forget the place that we had, and ask for another place."""
        self.state.clear()
        self._heading_for = request
        self.ask(request, now)

    def _lose_connection(self, why: Problem, now: float, close_code: int | None = None) -> None:
        """Reconnect if that can help and we have a place to go back to. Otherwise end the session."""
        if not self.state.online:
            self._reconnector.servers.try_another()
        if self.destination is None or _is_final(self._closing, close_code):
            self.fail(self._closing or why, now)
        else:
            self._reconnect(now)

    def _reconnect(self, now: float) -> None:
        """Drop the connection and plan the next attempt, unless we have been trying for too long."""
        self._disconnect(now)
        if not self._reconnector.retry(now):
            self.error = SessionFailure.LOST.problem

    def fail(self, why: Problem, now: float) -> None:
        """End the session, and keep the reason."""
        self._disconnect(now)
        self.error = why

    def _disconnect(self, now: float) -> None:
        """Drop the connection."""
        self._reconnector.disconnect()
        self._asked = self._closing = None
        self.state.go_offline(now)
        self.pictures.go_offline()


def _is_final(closing: Problem | None, close_code: int | None) -> bool:
    """Tell whether reconnecting cannot help. A close with no Closing before it may come from a proxy."""
    if closing is None:
        return close_code == constants.CloseCode.TOO_LONG
    return constants.CLOSE_CODES.get(closing.code, close_code) in constants.FINAL_CLOSES


def _problem_in(message: server_messages.Refused | server_messages.Closing) -> Problem:
    """Give a server's refusal, made safe to show."""
    return Problem(printable(message.reason), message.code, tuple(map(printable, message.arguments)))
