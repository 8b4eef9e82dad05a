"""Lag compensation: each click is rewound to the tick that its player saw, and judged there.

Both players' clicks then take effect after the same input delay. docs/fairness.md follows one click.
"""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable

from msgspec import Struct

from fruitflip_server.core.match.latency import MAX_REWIND_TICKS, LatencyTracker
from fruitflip_shared.game.fruit import fruit_at
from fruitflip_shared.game.inputs import CLICKS, Act, Input
from fruitflip_shared.game.match import LIVE_PHASES, Match
from fruitflip_shared.game.modes.base import News
from fruitflip_shared.game.prediction import MAX_PREDICTED_TICKS
from fruitflip_shared.game.rng import random_number
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.game.ticks import NEVER, ms_in, ticks_in
from fruitflip_shared.game.trajectory import Trajectory
from fruitflip_shared.protocol.client_messages import ClickCard, ClickField
from fruitflip_shared.protocol.constants import MATCH_HEARTBEAT_SECONDS
from fruitflip_shared.protocol.server_messages import Beaten

HEARTBEAT_TICKS = ticks_in(MATCH_HEARTBEAT_SECONDS)  # The longest gap between snapshots.
HISTORY_TICKS = MAX_REWIND_TICKS + MAX_PREDICTED_TICKS  # How old a snapshot a click can have been made on.
AT_ONCE = 0  # The due time of an input that takes effect on the next tick.
MAX_LOGGED_FOR_PAUSE = 50_000  # Pauses and long waits are the only inputs that the rules do not limit.


class SentSnapshot(Struct, frozen=True, gc=False):
    """What is kept of a snapshot, so that a click can be judged against the screen that showed it."""

    tick: int
    """The tick on which the snapshot was made."""
    played: int
    """The play time on that tick."""
    is_playing: bool
    """Whether play time was running."""
    trajectory: Trajectory
    """Where the fruit were going, as a client would predict from the snapshot."""


class PendingInput(Struct, frozen=True, gc=False):
    """An input that waits for its tick."""

    due: int
    """When it takes effect, in play time; AT_ONCE for anything but a click."""
    input: Input
    """The input, already judged."""
    serial: int = 0
    """The client's number for a click."""


class LagCompensator:
    """Judges one match's clicks, and decides the tick on which each input takes effect."""

    def __init__(self, match: Match, max_delay: int, may_end: Callable[[], bool] = lambda: True) -> None:
        """Create a compensator with no input delay. Solo play never has a delay."""
        self.match = match  # The rules, and the log.
        self.trackers = [LatencyTracker() for _ in range(match.settings.players)]  # One for each seat.
        self.delay = 0  # The input delay: the ticks from when a player clicks until the click takes effect.
        self.beaten: list[tuple[int, Beaten]] = []  # The seats that lost a fruit on the last tick.
        self._max_delay = max_delay if match.settings.players == DUEL else 0  # The limit of `delay`.
        self._fair_delay = min(self._max_delay, 1)  # What the delay moves to: the longer lag, and a tick.
        self._may_end = may_end  # Asked when time is up. A busy server may answer "not yet".
        self._limit = match.settings.limit_ticks  # The play time at which time is up.
        self._clock = match.played  # Play time. Unlike the match's own count, it runs on after time is up.
        self._queue: list[PendingInput] = []  # The inputs that wait for their ticks, in order of arrival.
        self._taken: dict[int, PendingInput] = {}  # By kind of fruit, the last hit that scored.
        self._answer_owed = False  # Whether a snapshot is due for another reason, such as a dropped click.
        self._sent: deque[SentSnapshot] = deque()  # What screens may still be drawn from, oldest first.
        self._remember()

    @property
    def has_high_ping(self) -> bool:
        """Whether any seat's ping is too high for a rated match."""
        return any(tracker.has_high_ping for tracker in self.trackers)

    def control(self, act: Act, seat: int = 0) -> None:
        """Queue an input that is not a click, for the next tick."""
        if act is Act.PAUSE and len(self.match.inputs) > MAX_LOGGED_FOR_PAUSE:
            return
        self._queue.append(PendingInput(AT_ONCE, Input(act, seat)))
        if act is Act.RETURN:
            self.trackers[seat].joined_at = self.match.tick

    def measure(self, seat: int, seen: int) -> None:
        """Take a sample of a seat's round trip.

        During play the delay follows the round trips a tick at a time.
        """
        tracker, is_playing = self.trackers[seat], self.match.phase in LIVE_PHASES
        if seen < tracker.joined_at:
            return
        lag_before = tracker.lag
        tracker.measure(seen, self.match.tick, is_playing)
        if tracker.lag != lag_before:
            self._fair_delay = min(self._max_delay, max(each.lag for each in self.trackers) + 1)
        if not is_playing:
            self.delay = self._fair_delay
        elif self._fair_delay != self.delay:
            self.delay += 1 if self._fair_delay > self.delay else -1

    def click(self, seat: int, click: ClickCard | ClickField) -> int:
        """Judge a click, and fix the tick on which it will take effect.

        Return the number of ticks within which the match must next be run.
        """
        tracker = self.trackers[seat]
        tracker.serial = click.serial
        self.measure(seat, click.seen)
        seen, played = self._rewind(tracker, click.seen) or (None, 0)
        judged = None if seen is None else self._judge(seat, click, seen)
        # A click counts as made when its client says, but no earlier than the seat's ping can explain.
        made_at = max(played, self._clock - tracker.lag)
        if judged is None or made_at >= self._limit:
            self._answer_owed |= isinstance(click, ClickCard)
            return 1 if self._answer_owed else NEVER
        # Each click gets a tick of its own, so that every card that is turned up is in some snapshot.
        due = max(made_at + self.delay, self._clock + 1, tracker.last_due + 1)
        tracker.last_due = due
        self._queue.append(PendingInput(due, judged, click.serial))
        return due - self._clock

    def drop_click(self, seat: int, click: ClickCard | ClickField) -> None:
        """Ignore a click that is over the rate limit. The next snapshot reports it as answered."""
        self.trackers[seat].serial = click.serial

    def _rewind(self, tracker: LatencyTracker, claimed: int) -> tuple[int, int] | None:
        """Give a click's tick and play time. None if it was made offline, during a stop, or too fast."""
        played = self._play_time(claimed)
        if claimed < tracker.joined_at or played is None:
            return None
        seen = tracker.clamp_tick(claimed, self.match.tick)
        if seen != claimed:
            played = self._play_time(seen)
        return (seen, played) if played is not None and tracker.may_click(seen) else None

    def _play_time(self, tick: int) -> int | None:
        """Give the play time at a tick, or None if play was stopped or over."""
        sent = self._sent_by(tick)
        played = sent.played + min(tick, self.match.tick) - sent.tick
        return played if sent.is_playing and played < self._limit else None

    def _judge(self, seat: int, click: ClickCard | ClickField, seen: int) -> Input | None:
        """Name the card, or the appearance of the fruit that was under the pointer on that screen."""
        if isinstance(click, ClickCard):
            return Input(Act.FLIP, seat, click.card, click.deal)
        sent = self._sent_by(click.shown)
        ahead = max(0, seen - sent.tick) if sent.is_playing else 0
        fruits = sent.trajectory.fruits_at(min(sent.played + ahead, self._limit))
        fruit = fruit_at(fruits, click.x, click.y, self.match.settings.reach)
        return None if fruit is None else Input(Act.HIT, seat, fruit.kind, fruit.appearance)

    def _sent_by(self, tick: int) -> SentSnapshot:
        """Give the last snapshot up to a tick, or else the oldest that is kept."""
        if tick >= self._sent[-1].tick:
            return self._sent[-1]
        return self._sent[bisect_right(self._sent, tick, 1, key=lambda sent: sent.tick) - 1]

    def request_snapshot(self) -> None:
        """Have a snapshot sent on the next tick that is run."""
        self._answer_owed = True

    def quiet_ticks(self, has_viewers: bool = True) -> int:
        """Count the coming ticks on which nothing is due: no input, no event of the match, no snapshot."""
        if self._answer_owed:
            return 0
        heartbeat_at = self._sent[-1].tick + HEARTBEAT_TICKS if has_viewers else NEVER
        quiet = min(self.match.quiet_ticks(), heartbeat_at - self.match.tick - 1)
        for pending in self._queue:
            if pending.due == AT_ONCE or self.match.phase in LIVE_PHASES:
                quiet = min(quiet, pending.due - self._clock - 1)
        return max(0, quiet)

    def skip(self, ticks: int) -> None:
        """Run so many quiet ticks at once."""
        if self.match.phase is Phase.PLAYING:
            self._clock += ticks
        self.match.skip(ticks)

    def tick(self) -> bool:
        """Run the match for one tick, and tell whether a snapshot is to be sent."""
        match = self.match
        if match.phase in LIVE_PHASES:
            self._clock += 1
        if match.phase is Phase.CLOSING and self._all_clicks_are_in() and self._may_end():
            self.control(Act.WHISTLE)
        self.beaten = []
        due = self._take_due()
        news = self._apply(due) if due else match.advance(())
        is_heartbeat_due = match.tick - self._sent[-1].tick >= HEARTBEAT_TICKS
        if not (due or is_heartbeat_due or self._answer_owed or news is News.CHANGE):
            return False
        self._answer_owed = False
        self._remember()
        return True

    def _apply(self, due: list[PendingInput]) -> News:
        """Run a tick that has inputs, and note which of its clicks counted and which came too late."""
        logged = len(self.match.inputs)
        news = self.match.advance([pending.input for pending in due])
        self.beaten = self._losers(due, logged)
        for _, counted in self.match.inputs[logged:]:
            if counted.act in CLICKS:
                self.trackers[counted.seat].count_click()
        return news

    def _all_clicks_are_in(self) -> bool:
        """Tell whether a click seen on the last tick of play has had its time to arrive and take effect."""
        waited = self._clock >= self.match.played + self.delay
        return waited and all(pending.due <= self._clock for pending in self._queue)

    def _take_due(self) -> list[PendingInput]:
        """Take this tick's inputs out of the queue. Seats go in a random order, never by number."""
        if not self._queue:
            return []
        now = self._clock if self.match.phase in LIVE_PHASES else AT_ONCE
        due = [pending for pending in self._queue if pending.due <= now]
        self._queue = [pending for pending in self._queue if pending.due > now]
        if len(due) > 1:
            first = random_number(self.match.seed, "order", self.match.tick) % len(self.trackers)
            due.sort(key=lambda pending: pending.due != AT_ONCE and pending.input.seat != first)
        return due

    def _losers(self, due: list[PendingInput], logged: int) -> list[tuple[int, Beaten]]:
        """Find the hits that scored nothing, because the other seat had taken that fruit first."""
        scored, losers = self.match.inputs[logged:], []
        for hit in due:
            if hit.input.act is not Act.HIT:
                continue
            seat, kind = hit.input.seat, hit.input.target
            taken = self._taken.get(kind)
            if (self.match.tick, hit.input) in scored:
                self._taken[kind] = hit
            elif taken and taken.input.generation == hit.input.generation and taken.input.seat != seat:
                losers.append((seat, Beaten(kind, ms_in(hit.due - taken.due))))
        return losers

    def _remember(self) -> None:
        """Keep this tick's time and fruit for judging later clicks. Forget what no screen can still show."""
        match, sent = self.match, self._sent
        sent.append(SentSnapshot(match.tick, match.played, match.phase is Phase.PLAYING, match.trajectory()))
        while len(sent) > 1 and sent[1].tick <= match.tick - HISTORY_TICKS:
            sent.popleft()

    def peak_pings(self) -> tuple[int, ...]:
        """Give each seat's highest ping during play, for the result."""
        return tuple(ms_in(max(tracker.peak_lag, tracker.lag)) for tracker in self.trackers)

    def snapshot(self, viewer: int | None) -> Snapshot:
        """Give what a seat or a spectator sees now."""
        return self.match.snapshot(viewer, self._pings_and_serials())

    def absence_left(self, seat: int) -> int:
        """Give the ticks for which a seat may still stay away, or NEVER if its player is present."""
        return self.snapshot(seat).seats[seat].absence_left or NEVER

    def _pings_and_serials(self) -> list[tuple[int, int]]:
        """Give each seat's ping, and the serial up to which none of its clicks is still in the queue."""
        links = [(tracker.ping_ms, tracker.serial) for tracker in self.trackers]
        for pending in self._queue:
            if pending.due != AT_ONCE:
                ping_ms, answered = links[pending.input.seat]
                links[pending.input.seat] = ping_ms, max(0, min(answered, pending.serial - 1))
        return links
