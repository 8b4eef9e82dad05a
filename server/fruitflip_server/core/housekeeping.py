"""Everything that a tick does besides running the matches."""

from functools import partial
from typing import TYPE_CHECKING

from fruitflip_server.core.clients import Client
from fruitflip_server.core.matchmaker import Matchmaker
from fruitflip_server.core.room import Room
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.protocol.constants import IDLE_SILENCE_SECONDS, MATCH_SILENCE_SECONDS, CloseCode

if TYPE_CHECKING:
    from fruitflip_server.core.server import GameServer

CHORE_TICKS = ticks_in(0.25)
SLOW_CHORE_TICKS = ticks_in(2)
MATCH_SILENCE_TICKS = ticks_in(MATCH_SILENCE_SECONDS)
IDLE_SILENCE_TICKS = ticks_in(IDLE_SILENCE_SECONDS)


def do_housekeeping(hub: "GameServer") -> None:
    """Do whatever is due."""
    now, lobby = hub.house.clock.now, hub.lobby
    lobby.tick_parties()
    hub.journal.tick()
    if now % CHORE_TICKS == 0:
        _close_silent_links(hub, now)
        lobby.directory.watch_load()
        for room in [room for room in lobby.directory.rooms.values() if not room.is_live]:
            hub.guard(room, partial(_tidy, lobby))
        for origin in hub.auth.queues_waiting():
            hub.call_from_queue(origin)
        lobby.pair_waiting()
        hub.usher.pair_waiting()
        lobby.noticeboard.update()
    if now % SLOW_CHORE_TICKS == 0:
        hub.names.release_unused()
        hub.auth.tidy(now)
        hub.house.archive.chase()


def _tidy(lobby: Matchmaker, room: Room) -> None:
    """Look after a room that has no live match, and close it if everyone has left."""
    room.tidy()
    if room.is_deserted:
        lobby.close(room)


def _close_silent_links(hub: "GameServer", now: int) -> None:
    """Any message is a sign of life. One is expected much sooner during a match."""
    lately, long_ago, seating = now - MATCH_SILENCE_TICKS, now - IDLE_SILENCE_TICKS, hub.house.seating
    doubtful = [
        peer
        for peer in hub.peers.values()
        if not peer.key or (peer.heard_at < lately and (peer.heard_at < long_ago or peer.key in seating))
    ]
    for peer in [peer for peer in doubtful if _is_silent(hub, peer, now)]:
        hub.dismiss(peer, CloseCode.SILENT, "Nothing was heard from you for too long.")


def _is_silent(hub: "GameServer", peer: Client, now: int) -> bool:
    """Tell whether a connection has said nothing for longer than it may."""
    quiet = now - peer.heard_at
    room = hub.lobby.room_of(peer) if quiet > MATCH_SILENCE_TICKS else None
    if room is not None and room.runner is not None and room.is_live:
        # The client cannot have begun to speak more often before it heard of the match.
        return room.runner.compensator.match.tick > MATCH_SILENCE_TICKS
    return quiet > IDLE_SILENCE_TICKS or (not peer.key and hub.auth.is_dawdling(peer, now))
