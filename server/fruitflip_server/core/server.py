"""The authoritative server: clients send only what their players do, and the server decides what happens."""

from collections.abc import Callable, Iterable
from itertools import islice

from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_server.core.admin.commands import Admin, FindKeys, SaveBans
from fruitflip_server.core.admin.forgetting import Forgetter
from fruitflip_server.core.admin.health import Health
from fruitflip_server.core.admin.summary import Summary
from fruitflip_server.core.clients.connections import Client, Clients, Origin
from fruitflip_server.core.clients.login import Authenticator
from fruitflip_server.core.clock import Clock
from fruitflip_server.core.context import Context
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.dispatcher import Dispatcher
from fruitflip_server.core.effects import AdminReply, Effect, Outbox, StoreJob
from fruitflip_server.core.errors import DisconnectError, RoomFaultError, faults_of
from fruitflip_server.core.faults import Faults
from fruitflip_server.core.housekeeping import HOUSEKEEPING_TICKS, Housekeeper
from fruitflip_server.core.library_jobs import LoadDeck
from fruitflip_server.core.limits import MESSAGES, Limits
from fruitflip_server.core.lobby.lists import Lobby
from fruitflip_server.core.lobby.matchmaker import Matchmaker
from fruitflip_server.core.match.runner import CLICK_MESSAGES
from fruitflip_server.core.node import SingleNode
from fruitflip_server.core.parts import CoreParts
from fruitflip_server.core.persistence.jobs import Recovered
from fruitflip_server.core.persistence.layer import Persistence
from fruitflip_server.core.practice_jobs import FindEnded, FindPractice, SaveMarks
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.store_jobs import StoreJobs
from fruitflip_shared.errors import ErrorCode, problem
from fruitflip_shared.protocol import client_messages as messages
from fruitflip_shared.protocol.codec import read_client_message
from fruitflip_shared.protocol.features import offered
from fruitflip_shared.protocol.library import PIECE_BYTES, UploadPiece
from fruitflip_shared.protocol.listings import MAX_LISTED
from fruitflip_shared.protocol.server_messages import Echo, Greeting
from fruitflip_shared.system.child_process import UNNAMED_TITLE

NEVER_THROTTLED = (*CLICK_MESSAGES, messages.Heartbeat)  # A match has its own rate limit for these.


class GameServer:
    """The authoritative server's core. It alone runs the rules, and it has no I/O: events in, effects out.

    After each event, such as `connected`, `received`, `closed`, `answered` or `tick`, call `take_effects`.
    """

    def __init__(
        self,
        entropy: Callable[[int], bytes],
        limits: Limits,
        has_store: bool = False,
        make_node: Callable[[CoreParts], SingleNode] = SingleNode,
    ) -> None:
        """Put the parts together, from the lowest layer up."""
        self.clock = Clock()  # Advanced by `tick`.
        outbox = Outbox()
        store = StoreJobs(self.clock, outbox)
        context = Context(self.clock, outbox, store, entropy, limits, has_store, PlayableDeck())
        self._context = context  # The services that all the parts share.
        self.clients = clients = Clients(context, self._forget)  # The connections.
        self.registry = registry = RoomRegistry(context)  # The rooms, and who is where.
        self.auth = auth = Authenticator(context, clients, registry)  # Logins.
        lobby = Lobby(context, clients, registry)
        matchmaker = Matchmaker(context, clients, registry, lobby)
        self.persistence = Persistence(context, clients, registry, auth)  # Results and crash recovery.
        self._faults = Faults(clients, registry, matchmaker)  # Contains exceptions.
        parts = CoreParts(context, clients, registry, auth, lobby, matchmaker, self.persistence, self._faults)
        self.node = make_node(parts)  # Decides which server handles a request.
        self.dispatcher = Dispatcher(parts, self.node, self._to_match)  # Logins, and all other requests.
        self.sharing = self.dispatcher.sharing  # Knows which decks and pictures are in use.
        self._admin = Admin(parts)  # The host's commands.
        self.forgetter = Forgetter(parts)  # For `admin forget`.
        self.health = Health(parts)  # Finds what is wrong.
        self._housekeeper = Housekeeper(parts, self.dispatcher, self.health)  # Looks after whatever waits.
        self._clicks = 0  # How many clicks have been received since the start.

    def take_effects(self) -> list[Effect]:
        """Hand over the effects that the caller is to carry out, in order."""
        effects = self._context.outbox.copy()
        self._context.outbox.clear()
        return effects

    def connected(self, connection: int, origin: Origin) -> None:
        """Greet a new connection with a nonce for its login."""
        client = self.clients.add(connection, origin)
        limits = self._context.limits
        title = UNNAMED_TITLE if origin.needs_invite else limits.title  # It may name the host.
        client.send(Greeting(client.nonce, title, offered(limits.allows_guests)))

    def closed(self, connection: int) -> None:
        """Forget a connection. Its player's seat is kept, so that they can reconnect."""
        self.clients.remove(connection)

    def _forget(self, client: Client) -> None:
        """Tell every part that a connection has gone."""
        self.auth.forget(client)
        if client.is_logged_in:
            self.dispatcher.throttle.cancel(client)
            self.persistence.ratings.forget(client)
            with self._faults.guard():
                self.registry.disconnect(client)

    def received(self, connection: int, data: bytes | str) -> None:
        """Act on one message."""
        client = self.clients.by_connection.get(connection)
        if client is None:
            return
        client.heard_at = now = self.clock.now
        try:
            message = read_client_message(data)
            # A full piece is so long that only the allowance for uploads can have let it through.
            is_full_piece = isinstance(message, UploadPiece) and len(message.data) == PIECE_BYTES
            if not (is_full_piece or client.rate_limit.take(now)):
                raise DisconnectError(ErrorCode.TOO_MANY_MESSAGES, MESSAGES.per_second)
            if isinstance(message, messages.Heartbeat) and message.match is None:
                client.send(Echo())
            elif not client.is_logged_in:
                self.auth.receive(client, message)
                self.dispatcher.check_logins(client.origin)
            elif isinstance(message, NEVER_THROTTLED):
                self._to_match(client, message)
            else:
                self.dispatcher.take_request(client, message)
        except Exception as error:
            self._faults.handle(error, client)

    def _to_match(self, client: Client, message: messages.MatchMessage) -> None:
        """Pass a click, a pause or a heartbeat to the sender's match."""
        if isinstance(message, CLICK_MESSAGES):
            self._clicks += 1
        room = self.registry.location(client.key).room
        if room is not None and room.runner is not None:
            try:
                room.runner.receive(client, message)
            except Exception as error:
                raise RoomFaultError(room.code) from error

    def answered(self, job: StoreJob, answer: object) -> None:
        """Take the store's answer to a job. The answer is None if the job failed."""
        self._context.store.note_returned(job, answer)
        self._settle(job, answer)

    def _settle(self, job: StoreJob, answer: object) -> None:
        """Pass a job's answer to the part that asked, unless the job has been given up."""
        if not self._context.store.settle(job, answer):
            return
        with self._faults.guard():
            if isinstance(job, LoadDeck | FindPractice):
                self.dispatcher.answered(job, answer)
            elif isinstance(job, SaveMarks | FindEnded):
                self.dispatcher.practice.answered(job, answer)
            elif isinstance(job, FindKeys | SaveBans):
                self._admin.answered(job, answer)
            else:
                self.persistence.answered(job, answer)
                self.node.answered(job, answer)

    def admin(self, command: int, verb: str, argument: str) -> None:
        """Carry out an admin command. An AdminReply with the command's number follows, now or later."""
        try:
            self._admin.run(command, verb, argument)
        except Exception as error:
            self._faults.handle(error, None)
            self._context.outbox.append(
                AdminReply(command, False, ["The command failed. See the server's log."])
            )

    def forget(self, name: str, keys: set[bytes]) -> None:
        """Take some players off the server, and remove their name from everything that will be stored."""
        with self._faults.guard():
            self.forgetter.forget(name, keys)

    def set_deck(self, deck: SharedDeck) -> None:
        """Set the deck of the rooms that have none of their own. NO_DECK leaves the cards to each player."""
        self._context.deck.change(deck)
        with self._faults.guard():
            self.sharing.dismiss_older_clients()
        for party in self.registry.parties.values():
            party.resend()  # Its sample and its lesson follow the deck.

    def drop_deck(self, deck_id: str) -> None:
        """Take an uploaded deck out of every room and party."""
        with self._faults.guard():
            self.sharing.drop_deck(deck_id)

    def set_tunnel(self, link: str, is_down: bool) -> None:
        """Note the tunnel's link, which is blank while it has none, and whether it has failed."""
        with self._faults.guard():
            self.dispatcher.far_guests.set_link(link)
            if is_down:
                self.dispatcher.far_guests.note_outage()

    def tick(self, load: float = 0) -> None:
        """Run one tick: the matches that are due, the parties, the checkpoint and any housekeeping."""
        for code in self.clock.advance(load):
            try:
                if room := self.registry.rooms.get(code):
                    room.wake(self.persistence.save_result)
            except Exception:
                self._faults.end_place(code)
        for party in list(self.registry.parties.values()):
            with self._faults.guard(), faults_of(party.code):
                self.dispatcher.parties.update(party, self.persistence.is_behind)
        with self._faults.guard():
            self.persistence.tick(self.node.add_report)
        if self.clock.now % HOUSEKEEPING_TICKS == 0:
            self.registry.update_space()
            for job in self._context.store.overdue():
                self._settle(job, None)
            self._housekeeper.run()

    def recover(self, recovered: Iterable[Recovered], bans: dict[bytes, str]) -> None:
        """Restore the rooms, parties and bans that were stored when the server last stopped."""
        self.auth.set_bans(bans)
        self.persistence.recover(recovered)
        with self._faults.guard():
            self.dispatcher.far_guests.note_restart()

    def save_all(self) -> None:
        """Store every match as it stands, since the server is stopping."""
        with self._faults.guard():
            self.persistence.write_last(self.node.add_report)

    def close_all(self, why: ErrorCode) -> None:
        """Close every connection, and leave the rooms as they were stored."""
        for client in self.clients.by_connection.values():
            client.close(problem(why))

    def summary(self) -> Summary:
        """Describe the server as it is now."""
        rooms, public = self.registry.rooms, islice(self.registry.live.values(), MAX_LISTED)
        return Summary(
            self._context.limits.title,
            self._context.limits.is_personal,
            len(self.clients.by_connection),
            len(self.clients.by_key),
            len(rooms) + len(self.registry.parties),
            sum(room.is_live for room in rooms.values()),
            [(live, runner.catch_up().played) for live in public if (runner := rooms[live.code].runner)],
            self._clicks,
            len(self.persistence.results.unsaved),
            self._context.store.wait_ticks,
            self._context.store.failures,
            self.health.troubles(),
            len(self.node.others),
        )
