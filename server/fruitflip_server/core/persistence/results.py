"""Writing the results of finished matches, and trying again while the store fails."""

import logging

from fruitflip_server.core.match_runner import MatchRunner
from fruitflip_server.core.persistence.jobs import Lease, SaveResult
from fruitflip_server.core.store_jobs import StoreJobs
from fruitflip_shared.protocol.server_messages import Saved, SaveStatus

MAX_UNSAVED = 20_000

logger = logging.getLogger(__name__)


class ResultWriter:
    """Sends results to the store. Players are told that one is saved only once the store has said so."""

    def __init__(self, store: StoreJobs) -> None:
        """Start with nothing in flight."""
        self.unsaved: dict[str, MatchRunner] = {}  # By match.
        self.delayed: set[str] = set()  # Those of them whose players have been told so.
        self._store = store  # Takes the jobs.
        self._overdue: set[str] = set()  # Unsaved at the last `report_delays`.
        self._failed: list[SaveResult] = []  # To be tried again, oldest first.

    def save(self, runner: MatchRunner, lease: Lease) -> None:
        """Send a finished match to the store."""
        assert runner.finished is not None
        if len(self.unsaved) >= MAX_UNSAVED:
            logger.error("the result of match %s is lost, since too many wait for the store", runner.match_id)
            runner.announce(Saved(runner.match_id, SaveStatus.LOST))
            return
        keys = tuple(None if seat.player.is_bot else seat.key for seat in runner.seats)
        self._store.submit(SaveResult(runner.replay(), runner.finished.replay, keys, lease))
        self.unsaved[runner.match_id] = runner

    def retry(self, most: int = MAX_UNSAVED) -> None:
        """Try so many of the failed results again. Each success brings on one more."""
        for job in self._failed[:most]:
            self._store.submit(job)
        del self._failed[:most]

    def report_delays(self) -> None:
        """Tell the players of the results that have been unsaved since the last call."""
        for match_id in self._overdue & self.unsaved.keys():
            self._report_delay(match_id)
        self._overdue = set(self.unsaved)

    def _report_delay(self, match_id: str) -> None:
        """Tell a match's players that its result is not saved yet."""
        self.delayed.add(match_id)
        self.unsaved[match_id].announce(Saved(match_id, SaveStatus.DELAYED))

    def answered(self, job: SaveResult, answer: object) -> None:
        """Tell the players that their result is saved, or that it is not yet."""
        match_id = job.replay.match_id
        if isinstance(answer, Saved):
            self.delayed.discard(match_id)
            self.unsaved.pop(match_id).announce(answer)
            self.retry(1)
        else:
            self._failed.append(job)
            self._report_delay(match_id)
