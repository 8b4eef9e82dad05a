"""A player's dealings with one server, over however many connections that takes."""

from random import Random

from fruitflip_client.session.events import Closed, Effect, Event, Opened
from fruitflip_client.session.reconnector import Reconnector
from fruitflip_client.session.state import ClientState
from fruitflip_shared.game.prediction import Aim, Prediction
from fruitflip_shared.protocol import client_messages as up
from fruitflip_shared.protocol import constants
from fruitflip_shared.protocol import server_messages as down
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.codec import read_server_message
from fruitflip_shared.protocol.listings import Page
from fruitflip_shared.record import MalformedError, pack
from fruitflip_shared.text import printable

GREETING_SECONDS = 10.0
NO_ANSWER = "The server did not answer. Check the address and your network, and try again."
LOST = "The connection was lost, and the server cannot be reached. Check your network, and join again."
RUBBISH = "The server sent something that this game cannot read. Check that both have the same version."


class Session:
    """Give it events and the time, and carry out its orders. Screens and bots read its fields."""

    def __init__(self, identity: Identity, request: up.Request, random: Random, now: float) -> None:
        """Plan to connect, and to ask for a place."""
        self.state = ClientState()  # Where we are on the server, and what it shows there.
        self.url = ""  # What was dialled, once a line has opened.
        self.title = ""  # What the server calls itself.
        self.error: str | None = None  # Why the session has ended, if it has.
        self.refusal: str | None = None  # Why the last request failed, until someone has shown it.
        self._notice: str | None = None  # From whoever runs the server, until someone has shown it.
        self._page: Page | None = None  # The last that was asked for, until it is taken.
        self._identity = identity  # Who we are.
        self._request = request  # What we last asked for.
        self._errand: up.Destination | None = None  # What a server has sent us to another to ask for.
        self._reconnector = Reconnector(random, now)  # The line.
        self._greeted = False  # Whether the hello has been sent on the present line.

    def take_effects(self) -> list[Effect]:
        """Hand over what the network is to do, in order."""
        orders = self._reconnector.orders
        return [orders.pop(0) for _ in range(len(orders))]

    def take_refusal(self) -> str | None:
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

    def ask(self, request: up.Request, now: float) -> None:
        """Ask for another place. We stay where we are until the server moves us."""
        self._request, self.refusal = request, None
        self._errand = self._errand and request
        self.say(request, now)

    def click(self, aim: Aim, prediction: Prediction, now: float) -> int | None:
        """Send a click on what is on screen, and give its serial. One that could not count is not sent."""
        match = self.state.match
        if match is None or not (match.is_ours and self.state.online and prediction.playing):
            return None
        match.serial += 1
        self.say(up.click_for(aim, prediction, match.started.match, match.serial), now)
        return match.serial

    def hold_pause(self, held: bool, now: float) -> None:
        """Say that P went down, or came up."""
        if self.state.match is not None:
            self.say(up.HoldPause(self.state.match.started.match, held), now)

    def offer(self, now: float) -> None:
        """Offer a restart or a rematch."""
        if self.state.match is not None:
            self.say(up.RequestRematch(self.state.match.started.match), now)

    def leave(self, now: float) -> None:
        """Go for good, which forfeits a live match."""
        self.say(up.Leave(), now)

    def say(self, message: up.ClientMessage, now: float) -> None:
        """Send a message now or never: nothing is saved up for a later line."""
        if self._greeted:
            self._reconnector.write(pack(message), now)

    def poll(self, now: float) -> None:
        """Do what time alone calls for: dial, show life on a quiet line, or give up on a silent one."""
        reconnector, match = self._reconnector, self.state.match
        if self.error is not None:
            return
        reconnector.poll(now)
        if not reconnector.is_idle and now - reconnector.heard_at > self._patience():
            self._lose_line(NO_ANSWER, now)
        elif match is not None and match.is_ours:
            if self.state.online and now - reconnector.spoke_at >= constants.heartbeat_seconds(
                match.latest.phase
            ):
                self.say(up.Heartbeat(match.started.match, int(match.clock.read(now))), now)
        elif now - reconnector.spoke_at >= constants.IDLE_HEARTBEAT_SECONDS:
            self.say(up.Heartbeat(), now)

    def _patience(self) -> float:
        """Give the seconds of silence after which the line is taken for dead."""
        is_queued = (
            self._greeted and not self.state.online
        )  # Only a seated player is sure to be let in at once.
        if (
            self.state.match is not None
            and self.state.match.is_live
            and (self.state.match.is_ours or not is_queued)
        ):
            return constants.MATCH_SILENCE_SECONDS
        return constants.IDLE_SILENCE_SECONDS if self._greeted else GREETING_SECONDS

    def handle(self, event: Event) -> None:
        """Take in what the network did."""
        if event.line != self._reconnector.line or self.error is not None:
            return
        self._reconnector.heard_at = event.at
        if isinstance(event, Opened):
            self.url = event.url
            self._reconnector.route.reached(event.url)
        elif isinstance(event, Closed):
            self._lose_line(printable(event.reason), event.at, event.final)
        else:
            try:
                self._hear(read_server_message(event.data), event.at)
            except MalformedError:
                self._lose_line(RUBBISH, event.at, final=True)

    def _lose_line(self, reason: str, now: float, final: bool = False) -> None:
        """Dial again if we had a place, or were on our way to one; otherwise this is the end."""
        if not self.state.online:
            self._reconnector.route.try_another()
        self._hang_up(now)
        if final or (self._errand or self.state.way_back()) is None:
            self.error = reason
        elif not self._reconnector.retry(now):
            self.error = LOST

    def _hang_up(self, now: float) -> None:
        """Abandon the line."""
        self._reconnector.hang_up()
        self.state.online = self._greeted = False
        if self.state.match is not None:
            self.state.match.freeze(now)

    def _follow_sign(self, sign: down.Redirect, now: float) -> None:
        """Go to another of the host's servers. Waits grow as after failures, lest two send us to and fro."""
        self._reconnector.route.go_to(sign.url)
        self._errand = sign.request
        self._hang_up(now)
        if not self._reconnector.retry(now):
            self.error = LOST

    def _hear(self, message: down.ServerMessage | None, at: float) -> None:
        """Act on one message."""
        if isinstance(message, down.Challenge):
            self._greeted, self.title = True, printable(message.title)
            self.say(self._identity.hello(message.nonce, self.url), at)
            self.say(self._errand or self.state.way_back() or self._request, at)
        elif isinstance(message, down.Nodes):
            self._reconnector.route.learn(message.urls)
        elif isinstance(message, down.Redirect):
            self._follow_sign(message, at)
        elif isinstance(message, down.Notice):
            self._notice = printable(message.text)
        elif isinstance(message, Page):
            self._page = message
        elif isinstance(message, down.Refused):
            self._refused(printable(message.reason), at)
        elif message is not None:
            self.state.learn(message, at)
            if self.state.online:
                self._errand = None
                self._reconnector.succeeded()

    def _refused(self, reason: str, now: float) -> None:
        """Keep the reason. If it was our way back that was refused, ask once for the next best place."""
        errand, self._errand, self.refusal = self._errand, None, reason
        if self.state.online or self.state.way_back() is None:
            return
        if errand not in (
            None,
            self.state.way_back(),
        ):  # We were sent here, and have given up our last place.
            self.state.clear()
            self._request = up.Browse()
            self.say(self._request, now)
            return
        party, had_match = self.state.party, self.state.match is not None
        if party is not None:
            self._request = up.Watch(party.code) if party.watching else up.Join(code=party.code)
        elif had_match or self._request == self.state.way_back():
            self._request = up.Browse()
        self.state.clear()
        self.refusal = reason if had_match and party is None else None
        self.say(self._request, now)
