"""A player that clicks at random moments, and hits. It has no socket and no clock."""

from collections import deque
from math import inf
from random import Random

from fruitflip_client.loadtest.counters import Counters
from fruitflip_client.session.server_list import ServerList
from fruitflip_client.terminal_hints import for_terminal
from fruitflip_shared.errors import Problem
from fruitflip_shared.game.prediction import MAX_PREDICTED_TICKS, Prediction
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.game.ticks import MS_PER_SECOND, TICKS_PER_SECOND
from fruitflip_shared.protocol import client_messages as requests
from fruitflip_shared.protocol import constants, server_messages
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.conclusions import RoomAction
from fruitflip_shared.protocol.deck_messages import PicturesLoaded, pictures_in

CLICKS_PER_SECOND = 1.5
ASK_AGAIN_SECONDS = 5.0


class LoadPlayer:
    """One load-test player. It sends what a real client would: clicks, heartbeats and rematch requests."""

    def __init__(
        self, identity: Identity, request: requests.Request, counters: Counters, random: Random
    ) -> None:
        """Create a player that is not yet connected."""
        self._identity = identity  # Who the player is. Its key is used only for this test.
        self._request = request  # What it asks for on every connection.
        self._counters = counters  # The totals of all players.
        self._random = random  # For when and what to click.
        self.servers = ServerList()  # Which of the host's servers to connect to.
        self._serial = 0  # The serial of the last click.
        self._match_id, self._hits = "", 0  # The latest match, and the hits counted in that match so far.
        self.begin("", 0)

    def begin(self, url: str, now: float) -> None:
        """Forget all that came on an earlier connection."""
        self.url = url  # The server's URL, which the login signs.
        self.was_redirected = False  # Whether a Redirect has come, so that the close is no error.
        self.why_closed = ""  # The sentence of the server's Closing, if it has sent that.
        self.started: server_messages.Started | None = None  # The match that it follows.
        self._latest: Snapshot | None = None  # The newest snapshot, while we play a live match.
        self._shown = 0  # The newest snapshot's tick.
        self._shown_at = self._sent_at = self._heard_at = now  # The last snapshot, send and receipt.
        self._click_at = self._ask_at = inf  # When to click next, and when to repeat a refused request.
        self._unanswered: deque[tuple[int, float]] = deque()  # Clicks: the serial and the time.

    def receive(
        self, message: server_messages.ServerMessage | None, now: float
    ) -> list[requests.ClientMessage]:
        """Take a message, and give what is to be said in answer."""
        self._heard_at = now
        if isinstance(message, Snapshot):
            self._follow(message, now)
        elif isinstance(message, server_messages.Greeting):
            self.servers.reached(self.url)
            return [self._identity.hello(message.nonce, self.url), self._request]
        elif isinstance(message, server_messages.Started):
            self._hits *= message.match_id == self._match_id
            self.started, self._match_id = message, message.match_id
            self._unanswered.clear()
            return [PicturesLoaded(message.match)] if pictures_in(message.pairs) else []  # It shows none.
        elif isinstance(message, server_messages.Finished) and self.started and self.started.seat is not None:
            return [requests.RequestRematch(self.started.match)]
        elif isinstance(message, server_messages.RoomState) and RoomAction.READY in message.actions:
            return [requests.TakeAction(RoomAction.READY, message.stage)]
        else:
            self._receive_routing(message, now)
        return []

    def _receive_routing(self, message: server_messages.ServerMessage | None, now: float) -> None:
        """Handle a refusal, a close, a redirect, or the list of other nodes."""
        if isinstance(message, server_messages.Refused):
            self._counters.errors[message.reason] += 1
            self._ask_at = now + ASK_AGAIN_SECONDS
        elif isinstance(message, server_messages.Closing):
            self.why_closed = for_terminal(Problem(message.reason, message.code))
        elif isinstance(message, server_messages.Nodes):
            self.servers.set_others(message.urls)
        elif isinstance(message, server_messages.Redirect):
            self.servers.go_to(message.url)
            self.was_redirected = True

    def _follow(self, snapshot: Snapshot, now: float) -> None:
        """Keep the snapshot of our own match, and count the clicks that it answers."""
        if self.started is None or self.started.seat is None:
            return
        if self._latest is None:
            self._click_at = now + self._random.expovariate(CLICKS_PER_SECOND)
        self._latest = None if snapshot.phase is Phase.OVER else snapshot
        self._shown, self._shown_at = snapshot.tick, now
        own = snapshot.seats[self.started.seat]
        while self._unanswered and self._unanswered[0][0] <= own.answered:
            self._counters.waits_ms[round((now - self._unanswered.popleft()[1]) * MS_PER_SECOND)] += 1
        hits = sum(own.scorecard.hits)
        self._counters.clicks_scored += hits - self._hits
        self._hits = hits

    @property
    def due_at(self) -> float:
        """When `next_message` is next due."""
        if self._latest is None:
            return min(self._ask_at, self._sent_at + constants.IDLE_HEARTBEAT_SECONDS)
        return min(self._click_at, self._sent_at + constants.heartbeat_seconds(self._latest.phase))

    def is_server_silent(self, now: float) -> bool:
        """Tell whether the server has been silent for so long that a real client would reconnect."""
        patience = constants.IDLE_SILENCE_SECONDS if self._latest is None else constants.MATCH_SILENCE_SECONDS
        return now - self._heard_at > patience

    def next_message(self, now: float) -> requests.ClientMessage:
        """Give what has fallen due: a click, a request that was refused, or a heartbeat."""
        self._sent_at, latest, started = now, self._latest, self.started
        if latest is None or started is None:
            is_asking, self._ask_at = self._ask_at < inf, inf
            return self._request if is_asking else requests.Heartbeat()
        ahead = min(int((now - self._shown_at) * TICKS_PER_SECOND), MAX_PREDICTED_TICKS)
        prediction = Prediction(latest, self._shown + ahead, started.settings)
        if self._click_at <= now:
            self._click_at += self._random.expovariate(CLICKS_PER_SECOND)
            if prediction.playing:
                return self._click(prediction, started.match, now)
        return requests.Heartbeat(started.match, prediction.tick)

    def _click(self, prediction: Prediction, match: int, now: float) -> requests.ClientMessage:
        """Click the middle of a fruit, where a screen would have it."""
        fruit = self._random.choice(prediction.fruits())
        self._serial += 1
        self._counters.clicks_sent += 1
        self._unanswered.append((self._serial, now))
        return requests.ClickField(match, self._serial, prediction.tick, self._shown, fruit.x, fruit.y)
