"""Checkpoints: writing changed rooms and new inputs to the database, for crash recovery."""

from collections.abc import Callable

from fruitflip_server.core.context import Context
from fruitflip_server.core.errors import faults_of
from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_server.core.persistence.jobs import Checkpoint, Lease
from fruitflip_server.core.persistence.records import InputBatch, RoomOrPartyRecord
from fruitflip_server.core.persistence.saving import to_record
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.room.room import Room
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.protocol.server_messages import SaveStatus

CHECKPOINT_TICKS = ticks_in(0.75)
CHANGE_TICKS = ticks_in(0.2)  # The wait is shorter when a room has changed, as when a match starts.
# How often every log is written from its start, so that old batches can be deleted.
WHOLE_TICKS = ticks_in(60)

AddReport = Callable[[Checkpoint], Checkpoint]  # Lets a higher layer add to each regular checkpoint.


class Checkpointer:
    """Writes checkpoints, one at a time. After a failure, the next checkpoint holds everything."""

    def __init__(self, context: Context, registry: RoomRegistry) -> None:
        """Create a checkpointer whose first checkpoint is due at once."""
        self.is_writing = False  # Whether the store has yet to answer a checkpoint.
        self.is_failing = False  # Whether the last checkpoint failed.
        self.is_hurried = False  # Whether `hurry` was called, and that checkpoint has yet to be sent.
        self._clock, self._store = context.clock, context.store  # The server's clock, and the store's jobs.
        self._registry = registry  # Has the rooms, and knows which have changed.
        self._regular_at = 0  # The tick of the next checkpoint with every live match.
        self._whole_at = 0  # The tick of the next checkpoint with every log from its start.
        self._change_at = 0  # The earliest tick of a checkpoint for only the rooms that have changed.
        self._has_batches = True  # Whether the store may hold any batches of inputs.
        # Each match's batch in the unanswered checkpoint.
        self._in_flight: dict[MatchRunner, InputBatch] = {}

    @property
    def is_due(self) -> bool:
        """Whether it is time to write."""
        is_early = bool(self._registry.changed) and not self.is_failing
        return not self.is_writing and self._clock.now >= (self._change_at if is_early else self._regular_at)

    def hurry(self) -> None:
        """Make a checkpoint with every live match due now."""
        self._regular_at = self._change_at = self._clock.now
        self._has_batches = self.is_hurried = True

    def write(self, lease: Lease, add_report: AddReport, is_last: bool = False) -> None:
        """Send the store everything that it does not have yet.

        Nothing changes here until every room has been read without a fault.
        """
        now = self._clock.now
        is_regular = now >= self._regular_at
        is_whole = is_regular and self._has_batches and (now >= self._whole_at or not self._registry.rooms)
        batches = self._batches(is_regular, is_whole)
        records = {code: self._record(code) for code in sorted(self._registry.changed)}
        checkpoint = Checkpoint(lease, records, list(batches.values()), is_whole, self.is_failing, is_last)
        checkpoint = add_report(checkpoint) if is_regular else checkpoint
        self._registry.forget_changes()
        self._in_flight = batches
        self._has_batches = bool(batches) or (self._has_batches and not is_whole)
        self._whole_at = now + WHOLE_TICKS if is_whole else self._whole_at
        self._regular_at = now + CHECKPOINT_TICKS if is_regular else self._regular_at
        self._change_at, self.is_hurried = now + CHANGE_TICKS, False
        if records or batches or is_whole or checkpoint.status:
            self.is_writing = True
            self._store.submit(checkpoint)

    def _record(self, code: str) -> RoomOrPartyRecord | None:
        """Give the record of a room or a party, or None if it has closed."""
        with faults_of(code):
            return to_record(found) if (found := self._registry.get(code)) else None

    def _batches(self, is_regular: bool, is_whole: bool) -> dict[MatchRunner, InputBatch]:
        """Give the new inputs of changed rooms, or in a regular checkpoint of every live match."""
        rooms, changed, batches = self._registry.rooms, self._registry.changed, {}
        for room in rooms.values() if is_regular else filter(None, map(rooms.get, sorted(changed))):
            if (runner := room.runner) and (room.code in changed or self._is_needed(room, runner, is_whole)):
                first = 0 if is_whole else runner.stored.inputs or 0
                inputs = tuple(runner.match.inputs[first:])
                batches[runner] = InputBatch(
                    runner.match_id, runner.match.tick + runner.slept_ticks(), first, inputs
                )
        return batches

    def _is_needed(self, room: Room, runner: MatchRunner, is_whole: bool) -> bool:
        """Tell whether an unchanged room's log is written. An abandoned room's is only kept from deletion."""
        if room.code not in self._registry.abandoned.codes:
            return is_whole or runner.is_live
        saved = runner.ending.saved
        return is_whole and (saved is None or saved.save_status is not SaveStatus.SAVED)

    def answered(self, checkpoint: Checkpoint, is_stored: bool) -> None:
        """Record how much of each match's log is now stored.

        After a failure, store everything again: the database may be an older copy.
        """
        in_flight, self._in_flight = self._in_flight, {}
        self.is_writing, self.is_failing = False, not is_stored
        if is_stored:
            for runner, batch in in_flight.items():
                runner.stored.note_stored(batch.first + len(batch.inputs), batch.ticks)
        else:
            self._registry.mark_changed(*checkpoint.records, *self._registry.rooms, *self._registry.parties)
            self._regular_at, self._whole_at, self._has_batches = self._clock.now + CHECKPOINT_TICKS, 0, True
