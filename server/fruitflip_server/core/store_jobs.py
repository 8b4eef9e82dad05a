"""The jobs that the store has yet to answer, and their deadline."""

from fruitflip_server.core.clock import Clock
from fruitflip_server.core.effects import Outbox, StoreJob
from fruitflip_shared.game.ticks import NEVER, ticks_in

DEADLINE_TICKS = ticks_in(3)
FAILURE_TICKS = ticks_in(4)  # How long a failure is remembered: until well after the job is tried again.


class StoreJobs:
    """Sends jobs to the store, and notices when it fails or hangs.

    A job that a person waits for is given up at a deadline. A write is never given up.
    """

    def __init__(self, clock: Clock, outbox: Outbox) -> None:
        """Create a tracker with no open jobs."""
        self.failures = 0  # How many jobs have failed or been given up.
        self._clock, self._outbox = clock, outbox  # The server's clock and outbox.
        # Each open job and when it was sent, by id(), oldest first.
        self._sent: dict[int, tuple[StoreJob, int]] = {}
        # Each job that a person waits for, and its deadline.
        self._deadlines: dict[int, tuple[StoreJob, int]] = {}
        self._succeeded_at = self._failed_at = -NEVER  # The ticks of the last success and the last failure.

    @property
    def wait_ticks(self) -> int:
        """How long the oldest unanswered job has waited."""
        return next((self._clock.now - sent_at for _, sent_at in self._sent.values()), 0)

    @property
    def is_hung(self) -> bool:
        """Whether a job is past the deadline, and no other job has succeeded during that time."""
        return min(self.wait_ticks, self._clock.now - self._succeeded_at) > DEADLINE_TICKS

    @property
    def has_failed_lately(self) -> bool:
        """Whether any job has failed in the last few seconds."""
        return self._clock.now - self._failed_at < FAILURE_TICKS

    def submit(self, job: StoreJob) -> None:
        """Send a job. If a person waits for it and the store is already late, it fails at once instead."""
        now, is_late = self._clock.now, self.wait_ticks > DEADLINE_TICKS
        if job.is_interactive:
            self._deadlines[id(job)] = (job, now if is_late else now + DEADLINE_TICKS)
        if not (job.is_interactive and is_late):
            self._sent[id(job)] = (job, now)
            self._outbox.append(job)

    def overdue(self) -> list[StoreJob]:
        """List the jobs that are to be given up now, by answering them with None."""
        return [job for job, deadline in self._deadlines.values() if deadline <= self._clock.now]

    def note_returned(self, job: StoreJob, answer: object) -> None:
        """Record that the store is done with a job."""
        self._sent.pop(id(job), None)
        if answer is not None:
            self._succeeded_at = self._clock.now

    def settle(self, job: StoreJob, answer: object) -> bool:
        """Record a job's answer, and tell whether the answer is still wanted."""
        if job.is_interactive and self._deadlines.pop(id(job), None) is None:
            return False
        if answer is None:
            self.failures, self._failed_at = self.failures + 1, self._clock.now
        return True
