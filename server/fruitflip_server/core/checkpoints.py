"""Writing down what is going on, more than once a second, so that a crash loses next to nothing."""

from collections.abc import Callable

from fruitflip_server.core.clients import Effect
from fruitflip_server.core.house import House
from fruitflip_server.core.jobs import Checkpoint
from fruitflip_server.core.keeping import keep
from fruitflip_server.core.match_runner import MatchRunner
from fruitflip_server.core.nodes import NodeStatus
from fruitflip_server.core.records import InputBatch
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_shared.game.ticks import ticks_in

CHECKPOINT_TICKS = ticks_in(0.75)
HASTY_TICKS = ticks_in(0.2)  # When a room has changed, as it has when a new seed awaits storing.
WHOLE_TICKS = ticks_in(60)  # How often every log is written from its start, so that older batches can go.
TAKEOVER_LOAD = 0.95  # A match that has begun is worth late ticks, and counts for more than `max_rooms`.
TAKEOVER_SURE_ROOMS = 750  # Whatever the load, which then comes of those rooms' own players, dialling.
TAKEOVER_ROOMS = 100  # At a time, so that the rooms of a node that has gone are shared among the others.


class Checkpointer:
    """One checkpoint is on its way at a time. After a failure, the next holds everything."""

    def __init__(
        self, house: House, directory: RoomRegistry, bulletin: Callable[[], NodeStatus], orders: list[Effect]
    ) -> None:
        """Plan to write at once."""
        self.is_writing = False  # Whether a checkpoint is on its way.
        self.is_failing = False  # Whether the last one failed.
        self._house = house  # Knows what has changed.
        self._directory = directory  # Has the rooms and parties.
        self._bulletin = bulletin  # Gives what the other nodes are told.
        self._orders = orders  # The core's one list of things to do.
        self._due_at = self._whole_at = 0  # The ticks of the next for every match, and of the next whole one.
        self._hasty_at = 0  # The earliest tick of one for just the rooms that have changed.
        self._has_moves = True  # Whether the store may hold any.
        self._sent: list[tuple[MatchRunner, int]] = []  # How long each log is in the checkpoint on its way.

    def tick(self) -> None:
        """Write a checkpoint, if one is due."""
        house = self._house
        if not house.archive.has_store:
            house.changed.clear()
        elif house.clock.now >= (self._hasty_at if house.changed and not self.is_failing else self._due_at):
            self._write()

    def hurry(self) -> None:
        """Have the next checkpoint for every match written on the next tick, as after a takeover."""
        self._due_at, self._has_moves = self._house.clock.now, True

    def write_last(self) -> None:
        """Send every live match up to this very tick, and give up the lease, as the server stops."""
        self.hurry()
        self._write(is_last=True)

    def _write(self, is_last: bool = False) -> None:
        """Send the store all that it lacks, unless it is still busy with the last lot."""
        house, now = self._house, self._house.clock.now
        if self.is_writing:
            return
        if self.is_failing or is_last:  # Results go first, since a checkpoint may delete their moves.
            house.archive.retry_all()
        checkpoint = self._gather(is_due=now >= self._due_at)
        if house.cluster.is_on and now >= self._due_at:
            bearable = self._directory.bearable(TAKEOVER_LOAD, TAKEOVER_SURE_ROOMS)
            quota = 0 if is_last else min(TAKEOVER_ROOMS, bearable)
            checkpoint = checkpoint._replace(bulletin=self._bulletin(), quota=quota, is_last=is_last)
        self._hasty_at = now + HASTY_TICKS
        if now >= self._due_at:
            self._due_at = now + CHECKPOINT_TICKS
        if checkpoint.places or checkpoint.moves or checkpoint.is_whole or checkpoint.bulletin:
            self.is_writing = True
            self._orders.append(checkpoint)

    def _gather(self, is_due: bool) -> Checkpoint:
        """Collect the rooms that have changed, and the new moves: theirs, or when it is due everyone's."""
        rooms, changed, now = self._directory.rooms, self._house.changed, self._house.clock.now
        is_whole = is_due and self._has_moves and (now >= self._whole_at or not rooms)
        chosen = rooms.values() if is_due else filter(None, map(rooms.get, sorted(changed)))
        runners = [
            one
            for room in chosen
            if (one := room.runner) and (is_whole or one.is_live or room.code in changed)
        ]
        moves = [_moves(runner, 0 if is_whole else runner.stored_inputs or 0) for runner in runners]
        self._sent = [
            (runner, one.first + len(one.inputs)) for runner, one in zip(runners, moves, strict=True)
        ]
        self._has_moves = bool(moves) or (self._has_moves and not is_whole)
        self._whole_at = now + WHOLE_TICKS if is_whole else self._whole_at
        places = {code: keep(self._directory.get(code), self._house) for code in sorted(changed)}
        changed.clear()
        return Checkpoint(self._house.cluster.lease, places, moves, is_whole, self.is_failing)

    def answered(self, checkpoint: Checkpoint, is_stored: bool) -> None:
        """Note how far each log is safe."""
        sent, self._sent = self._sent, []
        self.is_writing, self.is_failing = False, not is_stored
        self._house.cluster.is_cut_off = self.is_failing
        if not is_stored:
            self._start_over(checkpoint)
            return
        for runner, length in sent:
            runner.stored_inputs = length

    def _start_over(self, failed: Checkpoint) -> None:
        """Plan to store everything again, since the database that comes back may be an older copy."""
        self._house.changed.update(failed.places, self._directory.rooms, self._directory.parties)
        self._due_at, self._whole_at, self._has_moves = self._house.clock.now + CHECKPOINT_TICKS, 0, True


def _moves(runner: MatchRunner, first: int) -> InputBatch:
    """Give a log from one input on."""
    match = runner.compensator.match
    return InputBatch(runner.match_id, match.tick, first, tuple(match.inputs[first:]))
