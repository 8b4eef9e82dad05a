"""A player's dealings with one server, over however many connections that takes."""

from random import Random

from fruitflip_client.session.dialler import Dialler
from fruitflip_client.session.line import Closed, Event, Opened, Order
from fruitflip_client.session.place import Place
from fruitflip_shared.protocol import downward as down
from fruitflip_shared.protocol import terms
from fruitflip_shared.protocol import upward as up
from fruitflip_shared.protocol.identity import Identity
from fruitflip_shared.protocol.wire import read_downward
from fruitflip_shared.record import MalformedError, pack
from fruitflip_shared.sight import Aim, Sight
from fruitflip_shared.text import printable

GREETING_SECONDS = 10.0
NO_ANSWER = "The server did not answer. Check the address and your network, and try again."
LOST = "The connection was lost, and the server cannot be reached. Check your network, and join again."
RUBBISH = "The server sent something that this game cannot read. Check that both have the same version."


class Session(Place):
    """Give it events and the time, and carry out its orders. Screens and bots read its fields."""

    def __init__(self, identity: Identity, request: up.Request, random: Random, now: float) -> None:
        """Plan to connect, and to ask for a place."""
        super().__init__()
        self.url = ""  # What was dialled, once a line has opened.
        self.title = ""  # What the server calls itself.
        self.trouble: str | None = None  # Why the session has ended, if it has.
        self.refusal: str | None = None  # Why the last request failed, until someone has shown it.
        self.notice: str | None = None  # From whoever runs the server, until someone has shown it.
        self._identity = identity  # Who we are.
        self._request = request  # What we last asked for.
        self._errand: up.Errand | None = None  # What a server has sent us to another to ask for.
        self._dialler = Dialler(random, now)  # The line.
        self._greeted = False  # Whether the hello has been sent on the present line.

    def take_orders(self) -> list[Order]:
        """Hand over what the network is to do, in order."""
        orders = self._dialler.orders
        return [orders.pop(0) for _ in range(len(orders))]

    def ask(self, request: up.Request, now: float) -> None:
        """Ask for another place. We stay where we are until the server moves us."""
        self._request, self.refusal = request, None
        self._errand = self._errand and request
        self.say(request, now)

    def click(self, aim: Aim, sight: Sight, now: float) -> int | None:
        """Send a click on what is on screen, and give its serial. One that could not count is not sent."""
        play = self.play
        if play is None or not (play.is_ours and self.online and sight.playing):
            return None
        play.serial += 1
        self.say(up.click_for(aim, sight, play.started.match, play.serial), now)
        return play.serial

    def hold_pause(self, held: bool, now: float) -> None:
        """Say that P went down, or came up."""
        if self.play is not None:
            self.say(up.HoldPause(self.play.started.match, held), now)

    def offer(self, now: float) -> None:
        """Offer a restart or a rematch."""
        if self.play is not None:
            self.say(up.Ready(self.play.started.match), now)

    def leave(self, now: float) -> None:
        """Go for good, which forfeits a live match."""
        self.say(up.Leave(), now)

    def say(self, message: up.Upward, now: float) -> None:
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
        elif play is not None and play.is_ours:
            if self.online and now - dialler.spoke_at >= terms.beat_seconds(play.latest.phase):
                self.say(up.Beat(play.started.match, int(play.clock.read(now))), now)
        elif now - dialler.spoke_at >= terms.IDLE_BEAT_SECONDS:
            self.say(up.Beat(), now)

    def _patience(self) -> float:
        """Give the seconds of silence after which the line is taken for dead."""
        is_queued = self._greeted and not self.online  # Only a seated player is sure to be let in at once.
        if self.play is not None and self.play.is_live and (self.play.is_ours or not is_queued):
            return terms.MATCH_SILENCE_SECONDS
        return terms.IDLE_SILENCE_SECONDS if self._greeted else GREETING_SECONDS

    def handle(self, event: Event) -> None:
        """Take in what the network did."""
        if event.line != self._dialler.line or self.trouble is not None:
            return
        self._dialler.heard_at = event.at
        if isinstance(event, Opened):
            self.url = event.url
            self._dialler.route.reached(event.url)
        elif isinstance(event, Closed):
            self._lose_line(printable(event.reason), event.at, event.final)
        else:
            try:
                self._hear(read_downward(event.data), event.at)
            except MalformedError:
                self._lose_line(RUBBISH, event.at, final=True)

    def _lose_line(self, reason: str, now: float, final: bool = False) -> None:
        """Dial again if we had a place, or were on our way to one; otherwise this is the end."""
        if not self.online:
            self._dialler.route.try_another()
        self._hang_up(now)
        if final or (self._errand or self.way_back()) is None:
            self.trouble = reason
        elif not self._dialler.retry(now):
            self.trouble = LOST

    def _hang_up(self, now: float) -> None:
        """Abandon the line."""
        self._dialler.hang_up()
        self.online = self._greeted = False
        if self.play is not None:
            self.play.freeze(now)

    def _follow_sign(self, sign: down.Elsewhere, now: float) -> None:
        """Go to another of the host's servers. Waits grow as after failures, lest two send us to and fro."""
        self._dialler.route.go_to(sign.url)
        self._errand = sign.request
        self._hang_up(now)
        if not self._dialler.retry(now):
            self.trouble = LOST

    def _hear(self, message: down.Downward | None, at: float) -> None:
        """Act on one message."""
        if isinstance(message, down.Challenge):
            self._greeted, self.title = True, printable(message.title)
            self.say(self._identity.hello(message.nonce, self.url), at)
            self.say(self._errand or self.way_back() or self._request, at)
        elif isinstance(message, down.Nodes):
            self._dialler.route.learn(message.urls)
        elif isinstance(message, down.Elsewhere):
            self._follow_sign(message, at)
        elif isinstance(message, down.Notice):
            self.notice = printable(message.text)
        elif isinstance(message, down.Refused):
            self._refused(printable(message.reason), at)
        elif message is not None:
            self.learn(message, at)
            if self.online:
                self._errand = None
                self._dialler.succeeded()

    def _refused(self, reason: str, now: float) -> None:
        """Keep the reason. If it was our way back that was refused, ask once for the next best place."""
        errand, self._errand, self.refusal = self._errand, None, reason
        if self.online or self.way_back() is None:
            return
        if errand not in (None, self.way_back()):  # We were sent here, and have given up our last place.
            self.room = self.party = self.lobby = self.play = None
            self._request = up.Browse()
            self.say(self._request, now)
            return
        party, had_match = self.party, self.play is not None
        if party is not None:
            self._request = up.Watch(party.code) if party.watching else up.Join(code=party.code)
        elif had_match or self._request == self.way_back():
            self._request = up.Browse()
        self.room = self.party = self.lobby = self.play = None
        self.refusal = reason if had_match and party is None else None
        self.say(self._request, now)
