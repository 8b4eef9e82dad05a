"""The persistence layer as the rest of the core sees it."""

import logging
from collections.abc import Iterable

from fruitflip_server.core.clients.connections import Client, Clients
from fruitflip_server.core.clients.login import Authenticator
from fruitflip_server.core.context import Context
from fruitflip_server.core.effects import StoreJob
from fruitflip_server.core.errors import RefusalError
from fruitflip_server.core.library_jobs import SaveReport
from fruitflip_server.core.persistence.checkpoints import AddReport, Checkpointer
from fruitflip_server.core.persistence.jobs import (
    NO_LEASE,
    Checkpoint,
    LoadRatings,
    LoadRivalries,
    LookUp,
    Recovered,
    SaveResult,
)
from fruitflip_server.core.persistence.ratings import RatingLoader
from fruitflip_server.core.persistence.records import PartyRecord
from fruitflip_server.core.persistence.recovery import is_free, reopen_party, reopen_room
from fruitflip_server.core.persistence.reports import ReportWriter
from fruitflip_server.core.persistence.results import ResultWriter
from fruitflip_server.core.persistence.rivalries import RivalryLoader
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.room.room import Room
from fruitflip_shared.errors import ErrorCode, Problem, problem
from fruitflip_shared.protocol.client_messages import Query
from fruitflip_shared.protocol.listings import Page
from fruitflip_shared.protocol.server_messages import Saved

MAX_QUERIES = 200  # For all connections together, since results and checkpoints wait behind queries.

logger = logging.getLogger(__name__)


class Persistence:
    """Stores rooms and results, and reads records. On a server with no store, nothing is kept."""

    def __init__(
        self, context: Context, clients: Clients, registry: RoomRegistry, auth: Authenticator
    ) -> None:
        """Create the layer and its parts."""
        self.lease = NO_LEASE  # The lease under which this server writes. Only a cluster's node changes it.
        self.checkpointer = Checkpointer(context, registry)  # Stores the open rooms.
        self.results = ResultWriter(context, registry)  # Stores finished matches.
        self.reports = ReportWriter(context)  # Stores parties' reports.
        self.ratings = RatingLoader(context.store, clients, registry)  # Reads players' ratings.
        self.rivalries = RivalryLoader(context, registry)  # Reads their records against each other.
        self._context = context  # The core's services.
        self._clients = clients  # For sending the answers to queries.
        self._registry = registry  # The rooms.
        self._auth = auth  # Reserves recovered players' names.
        # Each connection with an open query, and its next query.
        self._next_query: dict[int, Query | None] = {}

    @property
    def is_failing(self) -> bool:
        """Whether live matches are not being stored: the last checkpoint failed, or the store hangs."""
        return self.checkpointer.is_failing or (self._context.has_store and self._context.store.is_hung)

    @property
    def is_behind(self) -> bool:
        """Whether stopping the server now would lose something, since the store is failing."""
        return self.is_failing or bool(self.results.delayed or self.reports.failed)

    def tick(self, add_report: AddReport) -> None:
        """Write a checkpoint if it is due. Failed results go first, since it may delete their inputs."""
        if not self._context.has_store:
            self._registry.forget_changes()
            return
        self.ratings.tick()
        self.rivalries.tick()
        self.results.report_delays()
        if self.checkpointer.is_due:
            if self.is_failing:
                self.results.retry()
            self.checkpointer.write(self.lease, add_report)

    def write_last(self, add_report: AddReport) -> None:
        """Write every result and live match, unless the store is still busy with the last checkpoint."""
        if self._context.has_store and not self.checkpointer.is_writing:
            self.results.retry()
            self.reports.retry()
            self.checkpointer.hurry()
            self.checkpointer.write(self.lease, add_report, is_last=True)

    def save_result(self, room: Room) -> None:
        """Store a room's match, which has just ended, and then announce its result."""
        self.results.save(room, self.lease, self.is_failing)

    def retry_results(self) -> None:
        """Try again to store the oldest result and the reports that failed, and to read ratings."""
        self.results.retry(1)
        self.reports.retry()
        self.ratings.retry()

    def look_up(self, client: Client, query: Query) -> None:
        """Ask the store for a page. A connection has one open query at most, and its latest query waits."""
        if not self._context.has_store:
            raise RefusalError(ErrorCode.NO_RECORDS)
        if client.connection in self._next_query:
            self._next_query[client.connection] = query
        elif len(self._next_query) >= MAX_QUERIES:
            raise RefusalError(ErrorCode.RECORD_NOT_READ)
        else:
            self._next_query[client.connection] = None
            self._context.store.submit(LookUp(client.connection, client.key, query, client.features))

    def answered(self, job: StoreJob, answer: object) -> None:
        """Pass an answer to the part that asked."""
        if isinstance(job, Checkpoint):
            self.checkpointer.answered(job, is_stored=answer is not None)
        elif isinstance(job, SaveResult):
            self.results.answered(job, answer)
            for key in job.keys if isinstance(answer, Saved) and answer.ratings else ():
                self.ratings.want(key)
        elif isinstance(job, SaveReport):
            self.reports.answered(job, is_stored=answer is not None)
        elif isinstance(job, LoadRatings):
            self.ratings.answered(job, answer)
        elif isinstance(job, LoadRivalries):
            self.rivalries.answered(answer)
        elif isinstance(job, LookUp):
            self._send_page(job.connection, answer)

    def _send_page(self, connection: int, answer: object) -> None:
        """Send a client the page that it asked for, and then start the client's next query."""
        following, client = self._next_query.pop(connection), self._clients.by_connection.get(connection)
        if client is None:
            return
        if isinstance(answer, Page):
            client.send(answer)
        else:
            client.refuse(answer if isinstance(answer, Problem) else problem(ErrorCode.RECORD_NOT_READ))
        if following is not None:
            self.look_up(client, following)

    def recover(self, recovered: Iterable[Recovered]) -> None:
        """Open the stored rooms, and then the stored parties. A failure in one does not stop the others."""
        for stored in sorted(recovered, key=lambda stored: isinstance(stored.record, PartyRecord)):
            code = stored.record.code
            self._registry.mark_changed(code)
            if not is_free(self._registry, stored.record):
                logger.error("room %s is not opened again: its code or a player is in use here", code)
                continue
            try:
                self._reopen(stored)
                logger.info("room %s is open again", code)
            except Exception:
                logger.exception("room %s could not be opened again", code)
                if half_open := self._registry.get(code):
                    self._registry.evict(half_open)

    def _reopen(self, stored: Recovered) -> None:
        """Open one room or party, and store its match's result if that was not done before."""
        if isinstance(stored.record, PartyRecord):
            reopen_party(self._registry, stored.record, stored)
            return
        room = reopen_room(self._registry, stored.record, stored, self._context.limits.is_personal)
        for key in room.seating.keys:
            self._auth.claim_name(key, room.seating.seat_of(key).player.name)
        if (runner := room.runner) is not None:
            runner.stored.note_stored(len(runner.match.inputs), runner.match.tick)
            if runner.ending.replay is not None and stored.result is None:
                self.save_result(room)
