"""The core's side of the store: results on their way to it, and players' questions."""

from fruitflip_server.core.clients import Client, Effect
from fruitflip_server.core.jobs import Answer, LookUp, SaveResult
from fruitflip_server.core.match_runner import MatchRunner
from fruitflip_server.core.nodes import Cluster
from fruitflip_shared.protocol.client_messages import Query
from fruitflip_shared.protocol.listings import Page
from fruitflip_shared.protocol.server_messages import Refused, Saved, SaveStatus

MAX_UNSAVED = 20_000
MAX_QUERIES = 200  # Results and checkpoints wait behind them.
NO_STORE = "This server keeps no records. Your own replays are in the menu."
NOT_READ = "The server could not find or read that record. Try again in a moment."


class ResultWriter:
    """A result is announced as saved only once the store has said so."""

    def __init__(self, orders: list[Effect], has_store: bool, cluster: Cluster) -> None:
        """Start with nothing on its way."""
        self.has_store = has_store  # Without one, nothing is kept.
        self.unsaved: dict[str, tuple[SaveResult, MatchRunner]] = {}  # By match.
        self._orders = orders  # The core's one list of things to do.
        self._cluster = cluster  # Has the lease.
        self._overdue: set[str] = set()  # Unsaved when last chased.
        self._failed: list[SaveResult] = []  # To be tried again.
        self._next_query: dict[int, Query | None] = {}  # For each connection with one at the store, the next.

    def save(self, runner: MatchRunner) -> None:
        """Send a finished match to the store."""
        if not self.has_store:
            return
        if len(self.unsaved) >= MAX_UNSAVED:
            runner.announce(Saved(runner.match_id, SaveStatus.LOST))
            return
        assert runner.finished is not None
        keys = tuple(None if seat.player.is_bot else seat.key for seat in runner.seats)
        job = SaveResult(runner.replay(), runner.finished.replay, keys, self._cluster.lease)
        self.unsaved[runner.match_id] = (job, runner)
        self._orders.append(job)

    def retry(self) -> None:
        """Try the oldest result that failed. Its success brings on the rest."""
        if self._failed:
            self._orders.append(self._failed.pop(0))

    def retry_all(self) -> None:
        """Try every result that failed."""
        while self._failed:
            self.retry()

    def chase(self) -> None:
        """Tell the players of results that the store is slow with, and try a failed one again."""
        for match_id in self._overdue & self.unsaved.keys():
            self.unsaved[match_id][1].announce(Saved(match_id, SaveStatus.DELAYED))
        self._overdue = set(self.unsaved)
        self.retry()

    def ask(self, peer: Client, query: Query) -> None:
        """Send a question to the store. A connection has one there at most, and its latest waits behind."""
        if not self.has_store:
            peer.send(Refused(NO_STORE))
        elif peer.connection in self._next_query:
            self._next_query[peer.connection] = query
        elif len(self._next_query) >= MAX_QUERIES:
            peer.send(Refused(NOT_READ))
        else:
            self._next_query[peer.connection] = None
            self._orders.append(LookUp(peer.connection, peer.key, query))

    def answered(self, job: SaveResult | LookUp, answer: Answer, peers: dict[int, Client]) -> None:
        """Pass the store's answer on to whoever is still there."""
        if isinstance(job, SaveResult):
            self._result_answered(job, answer)
            return
        following, peer = self._next_query.pop(job.connection), peers.get(job.connection)
        if peer is not None:
            peer.send(answer if isinstance(answer, Page) else Refused(NOT_READ))
            if following is not None:
                self.ask(peer, following)

    def _result_answered(self, job: SaveResult, answer: Answer) -> None:
        """Tell the players that their result is saved, or that it is not yet."""
        _, runner = self.unsaved[job.replay.match_id]
        if isinstance(answer, Saved):
            del self.unsaved[runner.match_id]
            runner.announce(answer)
            self.retry()
        else:
            self._failed.append(job)
            runner.announce(Saved(runner.match_id, SaveStatus.DELAYED))
