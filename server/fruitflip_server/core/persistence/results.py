"""Storing results before they are announced, and trying again while the store fails."""

import logging
from typing import NamedTuple

from fruitflip_server.core.context import Context
from fruitflip_server.core.errors import faults_of
from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_server.core.persistence.jobs import Circumstances, Lease, SaveResult
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.game.settings import SOLO
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.protocol.server_messages import Saved, SaveStatus
from fruitflip_shared.replay import write_replay

MAX_UNSAVED = 20_000
# The longest wait for the store. Clients would take a long silence for a lost connection.
WAIT_TICKS = ticks_in(1)

logger = logging.getLogger(__name__)


class Unsaved(NamedTuple):
    """A match whose result is not stored yet."""

    room: Room
    """The room in which the match was played."""
    runner: MatchRunner
    """The match."""


class ResultWriter:
    """Stores each result before it is announced, so that a crash cannot take a result back.

    If the store fails or is slow, the result is announced as not saved yet.
    """

    def __init__(self, context: Context, registry: RoomRegistry) -> None:
        """Create a writer with no waiting results."""
        self.unsaved: dict[str, Unsaved] = {}  # The results that are not stored yet, by match id.
        self.delayed: set[str] = set()  # The ids of the matches that were announced as not saved yet.
        self._context = context  # The core's services.
        self._registry = registry  # Knows which rooms are still open, and their parties.
        # When each other result will be announced anyway, soonest first.
        self._deadlines: dict[str, int] = {}
        self._failed: list[SaveResult] = []  # The jobs to try again, oldest first.

    def save(self, room: Room, lease: Lease, is_failing: bool) -> None:
        """Send a room's match, which has just ended, to the store. A failing store is not waited for."""
        runner = room.runner
        assert runner is not None and runner.ending.replay is not None
        # After a restart, two rooms can have the same result.
        if not self._context.has_store or runner.match_id in self.unsaved:
            room.announce(runner, None)
            return
        if len(self.unsaved) >= MAX_UNSAVED:
            logger.error("the result of match %s is lost, since too many wait for the store", runner.match_id)
            room.announce(runner, Saved(runner.match_id, SaveStatus.LOST))
            return
        keys = tuple(None if seat.player.is_bot else seat.key for seat in runner.seats)
        circumstances = self._circumstances(room, runner)
        self._context.store.submit(
            SaveResult(runner.ending.replay, write_replay(runner.ending.replay), keys, circumstances, lease)
        )
        self.unsaved[runner.match_id] = Unsaved(room, runner)
        self._deadlines[runner.match_id] = self._context.clock.now + WAIT_TICKS
        if is_failing:
            self._report_delay(runner.match_id)

    def _circumstances(self, room: Room, runner: MatchRunner) -> Circumstances:
        """Say who may know of a match, and whether it counts. A solo run is public, as its leaderboard is."""
        is_solo_run = room.settings.players == SOLO and not runner.deck.is_own
        is_public = room.visibility is not Visibility.PRIVATE or is_solo_run
        keys = [seat.key for seat in runner.seats if seat.key]
        if room.kind is RoomKind.ORDINARY:
            is_ranked = not (runner.deck.is_own or runner.ending.has_high_ping)
            return Circumstances(None if is_public else tuple(keys), is_ranked)
        parties = self._registry.parties.values()
        members = [(key, party.members[key]) for party in parties for key in keys if key in party.members]
        names = tuple((key, name) for key, member in members for name in member.names)
        return Circumstances((*keys, *filter(None, [room.owner])), False, names)

    def retry(self, most: int = MAX_UNSAVED) -> None:
        """Try a number of the failed results again. Each success then retries one more."""
        for job in self._failed[:most]:
            self._context.store.submit(job)
        del self._failed[:most]

    def report_delays(self) -> None:
        """Announce the results that have waited long enough for the store."""
        while (
            self._deadlines
            and self._deadlines[oldest := next(iter(self._deadlines))] <= self._context.clock.now
        ):
            self._report_delay(oldest)

    def _report_delay(self, match_id: str) -> None:
        """Tell a match's players that its result is not saved yet."""
        self.delayed.add(match_id)
        self._announce(self.unsaved[match_id], Saved(match_id, SaveStatus.DELAYED))

    def _announce(self, match: Unsaved, saved: Saved) -> None:
        """Have a room tell its players of a result, unless the room has been ended or given up."""
        self._deadlines.pop(saved.match_id, None)
        if self._registry.rooms.get(match.room.code) is match.room or not match.runner.is_live:
            with faults_of(match.room.code):
                match.room.announce(match.runner, saved)

    def answered(self, job: SaveResult, answer: object) -> None:
        """Tell the players that their result is saved, or that it is not yet."""
        match_id = job.replay.match_id
        if isinstance(answer, Saved):
            self.delayed.discard(match_id)
            self.retry(1)
            self._announce(self.unsaved.pop(match_id), answer)
        else:
            self._failed.append(job)
            self._report_delay(match_id)
