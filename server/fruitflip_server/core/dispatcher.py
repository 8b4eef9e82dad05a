"""Routing players' requests: every message that is not part of play goes through here."""

from collections.abc import Callable

from fruitflip_server.core.clients.connections import Client, Origin
from fruitflip_server.core.clients.invited import within_invite
from fruitflip_server.core.clients.login import PendingLogin
from fruitflip_server.core.clients.throttle import Throttle
from fruitflip_server.core.effects import LibraryCall
from fruitflip_server.core.far_guests import FarGuests
from fruitflip_server.core.library_jobs import LoadDeck
from fruitflip_server.core.lobby.challenges import Challenges
from fruitflip_server.core.lobby.room_requests import RoomRequests
from fruitflip_server.core.node import SingleNode
from fruitflip_server.core.parts import CoreParts
from fruitflip_server.core.party.manager import PartyManager
from fruitflip_server.core.practice import PracticeLinks
from fruitflip_server.core.practice_jobs import FindPractice
from fruitflip_server.core.sharing import DeckSharing
from fruitflip_shared.protocol import client_messages as messages
from fruitflip_shared.protocol.deck_messages import DeckMessage
from fruitflip_shared.protocol.lessons import AnswerQuestion
from fruitflip_shared.protocol.library import LibraryRequest
from fruitflip_shared.record import MalformedError

PlaceRequest = messages.Destination | messages.UseDeck | messages.Propose  # Each may name a deck.


class Dispatcher:
    """Logs players in, and passes each of their requests to the part that serves it."""

    def __init__(
        self, parts: CoreParts, node: SingleNode, to_match: Callable[[Client, messages.MatchMessage], None]
    ) -> None:
        """Create the parts that serve requests."""
        context, clients, registry, auth, lobby, matchmaker, persistence, _ = parts
        self._parts = parts  # The rest of the core.
        self.node = node  # Decides which server handles a request.
        self._to_match = to_match  # Passes a message to its sender's match.
        self.throttle = Throttle(context.clock)  # Delays the requests of players who send too many.
        self.challenges = Challenges(context, clients, registry, auth, matchmaker)  # Open challenges.
        self.parties = PartyManager(context, registry, lobby, persistence.reports.save)  # Runs parties.
        self.sharing = DeckSharing(parts)  # Gives rooms their decks, and players the pictures.
        self.practice = PracticeLinks(parts)  # Serves the pupils who come by a practice link.
        self.far_guests = FarGuests(parts)  # Looks after the players who come through the tunnel.
        self._room_requests = RoomRequests(context.clock, registry, matchmaker)  # Ready, and proposals.

    def check_logins(self, origin: Origin) -> None:
        """Check an address's waiting logins, as far as its rate limit allows."""
        while login := self._parts.auth.next_login(origin):
            with self._parts.faults.guard(login.client):
                self._log_in(login)

    def _log_in(self, login: PendingLogin) -> None:
        """Log a client in if that is allowed, and handle the request that followed its Hello.

        A returning player is let in even if the server is full.
        """
        self._parts.auth.verify(login)
        if not self._parts.auth.is_known(login.hello.key):
            self.node.check_space(login.client)
        self._parts.auth.accept(login)
        self._parts.persistence.ratings.want(login.client.key)
        self.node.greet(login.client)
        self.far_guests.note_login(login.client)
        if login.request is not None:
            self.take_request(login.client, login.request)

    def take_request(self, client: Client, message: messages.ClientMessage) -> None:
        """Act on a message that is not part of play. Most must wait if their sender has sent too many."""
        if client.origin.needs_invite:
            message = within_invite(message)
        if isinstance(message, messages.Leave):
            self._leave(client)
        elif isinstance(message, LibraryRequest):
            self._to_library(client, message)
        elif self.throttle.admit(client, message):
            self.dispatch(client, message)

    def _leave(self, client: Client) -> None:
        """Take a player out of everything at once, and drop any of their requests that are still waiting."""
        self.throttle.cancel(client)
        client.awaited_job = None
        self.node.cancel(client)
        self._parts.registry.leave_all(client)

    def _to_library(self, client: Client, request: LibraryRequest) -> None:
        """Pass on a request about decks and reports. The library has its own allowances, apart from play."""
        address = None if client.origin.is_exempt else client.origin.address
        self._parts.context.outbox.append(
            LibraryCall(client.connection, address, client.host_key or client.key, request, client.language)
        )

    def dispatch(self, client: Client, message: messages.ClientMessage) -> None:
        """Pass any other message of a logged-in player to the part that it is for."""
        if isinstance(message, PlaceRequest):
            self._request_place(client, message)
        elif isinstance(message, messages.HoldPause):
            self._to_match(client, message)
        elif isinstance(message, messages.RoomMessage):
            self._to_room(client, message)
        elif isinstance(message, messages.PartyMessage | AnswerQuestion):
            self._to_group(client, message)
        elif isinstance(message, messages.ChallengeMessage):
            self.challenges.receive(client, message)
        elif isinstance(message, messages.FindPeople):
            self._parts.lobby.search(client, message.text)
        elif isinstance(message, DeckMessage):
            self.sharing.receive(client, message)
        elif isinstance(message, messages.Query):
            self._parts.persistence.look_up(client, message)
        else:
            raise MalformedError("a second hello")

    def _request_place(self, client: Client, request: PlaceRequest) -> None:
        """Take a player where they ask. Someone who comes by an invite has not chosen to be in the lobby."""
        is_invited = isinstance(request, messages.Resume) or getattr(request, "code", None)
        stays_unlisted = isinstance(request, messages.Browse) and request.is_unlisted
        if (is_invited or stays_unlisted) and not self._parts.registry.locations.is_listed(client.key):
            self._parts.registry.locations.unlist(client.key)
        self._parts.auth.limit_rate(client, request)
        if client.origin.needs_invite and isinstance(request, messages.Join | messages.Watch):
            self._parts.auth.name_invited(client, messages.code_of(request) or "")
        client.awaited_job = client.loaded_deck = None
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

    def answered(self, job: LoadDeck | FindPractice, answer: object) -> None:
        """Go on with a request that has waited for the store, unless its sender has left or asked again."""
        client = self._parts.clients.by_connection.get(job.connection)
        if client is None or client.awaited_job is not job:
            return
        client.awaited_job = None
        with self._parts.faults.guard(client):
            if isinstance(job, LoadDeck):
                self.sharing.take_deck(client, answer)
                self._grant(client, job.request)
            elif not self.practice.opens_visit(client, job, answer):
                self.node.request(client, job.request)

    def _to_room(self, client: Client, message: messages.RoomMessage) -> None:
        """Pass a message to the sender's room. A party's member with no seat may ask for a practice match."""
        if room := self._parts.registry.room_of(client):
            self._room_requests.receive(client, room, message)
        elif isinstance(message, messages.StandIn):
            self.parties.receive(client, message)

    def _to_group(self, client: Client, message: messages.PartyMessage | AnswerQuestion) -> None:
        """Pass a message to the sender's party. An answer from anyone else is for a practice link."""
        if not isinstance(message, AnswerQuestion):
            self.parties.receive(client, message)
        elif self._parts.registry.party_of(client):
            self.parties.answer(client, message)
        else:
            self.practice.answer(client, message)
