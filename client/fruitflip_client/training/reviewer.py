"""Computing a review from a replay, a little at a time."""

from collections import deque
from math import ceil
from operator import attrgetter

from fruitflip_client.training.finders import Decider, MissedPairs, Reactions
from fruitflip_client.training.playback import Playback
from fruitflip_client.training.review import Moment, MomentKind, Review, Sample
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.snapshot import Snapshot
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.replay import Replay

MAX_INTERVALS = 200
INTERVAL_UNIT_TICKS = ticks_in(0.1)
STEPS_PER_CALL = 60  # Less than a frame of work, so that a window can draw between calls.


class Reviewer:
    """The maker of one review. A step is one tick that has an input or a sample."""

    def __init__(self, replay: Replay) -> None:
        """Create a reviewer for a replay, and skip the opening countdown."""
        self.review: Review | None = None  # Set at the end, if the result follows from the log.
        self.is_done = False  # Whether the whole log has been run.
        self._replay = replay  # The match.
        self._playback = playback = Playback(replay.log)  # Runs the match.
        playback.skip_countdown()
        units = ceil(replay.outcome.played / MAX_INTERVALS / INTERVAL_UNIT_TICKS)
        self._interval = max(1, units) * INTERVAL_UNIT_TICKS  # The play time between samples.
        self._samples = [_sample(playback.seen_by(0))]  # The samples so far.
        self._missed = [MissedPairs(seat) for seat in range(len(replay.players))]  # One for each seat.
        self._reactions = Reactions()  # The reaction times of both seats.
        self._decider = Decider(replay, self._samples[0])  # Follows the lead.
        self._losses_left = deque(replay.close_losses or ())  # The close losses still to come.
        self._losses: list[Moment] = []  # The close losses so far.

    @property
    def progress(self) -> float:
        """How much is done, from 0 to 1."""
        return self._playback.match.tick / max(1, self._replay.log.ticks)

    def work(self) -> None:
        """Compute a little more of the review: less than one frame's worth."""
        for _ in range(STEPS_PER_CALL):
            if not self._playback.is_over:
                self._step()
            elif not self.is_done:
                self.is_done = True
                self.review = self._finish() if self._playback.match.outcome == self._replay.outcome else None

    def _step(self) -> None:
        """Run to the next tick that may matter, and show it to the finders."""
        playback, due = self._playback, self._samples[-1].played + self._interval
        playback.skip_quiet(due - playback.match.played - 1)
        seats = range(len(self._missed) if playback.has_input_next else 0)
        before = [playback.seen_by(seat) for seat in seats]
        logged = len(playback.match.inputs)
        playback.advance()
        after = [playback.seen_by(seat) for seat in seats or [0]]
        now = _sample(after[0])
        for seat in seats:
            self._missed[seat].follow(before[seat], after[seat])
        for _, applied in playback.match.inputs[logged:]:
            if applied.act is Act.HIT:
                self._reactions.follow(applied, now)
        self._decider.follow(now)
        self._reach_losses(now)
        if now.played >= due or playback.is_over:
            self._add_sample(now)

    def _reach_losses(self, now: Sample) -> None:
        """Give each close loss up to now its play time."""
        while self._losses_left and self._losses_left[0].tick <= now.tick:
            loss = self._losses_left.popleft()
            played = max(0, now.played - (now.tick - loss.tick))
            self._losses.append(
                Moment(MomentKind.CLOSE_LOSS, loss.tick, played, loss.seat, loss.by_ms, loss.kind)
            )

    def _add_sample(self, now: Sample) -> None:
        """Keep a sample. If the last sample has the same play time, the new sample replaces it."""
        if now.played == self._samples[-1].played:
            self._samples.pop()
        self._samples.append(now)

    def _finish(self) -> Review:
        """Make the review from what the finders found."""
        missed = (moment for finder in self._missed for moment in finder.moments)
        others = sorted([*missed, *self._losses, *self._reactions.fastest.values()], key=attrgetter("tick"))
        return Review(
            self._replay,
            tuple(self._samples),
            self._decider.finish(),
            tuple(others),
            tuple(self._reactions.all),
            has_fruit=bool(self._playback.match.fruits()),
        )


def _sample(snapshot: Snapshot) -> Sample:
    """Take the scores from a snapshot."""
    return Sample(snapshot.tick, snapshot.played, tuple(view.scorecard for view in snapshot.seats))


def review_of(replay: Replay) -> Review | None:
    """Compute a whole review at once. Give None if the replay's result does not follow from its log."""
    reviewer = Reviewer(replay)
    while not reviewer.is_done:
        reviewer.work()
    return reviewer.review
