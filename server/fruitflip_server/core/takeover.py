"""What a checkpoint's answer does to a node: rooms won, rooms lost, new neighbours and new bans."""

import logging
from typing import TYPE_CHECKING

from fruitflip_server.core.auth import BANNED
from fruitflip_server.core.jobs import CheckpointResult
from fruitflip_server.core.party import Party
from fruitflip_server.core.recovery import recover
from fruitflip_server.core.room import Room
from fruitflip_shared.protocol.constants import CloseCode

if TYPE_CHECKING:
    from fruitflip_server.core.server import GameServer

TAKEN = "Another of this host's servers has your room now."

logger = logging.getLogger(__name__)


def take_in(hub: "GameServer", synced: CheckpointResult) -> None:
    """Bring the hub in line with the store."""
    directory, lost = hub.lobby.directory, sorted(synced.lost)
    if synced.lease_lost:
        logger.error("this node's lease ran out, so its rooms have gone to the others")
        lost = [*directory.parties, *directory.rooms]
        hub.house.cluster.take_new_lease()
    for place in filter(None, map(directory.get, lost)):
        _give_up(hub, place)
    recover(hub, synced.survivors)
    if synced.survivors or synced.lease_lost:
        hub.journal.hurry()
    if synced.neighbours is not None:
        _meet_neighbours(hub, synced)
    if synced.bans is not None:
        hub.auth.bans = synced.bans
        for peer in filter(None, map(hub.players.get, synced.bans)):
            hub.remove(peer, BANNED)


def _give_up(hub: "GameServer", place: Room | Party) -> None:
    """Forget a place that is not ours. Its people dial again, and are sent to whichever node has it."""
    if isinstance(place, Room):
        peers = [*(seat.peer for seat in place.taken), *place.spectators]
        for spectator in place.spectators.copy():
            spectator.stop_watching()
        hub.lobby.demolish(place)
    else:
        peers = [member.peer for member in place.members.values()]
        hub.lobby.disband(place)
    for peer in filter(None, peers):
        if peer.connection in hub.peers:
            hub.dismiss(peer, CloseCode.RESTARTING, TAKEN)


def _meet_neighbours(hub: "GameServer", synced: CheckpointResult) -> None:
    """Keep the list of the other nodes, and tell every player if their addresses have changed."""
    cluster, before = hub.house.cluster, hub.house.cluster.nodes()
    cluster.neighbours = synced.neighbours or []
    if (nodes := cluster.nodes()) != before:
        logger.info("the other nodes are: %s", ", ".join(nodes.urls) or "none")
        for peer in hub.players.values():
            peer.send(nodes)
