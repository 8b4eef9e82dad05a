"""The lobby: the lists of who is here, who waits for an opponent, and what can be watched."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from msgspec.structs import replace

from fruitflip_server.core.clients.connections import Client, Clients, broadcast
from fruitflip_server.core.context import Context
from fruitflip_server.core.errors import faults_of
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.room.listing import vacancy_in
from fruitflip_server.core.room.room import Room
from fruitflip_shared.errors import ErrorCode, problem
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.names import Player, likeness
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.protocol.listings import (
    MAX_LISTED,
    LiveMatch,
    LobbyState,
    PlayerDetails,
    Vacancies,
    Vacancy,
)
from fruitflip_shared.record import Record

SENDS_PER_UPDATE = 50  # The most clients that are sent a list in one update. The others wait their turn.
RECOUNTS_PER_UPDATE = 5  # The limit when only the number of players has changed.
SEARCHES_PER_UPDATE = 10  # Each search reads every name, so the others wait their turn.
BUSY_UPDATE_TICKS = ticks_in(2)
CROWD_SLACK = 0.05  # A large player count is resent only when it has changed by this share.

Item = TypeVar("Item")


class NodeStatus(Record, frozen=True, tag="bulletin 1"):
    """One server's part of the lobby. Every list is cut short, so its size is bounded."""

    crowd: int
    """How many players are connected."""
    people: tuple[tuple[bytes, Player], ...]
    """The first players whom the lobby may name, with their keys."""
    vacancies: tuple[tuple[Vacancy, bool], ...]
    """The rooms and parties with space, each with whether its player would move to another room."""
    live: tuple[LiveMatch, ...]
    """Public matches."""
    takes_players: bool
    """Whether a newcomer would be let in."""
    has_space: bool
    """Whether a newcomer could open a room."""
    details: tuple[PlayerDetails, ...] = ()
    """The ratings of `people`, and whether each can be challenged."""
    has_more: bool = False
    """Whether `people` was cut short."""


class Lobby:
    """Sends the lists to players in the lobby, and the vacancies to players who wait alone in a room."""

    def __init__(self, context: Context, clients: Clients, registry: RoomRegistry) -> None:
        """Create a lobby with empty lists."""
        self.other_nodes: list[NodeStatus] = []  # The other servers' lists, shown after this server's own.
        self._context = context  # The core's services.
        self._clients = clients  # The connected players.
        self._registry = registry  # Who is where.
        self._state = LobbyState(0, (), (), ())  # The latest lists. They are replaced only when they differ.
        self._vacancies = Vacancies(())  # The latest vacancies, which are replaced in the same way.
        self._sent_state: dict[Client, object] = {}  # The lists last sent to each client, oldest first.
        self._sent_vacancies: dict[Client, object] = {}  # The vacancies last sent to each waiting player.
        self._sent_found: dict[Client, object] = {}  # What each client with a search was last sent.
        self._behind = 0  # How many clients have yet to be sent the latest lists.
        self._updated_at = 0  # The tick of the last update.

    def enter(self, client: Client, why: ErrorCode | None = None) -> None:
        """Put a player in the lobby, and send them the lists. If they did not ask to come, say why.

        A guest who needs an invite has no lobby to go to, so their connection ends.
        """
        if client.origin.needs_invite:
            client.close(problem(why or ErrorCode.INVITE_NEEDED))
            return
        self._registry.enter_lobby(client)
        if not self._sent_state:
            self._refresh()
        self._sent_state[client] = self._state
        self._sent_found.pop(client, None)
        client.send(self._shown_to(client, self._state))
        if why is not None:
            client.refuse(problem(why))

    def search(self, client: Client, text: str) -> None:
        """Show a client only the people whose names contain a text, from the next update on."""
        client.search = text if likeness(text) else ""
        if client in self._sent_state:
            self._sent_state[client] = None
            self._behind = max(self._behind, 1)

    def update(self) -> None:
        """Send the lists that have changed. A busy server does so less often."""
        clock = self._context.clock
        if clock.is_busy and clock.now < self._updated_at + BUSY_UPDATE_TICKS:
            return
        self._updated_at = clock.now
        location, by_key = self._registry.location, self._clients.by_key
        self._sent_state = {
            client: sent
            for client, sent in self._sent_state.items()
            if by_key.get(client.key) is client and location(client.key).in_lobby
        }
        waiting = (client for client in self._registry.waiting.values() if not client.origin.needs_invite)
        self._sent_vacancies = {client: self._sent_vacancies.get(client) for client in waiting}
        if self._sent_state or self._sent_vacancies:
            self._refresh()
            most = SENDS_PER_UPDATE if self._behind > 0 else RECOUNTS_PER_UPDATE
            self._send(self._sent_state, self._state, most)
            self._send_found()
            self._behind -= SENDS_PER_UPDATE
            self._send(self._sent_vacancies, self._vacancies, SENDS_PER_UPDATE)

    def _send(self, sent: dict[Client, object], message: LobbyState | Vacancies, most: int) -> None:
        """Send a list to some of the clients that do not have it yet, the longest waiting first.

        The list is packed once for all the clients that are to see the same.
        """
        alike: dict[tuple[frozenset[str], bool], list[Client]] = {}
        due = (client for client, last in sent.items() if last is not message)
        for client in list(islice(due, most)):
            del sent[client]
            sent[client] = message
            if not (client.search and isinstance(message, LobbyState)):
                is_listed = self._registry.locations.is_listed(client.key)
                alike.setdefault((client.features, is_listed), []).append(client)
                self._sent_found.pop(client, None)
        for clients in alike.values():
            broadcast(self._context.outbox, clients, self._shown_to(clients[0], message))

    def _send_found(self) -> None:
        """Repeat the searches that have waited longest, and send the lists that have changed."""
        earlier = {client: sent for client, sent in self._sent_found.items() if client in self._sent_state}
        new = (client for client in self._sent_state if client.search and client not in earlier)
        self._sent_found = sent = {**dict.fromkeys(new), **earlier}
        for client in list(islice((client for client in sent if client.search), SEARCHES_PER_UPDATE)):
            found = self._shown_to(client, self._found(client.search))
            if sent.pop(client) != found:
                client.send(found)
            sent[client] = found

    def _found(self, text: str) -> LobbyState:
        """Give the lists with only the people whose names contain a text."""
        wanted = likeness(text)
        own = (
            (client.player, self._person(client)) for client in self._listed() if wanted in client.likeness
        )
        remote = (
            (player, replace(details, is_free=False))
            for status in self.other_nodes
            for (_, player), details in zip(status.people, status.details, strict=False)
            if wanted in likeness(player.name)
        )
        found = list(islice(chain(own, remote), MAX_LISTED + 1))
        people, details = _first(player for player, _ in found), _first(details for _, details in found)
        return replace(
            self._state, people=people, details=details, has_more=len(found) > MAX_LISTED, search=text
        )

    def _listed(self) -> Iterator[Client]:
        """Go through the connected players whom the lobby may name."""
        return filter(None, map(self._clients.by_key.get, self._registry.locations.listed_keys()))

    def _shown_to(self, client: Client, message: LobbyState | Vacancies) -> LobbyState | Vacancies:
        """Leave out what a client's version cannot play, and say whether its player is listed."""
        rooms = tuple(row for row in message.rooms if client.can_play(row.settings))
        if isinstance(message, Vacancies):
            return Vacancies(rooms)
        live = tuple(row for row in message.live if client.can_play(row.settings))
        return replace(
            message, rooms=rooms, live=live, is_unlisted=not self._registry.locations.is_listed(client.key)
        )

    def _refresh(self) -> None:
        """Make the lists again. If only the number of players has changed, they are sent more slowly."""
        old, new = self._state, self._merge([self.status(), *self.other_nodes])
        if new != old:
            self._state = new
        if new.rooms != old.rooms:
            self._vacancies = Vacancies(new.rooms)
        if replace(old, crowd=new.crowd) != new:
            self._behind = len(self._sent_state)

    def status(self) -> NodeStatus:
        """Give this server's part of the lobby."""
        public = list(islice(self._listed(), MAX_LISTED + 1))
        listed = sorted(_first(public), key=lambda client: client.connection)
        return NodeStatus(
            len(self._clients.by_key),
            tuple((client.key, client.player) for client in listed),
            _first(self._own_vacancies()),
            _first(self._registry.live.values()),
            takes_players=not self._clients.is_full,
            has_space=self._registry.space() > 0,
            details=tuple(map(self._person, listed)),
            has_more=len(public) > MAX_LISTED,
        )

    def _person(self, client: Client) -> PlayerDetails:
        """Give a player's ratings, and whether they can be challenged."""
        is_free = client.takes_challenges and self._registry.is_free(client)
        return PlayerDetails(client.player.name, client.ratings, is_free)

    def _own_vacancies(self) -> Iterator[tuple[Vacancy, bool]]:
        """Go through the listed parties and waiting rooms, each with whether it is a quick match."""
        candidates: Iterable[Room | Party] = chain(self._registry.parties.values(), self._registry.waiting)
        for candidate in candidates:
            with faults_of(candidate.code):
                vacancy = vacancy_in(candidate) if isinstance(candidate, Room) else candidate.vacancy()
            if vacancy is not None:
                yield vacancy, candidate.visibility is Visibility.QUICK

    def _merge(self, statuses: list[NodeStatus]) -> LobbyState:
        """Join several servers' lists. The first is this server's, and only its players can be challenged."""
        own, *others = statuses
        remote = (replace(person, is_free=False) for status in others for person in status.details)
        crowd = sum(status.crowd for status in statuses)
        people = [player for status in statuses for _, player in status.people]
        is_near = crowd > MAX_LISTED and abs(crowd - self._state.crowd) <= CROWD_SLACK * crowd
        return LobbyState(
            self._state.crowd if is_near else crowd,
            _first(people),
            _first(vacancy for status in statuses for vacancy, _ in status.vacancies),
            _first(live for status in statuses for live in status.live),
            _first(chain(own.details, remote)),
            has_more=len(people) > MAX_LISTED or any(status.has_more for status in statuses),
        )


def _first(items: Iterable[Item]) -> tuple[Item, ...]:
    """Give the first items, as many as a list may hold."""
    return tuple(islice(items, MAX_LISTED))
