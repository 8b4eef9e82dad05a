"""The store of a node. Every write first renews the node's lease."""

import time
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, select, update

from fruitflip_server.cluster import leases
from fruitflip_server.cluster.checkpoints import save_checkpoint
from fruitflip_server.cluster.jobs import CheckpointResult, Locate
from fruitflip_server.core.effects import StoreJob
from fruitflip_server.core.persistence.jobs import NO_LEASE, Checkpoint, Lease, Recovered, SaveResult
from fruitflip_server.store import results
from fruitflip_server.store.schema import nodes
from fruitflip_server.store.worker import HANDLERS, StoreWorker
from fruitflip_shared.names import likeness
from fruitflip_shared.protocol.server_messages import Saved, SaveStatus

LOCATE_SECONDS = 1  # A lookup that has waited longer is not run, and its player asks again.


def save_result(connection: Connection, job: SaveResult) -> Saved:
    """Store a match, unless the lease has run out. Then the result stands only if it was stored before."""
    if leases.renew(connection, job.lease):
        return results.save_result(connection, job)
    stored = connection.scalar(results.READ_REPLAY, {"id": job.replay.match_id})
    return Saved(job.replay.match_id, SaveStatus.SAVED if stored == job.file else SaveStatus.LOST)


class ClusterStore(StoreWorker):
    """A store that other servers use too."""

    is_shared = True
    handlers = HANDLERS | {Checkpoint: save_checkpoint, SaveResult: save_result, Locate: leases.locate}

    def _run_job(self, job: StoreJob, submitted_at: float) -> object:
        """Do a job. Matches that are taken over are replayed here, so that the tick need not wait."""
        if isinstance(job, Locate) and time.monotonic() - submitted_at > LOCATE_SECONDS:
            return job.lease.url
        answer = super()._run_job(job, submitted_at)
        for stored in answer.recovered if isinstance(answer, CheckpointResult) else ():
            with suppress(Exception):  # The core will meet the same fault, and deal with it.
                _ = stored.match
        return answer

    async def _read_open_rooms(self, lease: Lease) -> list[Recovered]:
        """End this node's earlier lease. Its rooms are then taken over by a checkpoint, like any others."""
        await self._run(partial(leases.end_earlier_runs, url=lease.url))
        return []

    async def forget(self, name: str, keys: set[bytes]) -> tuple[int, list[str]]:
        """Delete a name. Give the number of matches that had it, and the URLs of nodes that still have it."""
        changed, holders = await super().forget(name, keys)
        return changed, await self._step(partial(_forget_in_statuses, name=name, holders=holders))


def _forget_in_statuses(connection: Connection, name: str, holders: list[str]) -> list[str]:
    """Delete the lobbies of nodes that have gone. Give the URLs of nodes that still have a name."""
    connection.execute(update(nodes).where(nodes.c.state != leases.State.LIVE).values(bulletin=None))
    urls = {row.id: row.url for row in connection.execute(select(nodes.c.id, nodes.c.url))}
    found = {urls.get(node, NO_LEASE.url) for node in holders}
    for node in leases.read_other_nodes(connection, NO_LEASE):
        if any(likeness(player.name) == likeness(name) for _, player in node.status.people):
            found.add(node.lease.url)
    return sorted(found)
