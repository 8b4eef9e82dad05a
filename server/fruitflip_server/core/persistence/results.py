"""Writing the results of finished matches, and trying again while the store fails."""

from fruitflip_server.core.effects import Outbox
from fruitflip_server.core.match_runner import MatchRunner
from fruitflip_server.core.persistence.jobs import Lease, SaveResult
from fruitflip_shared.protocol.server_messages import Saved, SaveStatus

MAX_UNSAVED = 20_000


class ResultWriter:
    """Sends results to the store. Players are told that one is saved only once the store has said so."""

    def __init__(self, outbox: Outbox) -> None:
        """Start with nothing in flight."""
        self.unsaved: dict[str, MatchRunner] = {}  # By match.
        self._outbox = outbox  # Takes the jobs.
        self._overdue: set[str] = set()  # Unsaved at the last `report_delays`.
        self._failed: list[SaveResult] = []  # To be tried again, oldest first.

    def save(self, runner: MatchRunner, lease: Lease) -> None:
        """Send a finished match to the store."""
        assert runner.finished is not None
        if len(self.unsaved) >= MAX_UNSAVED:
            runner.announce(Saved(runner.match_id, SaveStatus.LOST))
            return
        keys = tuple(None if seat.player.is_bot else seat.key for seat in runner.seats)
        self._outbox.add(SaveResult(runner.replay(), runner.finished.replay, keys, lease))
        self.unsaved[runner.match_id] = runner

    def retry(self, most: int = MAX_UNSAVED) -> None:
        """Try so many of the failed results again. Each success brings on one more."""
        for job in self._failed[:most]:
            self._outbox.add(job)
        del self._failed[:most]

    def report_delays(self) -> None:
        """Tell the players of the results that have been unsaved since the last call."""
        for match_id in self._overdue & self.unsaved.keys():
            self.unsaved[match_id].announce(Saved(match_id, SaveStatus.DELAYED))
        self._overdue = set(self.unsaved)

    def answered(self, job: SaveResult, answer: object) -> None:
        """Tell the players that their result is saved, or that it is not yet."""
        match_id = job.replay.match_id
        if isinstance(answer, Saved):
            self.unsaved.pop(match_id).announce(answer)
            self.retry(1)
        else:
            self._failed.append(job)
            self.unsaved[match_id].announce(Saved(match_id, SaveStatus.DELAYED))
