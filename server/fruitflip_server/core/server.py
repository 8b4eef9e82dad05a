"""The authoritative server: clients send only what their players do, and the server decides what happens."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice

from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_server.core.admin.commands import Admin, FindKeys, SaveBans
from fruitflip_server.core.admin.forgetting import Forgetter
from fruitflip_server.core.admin.health import Health
from fruitflip_server.core.admin.summary import Summary
from fruitflip_server.core.clients.connections import Client, Clients, Origin
from fruitflip_server.core.clients.invited import within_invite
from fruitflip_server.core.clients.login import Authenticator, PendingLogin
from fruitflip_server.core.clients.throttle import Throttle
from fruitflip_server.core.clock import Clock
from fruitflip_server.core.context import Context
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.effects import AdminReply, Effect, LibraryCall, Outbox, StoreJob
from fruitflip_server.core.errors import DisconnectError, RoomFaultError, faults_of
from fruitflip_server.core.far_guests import FarGuests
from fruitflip_server.core.library_jobs import LoadDeck
from fruitflip_server.core.limits import MESSAGES, Limits
from fruitflip_server.core.lobby.challenges import Challenges
from fruitflip_server.core.lobby.lists import Lobby
from fruitflip_server.core.lobby.matchmaker import Matchmaker
from fruitflip_server.core.lobby.room_requests import RoomRequests
from fruitflip_server.core.match.runner import CLICK_MESSAGES
from fruitflip_server.core.node import SingleNode
from fruitflip_server.core.parts import CoreParts
from fruitflip_server.core.party.manager import PartyManager
from fruitflip_server.core.persistence.jobs import Recovered
from fruitflip_server.core.persistence.layer import Persistence
from fruitflip_server.core.practice import PracticeLinks
from fruitflip_server.core.practice_jobs import FindEnded, FindPractice, SaveMarks
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.sharing import DeckSharing
from fruitflip_server.core.store_jobs import StoreJobs
from fruitflip_shared.errors import CodedError, ErrorCode, problem
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.protocol import client_messages as messages
from fruitflip_shared.protocol.codec import read_client_message
from fruitflip_shared.protocol.constants import IDLE_SILENCE_SECONDS, MATCH_SILENCE_SECONDS
from fruitflip_shared.protocol.deck_messages import DeckMessage
from fruitflip_shared.protocol.features import offered
from fruitflip_shared.protocol.lessons import AnswerQuestion
from fruitflip_shared.protocol.library import PIECE_BYTES, LibraryRequest, UploadPiece
from fruitflip_shared.protocol.listings import MAX_LISTED
from fruitflip_shared.protocol.server_messages import Echo, Greeting
from fruitflip_shared.record import MalformedError
from fruitflip_shared.system.child_process import UNNAMED_TITLE

HOUSEKEEPING_TICKS = ticks_in(0.25)
SLOW_HOUSEKEEPING_TICKS = ticks_in(2)
ABANDONED_TURNS = 16  # An abandoned room is looked at in one of this many rounds of housekeeping.
NEVER_THROTTLED = (*CLICK_MESSAGES, messages.Heartbeat)  # A match has its own rate limit for these.
MATCH_SILENCE_TICKS = ticks_in(MATCH_SILENCE_SECONDS)
IDLE_SILENCE_TICKS = ticks_in(IDLE_SILENCE_SECONDS)

PlaceRequest = messages.Destination | messages.UseDeck | messages.Propose  # Each may name a deck.

logger = logging.getLogger(__name__)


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
        self.throttle = Throttle(self.clock)  # Delays the requests of players who send too many.
        self._lobby = lobby = Lobby(context, clients, registry)  # The lobby's lists.
        self._matchmaker = Matchmaker(context, clients, registry, lobby)  # Finds each player a room.
        # Players' challenges to each other.
        self.challenges = Challenges(context, clients, registry, auth, self._matchmaker)
        self.persistence = Persistence(context, clients, registry, auth)  # Results and crash recovery.
        self._parties = PartyManager(context, registry, lobby, self.persistence.reports.save)  # Runs parties.
        parts = CoreParts(context, clients, registry, auth, lobby, self._matchmaker, self.persistence)
        self.node = make_node(parts)  # Decides which server handles a request.
        self.sharing = DeckSharing(parts)  # Gives rooms their decks, and players the pictures.
        self.practice = PracticeLinks(parts)  # Serves the pupils who come by a practice link.
        self._room_requests = RoomRequests(self.clock, registry, self._matchmaker)  # Ready, and proposals.
        self._far_guests = FarGuests(parts)  # Looks after the players who come through the tunnel.
        self._admin = Admin(parts)  # The host's commands.
        self.forgetter = Forgetter(parts)  # For `admin forget`.
        self.health = Health(parts)  # Finds what is wrong.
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
            self.throttle.cancel(client)
            self.sharing.cancel(client)
            self.practice.cancel(client)
            self.persistence.ratings.forget(client)
            with self._guard():
                self.registry.disconnect(client)

    def received(self, connection: int, data: bytes | str) -> None:
        """Act on one message."""
        client = self.clients.by_connection.get(connection)
        if client is None:
            return
        client.heard_at = now = self.clock.now
        try:
            message = read_client_message(data)
            if not (_is_full_piece(message) or client.rate_limit.take(now)):
                raise DisconnectError(ErrorCode.TOO_MANY_MESSAGES, MESSAGES.per_second)
            if isinstance(message, messages.Heartbeat) and message.match is None:
                client.send(Echo())
            elif not client.is_logged_in:
                self.auth.receive(client, message)
                self._check_logins(client.origin)
            elif isinstance(message, NEVER_THROTTLED):
                self._to_match(client, message)
            else:
                self._take_request(client, message)
        except Exception as error:
            self._handle_error(error, client)

    def _take_request(self, client: Client, message: messages.ClientMessage) -> None:
        """Act on a message that is not part of play. Most must wait if their sender has sent too many."""
        if client.origin.needs_invite:
            message = within_invite(message)
        if isinstance(message, messages.Leave):
            self._leave(client)
        elif isinstance(message, LibraryRequest):
            self._to_library(client, message)
        elif self.throttle.admit(client, message):
            self._dispatch(client, message)

    def _leave(self, client: Client) -> None:
        """Take a player out of everything at once, and drop any of their requests that are still waiting."""
        self.throttle.cancel(client)
        self.sharing.cancel(client)
        self.practice.cancel(client)
        self.node.cancel(client)
        self.registry.leave_all(client)

    def _to_library(self, client: Client, request: LibraryRequest) -> None:
        """Pass on a request about decks and reports. The library has its own allowances, apart from play."""
        address = None if client.origin.is_exempt else client.origin.address
        self._context.outbox.append(
            LibraryCall(client.connection, address, client.host_key or client.key, request, client.language)
        )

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

    def _dispatch(self, client: Client, message: messages.ClientMessage) -> None:
        """Pass any other message of a logged-in player to the part that it is for."""
        if isinstance(message, PlaceRequest):
            self._request_place(client, message)
        elif isinstance(message, messages.HoldPause):
            self._to_match(client, message)
        elif isinstance(message, messages.RoomMessage):
            self._to_room(client, message)
        elif isinstance(message, messages.PartyMessage | AnswerQuestion):
            self._to_group(client, message)
        elif isinstance(message, messages.ChallengeMessage | messages.FindPeople):
            self._to_lobby(client, message)
        elif isinstance(message, DeckMessage):
            self.sharing.receive(client, message)
        elif isinstance(message, messages.Query):
            self.persistence.look_up(client, message)
        else:
            raise MalformedError("a second hello")

    def _request_place(self, client: Client, request: PlaceRequest) -> None:
        """Take a player where they ask. Someone who comes by an invite has not chosen to be in the lobby."""
        is_invited = isinstance(request, messages.Resume) or getattr(request, "code", None)
        stays_unlisted = isinstance(request, messages.Browse) and request.is_unlisted
        if (is_invited or stays_unlisted) and not self.registry.is_listed(client.key):
            self.registry.unlist(client.key)
        self.auth.limit_rate(client, request)
        if client.origin.needs_invite and isinstance(request, messages.Join | messages.Watch):
            self.auth.name_invited(client, messages.code_of(request) or "")
        self.practice.cancel(client)
        if self.sharing.is_loaded(client, request):
            self._grant(client, request)

    def _grant(self, client: Client, request: PlaceRequest) -> None:
        """Carry out a request, now that any deck that it names has been loaded."""
        if isinstance(request, messages.UseDeck):
            self.sharing.use_deck(client)
        elif isinstance(request, messages.Propose):
            self._room_requests.propose(client, request)
        elif not self.practice.looks_up(client, request):
            self.node.request(client, request)

    def _to_lobby(self, client: Client, message: messages.ChallengeMessage | messages.FindPeople) -> None:
        """Pass on a search for people, or a message about a challenge."""
        if isinstance(message, messages.FindPeople):
            self._lobby.search(client, message.text)
        else:
            self.challenges.receive(client, message)

    def _to_room(self, client: Client, message: messages.RoomMessage) -> None:
        """Pass a message to the sender's room. A party's member with no seat may ask for a practice match."""
        if room := self.registry.room_of(client):
            self._room_requests.receive(client, room, message)
        elif isinstance(message, messages.StandIn):
            self._parties.receive(client, message)

    def _to_group(self, client: Client, message: messages.PartyMessage | AnswerQuestion) -> None:
        """Pass a message to the sender's party. An answer from anyone else is for a practice link."""
        if not isinstance(message, AnswerQuestion):
            self._parties.receive(client, message)
        elif self.registry.party_of(client):
            self._parties.answer(client, message)
        else:
            self.practice.answer(client, message)

    def _check_logins(self, origin: Origin) -> None:
        """Check an address's waiting logins, as far as its rate limit allows."""
        while login := self.auth.next_login(origin):
            with self._guard(login.client):
                self._log_in(login)

    def _log_in(self, login: PendingLogin) -> None:
        """Log a client in if that is allowed, and handle the request that followed its Hello.

        A returning player is let in even if the server is full.
        """
        self.auth.verify(login)
        if not self.auth.is_known(login.hello.key):
            self.node.check_space(login.client)
        self.auth.accept(login)
        self.persistence.ratings.want(login.client.key)
        self.node.greet(login.client)
        self._far_guests.note_login(login.client)
        if login.request is not None:
            self._take_request(login.client, login.request)

    def answered(self, job: StoreJob, answer: object) -> None:
        """Take the store's answer to a job. The answer is None if the job failed."""
        self._context.store.note_returned(job, answer)
        self._settle(job, answer)

    def _settle(self, job: StoreJob, answer: object) -> None:
        """Pass a job's answer to the part that asked, unless the job has been given up."""
        if not self._context.store.settle(job, answer):
            return
        if isinstance(job, LoadDeck) and (client := self.sharing.client_waiting_for(job)):
            with self._guard(client):
                self.sharing.take_deck(client, answer)
                self._grant(client, job.request)
        if isinstance(job, FindPractice) and (client := self.practice.client_waiting_for(job)):
            with self._guard(client):
                if not self.practice.opens_visit(client, job, answer):
                    self.node.request(client, job.request)
        if isinstance(job, SaveMarks) and answer is None:
            self.practice.note_failure(job)
        if isinstance(job, FindEnded) and isinstance(answer, set):
            with self._guard():
                self.practice.end_visits(answer)
        with self._guard(self.node.client_waiting_for(job)):
            if isinstance(job, FindKeys | SaveBans):
                self._admin.answered(job, answer)
            else:
                self.persistence.answered(job, answer)
                self.node.answered(job, answer)

    def admin(self, command: int, verb: str, argument: str) -> None:
        """Carry out an admin command. An AdminReply with the command's number follows, now or later."""
        try:
            self._admin.run(command, verb, argument)
        except Exception as error:
            self._handle_error(error, None)
            self._context.outbox.append(
                AdminReply(command, False, ["The command failed. See the server's log."])
            )

    def forget(self, name: str, keys: set[bytes]) -> None:
        """Take some players off the server, and remove their name from everything that will be stored."""
        with self._guard():
            self.forgetter.forget(name, keys)

    def set_deck(self, deck: SharedDeck) -> None:
        """Set the deck of the rooms that have none of their own. NO_DECK leaves the cards to each player."""
        self._context.deck.change(deck)
        with self._guard():
            self.sharing.dismiss_older_clients()
        for party in self.registry.parties.values():
            party.resend()  # Its sample and its lesson follow the deck.

    def drop_deck(self, deck_id: str) -> None:
        """Take an uploaded deck out of every room and party."""
        with self._guard():
            self.sharing.drop_deck(deck_id)

    def set_tunnel(self, link: str, is_down: bool) -> None:
        """Note the tunnel's link, which is blank while it has none, and whether it has failed."""
        with self._guard():
            self._far_guests.set_link(link)
            if is_down:
                self._far_guests.note_outage()

    def tick(self, load: float = 0) -> None:
        """Run one tick: the matches that are due, the parties, the checkpoint and any housekeeping."""
        for code in self.clock.advance(load):
            try:
                if room := self.registry.rooms.get(code):
                    room.wake(self.persistence.save_result)
            except Exception:
                self._end_faulty(code)
        for party in list(self.registry.parties.values()):
            with self._guard(), faults_of(party.code):
                self._parties.update(party, self.persistence.is_behind)
        with self._guard():
            self.persistence.tick(self.node.add_report)
        if self.clock.now % HOUSEKEEPING_TICKS == 0:
            self._do_housekeeping()

    def _do_housekeeping(self) -> None:
        """Do the work that need not be done on every tick. A failure in one step does not stop the others."""
        self.registry.abandoned.update()
        self.registry.capacity.update_ceiling(self.registry.places_in_use)
        for job in self._context.store.overdue():
            self._settle(job, None)
        self.practice.recheck()
        for room in self._idle_rooms():
            with self._guard(), faults_of(room.code):
                self.practice.update(room)
                self.persistence.rivalries.want(room)
                self._matchmaker.update_idle_room(room)
        for origin in {client.origin: None for client in self.auth.pending}:
            self._check_logins(origin)
        for client, message in self.throttle.take_due():
            with self._guard(client):
                self._dispatch(client, message)
        steps = [
            self._check_heartbeats,
            self.sharing.dismiss_older_clients,
            self._matchmaker.pair_waiting,
            self.node.pair_waiting,
            self.challenges.update,
            self._far_guests.update,
            self._lobby.update,
        ]
        if self.clock.now % SLOW_HOUSEKEEPING_TICKS == 0:
            steps += [self.auth.forget_unused, self.throttle.forget_unused]
            steps += [self.persistence.retry_results, self.health.log_changes]
        for step in steps:
            with self._guard():
                step()

    def _idle_rooms(self) -> list[Room]:
        """List the rooms with no live match. Abandoned rooms take turns, since there can be thousands."""
        rooms, abandoned = self.registry.rooms, self.registry.abandoned.codes
        turn = self.clock.now // HOUSEKEEPING_TICKS % ABANDONED_TURNS
        due = filter(None, map(rooms.get, islice(abandoned, turn, None, ABANDONED_TURNS)))
        in_use = (room for code, room in rooms.items() if code not in abandoned)
        return [room for room in chain(in_use, due) if not room.is_live]

    def _check_heartbeats(self) -> None:
        """Disconnect the clients that have been silent for too long. Any message counts as a heartbeat."""
        silent_before = self.clock.now - MATCH_SILENCE_TICKS
        clients = self.clients.by_connection.values()
        quiet = [client for client in clients if client.heard_at < silent_before or not client.is_logged_in]
        for client in quiet:
            if self._is_silent(client):
                self.clients.disconnect(client, problem(ErrorCode.SILENT))

    def _is_silent(self, client: Client) -> bool:
        """Tell whether a client has been quiet for too long. The limit is much shorter during its match."""
        room = self.registry.room_of(client) if client.is_logged_in else None
        if room is not None and room.is_live:
            return True
        return self.clock.now - client.heard_at > IDLE_SILENCE_TICKS or self.auth.is_hello_overdue(client)

    @contextmanager
    def _guard(self, client: Client | None = None) -> Iterator[None]:
        """Catch and handle any exception in a block. The block may be run on behalf of a client."""
        try:
            yield
        except Exception as error:
            self._handle_error(error, client)

    def _handle_error(self, error: Exception, client: Client | None) -> None:
        """Tell a client of a refusal, or contain a fault by ending one room or one connection."""
        if client is not None and isinstance(error, DisconnectError):
            self.clients.disconnect(client, error.problem)
        elif client is not None and isinstance(error, CodedError):
            client.refuse(error.problem)
        elif client is not None and isinstance(error, MalformedError):
            self.clients.disconnect(client, problem(ErrorCode.MALFORMED, error))
        else:
            if isinstance(error, RoomFaultError):
                self._end_faulty(error.code)
            else:
                logger.exception("the server failed to handle an event")
            if client is not None:
                self.clients.disconnect(client, problem(ErrorCode.SERVER_FAULT))

    def _end_faulty(self, code: str) -> None:
        """End the room or party that has just raised an exception."""
        logger.exception("room %s failed", code)
        if faulty := self.registry.get(code):
            with self._guard():
                self._matchmaker.abort(faulty, problem(ErrorCode.SERVER_FAULT))

    def recover(self, recovered: Iterable[Recovered], bans: dict[bytes, str]) -> None:
        """Restore the rooms, parties and bans that were stored when the server last stopped."""
        self.auth.set_bans(bans)
        self.persistence.recover(recovered)
        with self._guard():
            self._far_guests.note_restart()

    def save_all(self) -> None:
        """Store every match as it stands, since the server is stopping."""
        with self._guard():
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


def _is_full_piece(message: messages.ClientMessage) -> bool:
    """Tell whether a message is so long that only the allowance for uploads can have let it through."""
    return isinstance(message, UploadPiece) and len(message.data) == PIECE_BYTES
