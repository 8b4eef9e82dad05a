"""The core's one door: connections, hellos, and each message to where it belongs."""

import logging
from collections.abc import Callable
from typing import TypeVar

from fruitflip_server.core.auth import Authenticator, BarredError, PendingLogin
from fruitflip_server.core.checkpoints import Checkpointer
from fruitflip_server.core.clients import Client, Close, Effect
from fruitflip_server.core.house import House, RefusalError
from fruitflip_server.core.housekeeping import do_housekeeping
from fruitflip_server.core.jobs import Answer, Checkpoint, CheckpointResult, Job, Locate
from fruitflip_server.core.limits import Limits, Origin
from fruitflip_server.core.matchmaker import Matchmaker
from fruitflip_server.core.names import Names
from fruitflip_server.core.nodes import Cluster
from fruitflip_server.core.rates import MESSAGES, TokenBucket
from fruitflip_server.core.results import ResultWriter
from fruitflip_server.core.room import Room
from fruitflip_server.core.router import ClusterRouter
from fruitflip_server.core.takeover import take_in
from fruitflip_shared.game.modes import OptionsError
from fruitflip_shared.names import Player
from fruitflip_shared.protocol import client_messages as up
from fruitflip_shared.protocol.codec import read_client_message
from fruitflip_shared.protocol.constants import CloseCode
from fruitflip_shared.protocol.server_messages import CHALLENGE_BYTES, Challenge, Echo, Refused
from fruitflip_shared.record import MalformedError

FAULT_REASON = "The server made a mistake, and had to end this match. Join again."

ForRoom = up.MatchMessage | up.RequestRematch | up.StandIn
Given = TypeVar("Given")

logger = logging.getLogger(__name__)


class GameServer:
    """Call `connected`, `received`, `closed`, `answered` and `tick`, and carry out `take_effects`."""

    def __init__(self, entropy: Callable[[int], bytes], policy: Limits, has_store: bool = False) -> None:
        """Start empty. All that is random comes from `entropy`, so that a simulation can be repeated."""
        self._orders: list[Effect] = []  # Not yet taken.
        self.clicks = 0  # Received since the start.
        self.peers: dict[int, Client] = {}  # By connection.
        self.players: dict[bytes, Client] = {}  # By key: those that have been let in.
        cluster = Cluster(policy.node_url, entropy)
        # Shared with the rooms.
        self.house = House(entropy, policy, cluster, ResultWriter(self._orders, has_store, cluster))
        self._clock = self.house.clock  # Moved on here.
        self.lobby = Matchmaker(self.house, self.players)  # Takes players to their places.
        self.names = Names(self.players, self.house)  # Keeps namesakes apart.
        self.auth = Authenticator(self.house, self.players)  # Decides who is let in.
        self.usher = ClusterRouter(self.house, self.lobby, self.auth, self.dismiss)  # Chooses the node.
        # Stores what is going on.
        self.journal = Checkpointer(
            self.house, self.lobby.directory, self.lobby.noticeboard.bulletin, self._orders
        )

    def take_effects(self) -> list[Effect]:
        """Hand over what is to be done, in order."""
        orders = self._orders.copy()
        self._orders.clear()
        return orders

    def connected(self, connection: int, origin: Origin) -> None:
        """Greet a new connection with a challenge."""
        peer = Client(
            connection,
            self.house.entropy(CHALLENGE_BYTES),
            self._clock.now,
            self._orders,
            origin,
            TokenBucket(MESSAGES, self._clock.now),
        )
        self.peers[connection] = peer
        self.auth.expect(peer, self._clock.now)
        peer.send(Challenge(peer.nonce, self.house.policy.title))

    def closed(self, connection: int) -> None:
        """Forget a connection. Its places are kept for its key."""
        peer = self.peers.pop(connection, None)
        if peer is not None:
            self.auth.forget(peer)
        if peer is not None and peer.key:
            del self.players[peer.key]
            self.usher.waiting.pop(peer, None)
            try:
                self.lobby.drop(peer)
            except Exception:
                logger.exception("dropping connection %d failed", connection)

    def answered(self, job: Job, answer: Answer) -> None:
        """Take the store's answer to a job."""
        if isinstance(job, Checkpoint):
            self.journal.answered(job, is_stored=isinstance(answer, CheckpointResult))
            if isinstance(answer, CheckpointResult):
                take_in(self, answer)
        elif isinstance(job, Locate):
            if job.claims and job.code:  # The next checkpoint lets go of the code, if it is not used.
                self.house.changed.add(job.code)
            if peer := self.peers.get(job.connection):
                self._act(peer, self.usher.located, (job, answer if isinstance(answer, str) else None))
        else:
            self.house.archive.answered(job, answer, self.peers)

    def received(self, connection: int, data: bytes | str) -> None:
        """Act on one message. A malformed one closes its own connection, and no other."""
        peer = self.peers.get(connection)
        if peer is None:
            return
        peer.heard_at = self._clock.now
        if peer.allowance.take(self._clock.now):
            self._act(peer, self._route, data)
        else:
            self.dismiss(
                peer, CloseCode.MALFORMED, f"Too many messages: the limit is {MESSAGES.per_second} a second."
            )

    def _act(self, peer: Client, action: Callable[[Client, Given], None], given: Given) -> None:
        """Do something for a player, and tell them if it fails."""
        try:
            action(peer, given)
        except BarredError as barred:
            self.dismiss(peer, barred.code, str(barred))
        except (RefusalError, OptionsError) as refusal:
            peer.send(Refused(str(refusal)))
        except MalformedError as error:
            self.dismiss(peer, CloseCode.MALFORMED, f"Malformed message: {error}.")
        except Exception:
            logger.exception("a message of connection %d failed", peer.connection)
            self.dismiss(peer, CloseCode.FAULT, FAULT_REASON)

    def _route(self, peer: Client, data: bytes | str) -> None:
        """Take a message from a player, or from someone who is still at the door."""
        message = read_client_message(data)
        if isinstance(message, up.Heartbeat) and message.match is None:
            peer.send(Echo())
        elif peer.key:
            self._dispatch(peer, message)
        else:
            self.auth.hear(peer, message)
            self.call_from_queue(peer.origin)

    def call_from_queue(self, origin: Origin) -> None:
        """Give their verdicts to those at an address whose turn has come."""
        while caller := self.auth.next_caller(origin, self._clock.now):
            self._act(caller.peer, self._let_in, caller)

    def _let_in(self, peer: Client, caller: PendingLogin) -> None:
        """Make a caller a player, if they may be one. A key's newest connection is the one that counts."""
        hello = caller.hello
        self.auth.judge(caller, self._clock.now)
        if older := self.players.get(hello.key):
            self.dismiss(
                older, CloseCode.REPLACED, "This profile has connected from another window. Play on there."
            )
        peer.key, peer.player = hello.key, Player(self.names.claim(hello.key, hello.name), hello.is_bot)
        self.players[peer.key] = peer
        self.auth.welcome(peer)
        if self.house.cluster.is_on:
            peer.send(self.house.cluster.nodes())
        logger.info(
            "connection %d: %r came in from %s", peer.connection, peer.player.name, peer.origin.address
        )
        if caller.request is not None:
            self._dispatch(peer, caller.request)

    def _dispatch(self, peer: Client, message: up.ClientMessage) -> None:
        """Send a known player's message to their room, their party, the lobby or the store."""
        if isinstance(message, ForRoom):
            self.clicks += isinstance(message, up.Click)
            self._to_room(peer, message)
        elif isinstance(message, up.SitOut | up.StartRound):
            self._to_party(peer, message)
        elif isinstance(message, up.Request):
            self.auth.meter(peer, message, self.lobby.directory, self._clock.now)
            self.usher.request(peer, message)
        elif isinstance(message, up.Resume):
            self.usher.request(peer, message)
        elif isinstance(message, up.Query):
            self.house.archive.ask(peer, message)
        elif isinstance(message, up.Hello):
            raise MalformedError("a second hello")
        else:
            self.usher.cancel(peer)
            self.lobby.leave(peer)

    def _to_room(self, peer: Client, message: ForRoom) -> None:
        """Pass a message to the room in which the sender sits. A spectator sits in none."""
        room = self.lobby.room_of(peer)
        if room is None:
            return
        try:
            if isinstance(message, up.RequestRematch):
                room.offer(peer.key, message.match)
            elif isinstance(message, up.StandIn):
                room.seat_bot(message.level, stands_in=True)
            else:
                room.take(peer.key, message)
        except Exception:
            self._fail(room)

    def _to_party(self, peer: Client, message: up.SitOut | up.StartRound) -> None:
        """Pass a message to the sender's party."""
        party = self.lobby.party_of(peer)
        if party is not None and isinstance(message, up.SitOut):
            party.enter(peer, message.watching)
        elif party is not None and isinstance(message, up.StartRound):
            self.lobby.start_round(peer, party, message.round)

    def tick(self, load: float = 0) -> None:
        """Run the matches that were to wake on this tick, and now and then the chores."""
        for room in map(self.lobby.directory.rooms.get, self._clock.advance(load)):
            if room is not None:
                self.guard(room, Room.wake)
        try:
            do_housekeeping(self)
        except Exception:
            logger.exception("the chores failed")

    def guard(self, room: Room, action: Callable[[Room], None]) -> None:
        """Run some of a room's code."""
        try:
            action(room)
        except Exception:
            self._fail(room)

    def _fail(self, room: Room) -> None:
        """End the one room whose code has raised an exception."""
        logger.exception("room %s failed", room.code)
        self.lobby.demolish(room)
        for seat in room.taken:
            if seat.peer is not None:
                self.dismiss(seat.peer, CloseCode.FAULT, FAULT_REASON)

    def dismiss(self, peer: Client, code: CloseCode, reason: str) -> None:
        """End a connection from this side."""
        logger.info("connection %d was closed: %s", peer.connection, reason)
        self._orders.append(Close(peer.connection, code, reason))
        self.closed(peer.connection)

    def remove(self, peer: Client, reason: str) -> None:
        """Take a player out of every place, which forfeits a match, and off the server."""
        self.lobby.leave(peer)
        self.dismiss(peer, CloseCode.BARRED, reason)
