"""A player that clicks at random moments, and hits. It has no socket and no clock."""

from collections import deque
from math import inf
from random import Random

from fruitflip_client.loadtest.counters import Counters
from fruitflip_client.session.server_list import ServerList
from fruitflip_shared.game.prediction import MAX_PREDICTED_TICKS, Prediction
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.game.ticks import MS_PER_SECOND, TICKS_PER_SECOND
from fruitflip_shared.protocol import client_messages as up
from fruitflip_shared.protocol import constants
from fruitflip_shared.protocol import server_messages as down
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.old_messages import Knock

CLICKS_PER_SECOND = 1.5
ASK_AGAIN_SECONDS = 5.0


class LoadPlayer:
    """It says what a real client would: its clicks, its beats, and yes to every rematch."""

    def __init__(self, identity: Identity, request: up.Request, counters: Counters, dice: Random) -> None:
        """Be not yet connected."""
        self._identity = identity  # With a throwaway key.
        self._request = request  # What it asks for on every connection.
        self._counters = counters  # Shared by all.
        self._dice = dice  # For when and what to click.
        self.route = ServerList()  # Which of the host's servers to dial.
        self._serial = 0  # Of its last click.
        self._match_id, self._hits = "", 0  # Its latest match, and how many of its hits there are counted.
        self.begin("", 0)

    def begin(self, url: str, now: float) -> None:
        """Forget all that came on an earlier connection."""
        self.url = url  # That the hello is signed for.
        self.was_sent_on = False  # Whether the server has named another, so that closing is no error.
        self.started: down.Started | None = None  # The match that it follows.
        self._latest: Snapshot | None = None  # Of that match, while it is live and we have a seat.
        self._shown = 0  # The tick of that, or of a knock since.
        self._shown_at = self._spoke_at = self._heard_at = now  # When those were.
        self._click_at = self._ask_at = inf  # When to do those next.
        self._unanswered: deque[tuple[int, float]] = deque()  # Clicks: the serial and the time.

    def hear(self, message: down.ServerMessage | None, now: float) -> list[up.ClientMessage]:
        """Take a message, and give what is to be said in answer."""
        self._heard_at = now
        if isinstance(message, Knock):
            self._shown, self._shown_at = message.tick, now
        elif isinstance(message, Snapshot):
            self._follow(message, now)
        elif isinstance(message, down.Challenge):
            self.route.reached(self.url)
            return [self._identity.hello(message.nonce, self.url), self._request]
        elif isinstance(message, down.Started):
            self._hits *= message.match_id == self._match_id
            self.started, self._match_id = message, message.match_id
            self._unanswered.clear()
        elif isinstance(message, down.Finished) and self.started and self.started.seat is not None:
            return [up.RequestRematch(self.started.match)]
        else:
            self._take_directions(message, now)
        return []

    def _take_directions(self, message: down.ServerMessage | None, now: float) -> None:
        """Hear that our request is refused, or is for another server."""
        if isinstance(message, down.Refused):
            self._counters.errors[message.reason] += 1
            self._ask_at = now + ASK_AGAIN_SECONDS
        elif isinstance(message, down.Nodes):
            self.route.learn(message.urls)
        elif isinstance(message, down.Redirect):
            self.route.go_to(message.url)
            self.was_sent_on = True

    def _follow(self, snapshot: Snapshot, now: float) -> None:
        """Keep the snapshot of our own match, and count the clicks that it answers."""
        if self.started is None or self.started.seat is None:
            return
        if self._latest is None:
            self._click_at = now + self._dice.expovariate(CLICKS_PER_SECOND)
        self._latest = None if snapshot.phase is Phase.OVER else snapshot
        self._shown, self._shown_at = snapshot.tick, now
        own = snapshot.seats[self.started.seat]
        while self._unanswered and self._unanswered[0][0] <= own.answered:
            self._counters.waits_ms[round((now - self._unanswered.popleft()[1]) * MS_PER_SECOND)] += 1
        hits = sum(own.standing.hits)
        self._counters.clicks_scored += hits - self._hits
        self._hits = hits

    @property
    def due_at(self) -> float:
        """When `speak` will next have something to say."""
        if self._latest is None:
            return min(self._ask_at, self._spoke_at + constants.IDLE_HEARTBEAT_SECONDS)
        return min(self._click_at, self._spoke_at + constants.heartbeat_seconds(self._latest.phase))

    def is_deserted(self, now: float) -> bool:
        """Tell whether the server has been silent for so long that a real client would dial again."""
        patience = constants.IDLE_SILENCE_SECONDS if self._latest is None else constants.MATCH_SILENCE_SECONDS
        return now - self._heard_at > patience

    def speak(self, now: float) -> up.ClientMessage:
        """Give what has fallen due: a click, a request that was refused, or a beat."""
        self._spoke_at, latest, started = now, self._latest, self.started
        if latest is None or started is None:
            is_asking, self._ask_at = self._ask_at < inf, inf
            return self._request if is_asking else up.Heartbeat()
        ahead = min(int((now - self._shown_at) * TICKS_PER_SECOND), MAX_PREDICTED_TICKS)
        prediction = Prediction(latest, self._shown + ahead, started.settings)
        if self._click_at <= now:
            self._click_at += self._dice.expovariate(CLICKS_PER_SECOND)
            if prediction.playing:
                return self._click(prediction, started.match, now)
        return up.Heartbeat(started.match, prediction.tick)

    def _click(self, prediction: Prediction, match: int, now: float) -> up.ClientMessage:
        """Click the middle of a fruit, where a screen would have it."""
        fruit = self._dice.choice(prediction.fruits())
        self._serial += 1
        self._counters.clicks_sent += 1
        self._unanswered.append((self._serial, now))
        return up.ClickField(match, self._serial, prediction.tick, self._shown, fruit.x, fruit.y)
