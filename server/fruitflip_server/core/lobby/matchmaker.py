"""Matchmaking: taking each player to a seat, a party, a match to watch, or the lobby.

There is no queue. A quick match is a public room with a free seat, which the next player to ask takes.
"""

from collections.abc import Callable

from fruitflip_server.core.clients.connections import Client, Clients
from fruitflip_server.core.context import Context
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.errors import RefusalError, faults_of
from fruitflip_server.core.lobby.lists import Lobby
from fruitflip_server.core.match.seat import Seat
from fruitflip_server.core.party.actions import check_entry
from fruitflip_server.core.party.party import PARTY_ID_BYTES, Party
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.room.absence import (
    HOLD_TICKS,
    SHORT_HOLD_TICKS,
    keep_result,
    overdue_seats,
    yielding_seat,
)
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.room.status import RoomKind, RoomStatus
from fruitflip_shared.errors import ErrorCode, Problem
from fruitflip_shared.game.handicap import with_handicaps
from fruitflip_shared.game.modes import played_together, settings_for, with_time_limit
from fruitflip_shared.game.settings import DUEL, NO_HANDICAP, MatchOptions, Settings
from fruitflip_shared.protocol.client_messages import (
    SINGLE_MATCHES,
    Destination,
    Host,
    Join,
    Resume,
    Visibility,
    Watch,
    code_of,
)
from fruitflip_shared.protocol.features import HANDICAP, as_known_to
from fruitflip_shared.protocol.party_commands import PartySwitch


class Matchmaker:
    """Handles requests to join, watch, browse or resume, and moves players on between matches.

    A request is checked before the player leaves anything, so a refusal loses nothing.
    """

    def __init__(self, context: Context, clients: Clients, registry: RoomRegistry, lobby: Lobby) -> None:
        """Create the server's one matchmaker."""
        self._context = context  # The core's services.
        self._clients = clients  # For disconnecting the players of a room that fails.
        self._registry = registry  # Records every move.
        self._lobby = lobby  # Takes the players who are in no room.

    def request(self, client: Client, request: Destination) -> None:
        """Take a player where they ask to go. One whose opponent is waiting goes back to their match."""
        room = self._registry.location(client.key).room
        if isinstance(request, Resume) or (room and room.status is RoomStatus.PLAYING):
            self._resume(client)
        elif isinstance(request, Join):
            self._join(client, request)
        elif isinstance(request, Host):
            self._host(client, request)
        elif isinstance(request, Watch) and (code := code_of(request) or self.first_live_code(client)):
            self._watch(client, code)
        else:  # They ask for the lobby, or to watch when there is no public match.
            self._leave_for(client, None)
            self._lobby.enter(client)

    def _leave_for(self, client: Client, target: Room | Party | None) -> None:
        """Take a player out of where they are. They stay in their party if the target belongs to it."""
        registry, party = self._registry, self._registry.location(client.key).party
        registry.stop_viewing(client)
        registry.unseat(client.key)
        if not (isinstance(target, Room) and target.kind is RoomKind.PARTY_MATCH):
            registry.hosts.remove(client)
        if party is not None and target in (party, *party.match_rooms):
            registry.join_party(client, party)
        else:
            registry.leave_party(client.key)

    def _host(self, client: Client, request: Host) -> None:
        """Let a connection act as a host. Open a party if it asks, unless one is still being played."""
        registry, host = self._registry, self._context.limits.host_key_for(request, client.key)
        earlier = registry.hosts.party_of(host)
        settings = None if request.options is None else _asked_by(client, request.options, is_party=True)
        settings = settings if earlier is None or earlier.is_over else None
        if settings is not None:
            self._check_party(settings)
        self._leave_for(client, None)
        registry.hosts.add(client, host, request.has_controls)
        if settings is None:
            registry.hosts.tell(host, [client])
            return
        if earlier is not None:
            earlier.close()
        self._open_party(
            Party(registry.new_code(), settings, request.rounds, host, has_outside_host=True), client
        )

    def _check_party(self, settings: Settings) -> None:
        """Refuse a party that cannot be opened."""
        if settings.players != DUEL:
            raise RefusalError(ErrorCode.PARTY_NEEDS_TWO_SEATS)
        self._registry.check_space()

    def _open_party(self, party: Party, client: Client) -> None:
        """Open a new party, with any deck that its host's request has named."""
        party.party_id = self._context.entropy(PARTY_ID_BYTES).hex()
        party.use_deck(client.loaded_deck)
        self._registry.add_party(party)

    def _resume(self, client: Client) -> None:
        """Give a returning player their seat and their party."""
        location = self._registry.location(client.key)
        held = location.room or location.party
        if held is None:
            raise RefusalError(ErrorCode.SEAT_EXPIRED)
        is_waiting = location.room is not None and not location.room.seating.seat_of(client.key).follows_match
        if not all(map(client.knows, [held.settings] if is_waiting else _shown_in(held))):
            raise RefusalError(ErrorCode.UPDATE_NEEDED)  # The deck is not checked: a match keeps its cards.
        self._registry.reconnect(client)

    def _join(self, client: Client, request: Join) -> None:
        """Give a player a seat: by a code, in a quick match, or in a new room or party."""
        code = code_of(request)
        if request.partner is not None and (code or request.bot or request.rounds):
            raise RefusalError(ErrorCode.NEEDS_OWN_ROOM)
        existing = self._registry.get(code) if code else None
        if request.options is not None and isinstance(existing, Room) and existing.status is RoomStatus.EMPTY:
            self._close(existing)  # Only spectators kept it open.
            existing = None
        if code and (existing or request.options is None):
            self._enter(client, self._registry.find(code, client), request)
            return
        settings = _settings_of(client, request)
        visibility = _visibility_of(request, settings)
        _check_version(client, client.loaded_deck, settings)
        if visibility is Visibility.QUICK and (
            waiting := self._waiting_for(settings, request.best_of, client)
        ):
            self._enter(client, waiting, request)
            return
        if request.rounds:
            self._check_party(settings)
        self._registry.check_space()
        self._leave_for(client, None)
        self._open(client, request, settings, visibility)

    def _waiting_for(self, settings: Settings, best_of: int, client: Client) -> Room | None:
        """Give the public room with these terms in which another player has waited longest."""
        own = self._registry.location(client.key).room
        alike = (room for room in self._registry.waiting if room.settings == settings and room is not own)
        public = (room for room in alike if room.visibility is not Visibility.PRIVATE)
        return next((room for room in public if room.series.best_of == best_of), None)

    def _public_waiting(self) -> list[Room]:
        """List the public rooms in which someone waits, the longest wait first."""
        movable = (room for room, client in self._registry.waiting.items() if not client.origin.needs_invite)
        return [room for room in movable if room.visibility is not Visibility.PRIVATE]

    def _enter(self, client: Client, target: Room | Party, request: Join) -> None:
        """Take a player into a room or a party that is open, if there is space."""
        _check_version(client, target.own_deck, target.settings)
        if request.handicap != NO_HANDICAP:
            check_handicap(client, target)
        if isinstance(target, Party) and request.best_of != SINGLE_MATCHES:
            raise RefusalError(ErrorCode.SERIES_NEEDS_TWO)
        if isinstance(target, Party):
            self._enter_party(client, target)
        elif target is self._registry.location(client.key).room:
            self._resume(client)
        elif target.status is RoomStatus.EMPTY:
            raise RefusalError(ErrorCode.HOST_LEFT, target.code)
        else:
            self._enter_room(client, target, request)

    def _enter_room(self, client: Client, room: Room, request: Join) -> None:
        """Give a player a room's free seat, or else the seat of a guest who has gone away."""
        if request.best_of not in (SINGLE_MATCHES, room.series.best_of):
            raise RefusalError(ErrorCode.OTHER_SERIES, room.code, request.best_of)
        if not room.has_free_seat:
            if (absent := yielding_seat(room)) is None:
                raise RefusalError(ErrorCode.ROOM_FULL, room.code)
            self._free_seat(room, absent)
        self._leave_for(client, room)
        if request.handicap != NO_HANDICAP:
            self.dismiss_spectators(room, lambda spectator: HANDICAP in spectator.features)
        is_invited = request.code is not None and room.visibility is not Visibility.QUICK
        self._registry.seat(client, room, request.handicap, is_invited)

    def _enter_party(self, client: Client, party: Party) -> None:
        """Make a player a member of a party, if the party lets them in."""
        check_entry(party, client)
        self._leave_for(client, party)
        self._registry.join_party(client, party)

    def dismiss_spectators(self, room: Room, can_stay: Callable[[Client], bool]) -> None:
        """Send spectators whose clients cannot show the next match to the lobby, and tell them why."""
        for client in [client for client in room.viewers.spectators if not can_stay(client)]:
            self._registry.stop_viewing(client)
            self._lobby.enter(client, ErrorCode.UPDATE_NEEDED)

    def _open(self, client: Client, request: Join, settings: Settings, visibility: Visibility) -> None:
        """Open a party or a room, with this player in it."""
        registry, code = self._registry, code_of(request) or self._registry.new_code()
        if request.rounds:
            self._open_party(party := Party(code, settings, request.rounds, client.key), client)
            party.set_switch(PartySwitch.LISTED, visibility is Visibility.PUBLIC)
            registry.join_party(client, party)
            party.roster.set_watching(client.key, request.sits_out)
            return
        awaits_person = settings.players == DUEL and request.bot is None and request.partner is None
        is_invited = awaits_person and visibility is not Visibility.QUICK
        if visibility is Visibility.QUICK and settings.has_handicap:  # A move would lose the handicap.
            visibility = Visibility.PUBLIC
        room = registry.open_room(code, settings, visibility, client.key)
        room.own_deck = client.loaded_deck if settings.cards else None
        room.series.best_of = request.best_of
        registry.seat(client, room, request.handicap, is_invited)
        with faults_of(code):
            if request.bot is not None:
                room.add_bot(request.bot)
            elif request.partner is not None:
                room.add_partner(request.partner, request.partner_handicap)

    def _watch(self, client: Client, code: str) -> None:
        """Make a player a room's spectator, or a party's member who sits the rounds out."""
        target = self._registry.find(code, client)
        _check_version(client, target.own_deck, *_shown_in(target))
        if isinstance(target, Party):
            self._enter_party(client, target)
            target.roster.set_watching(client.key, True)
        elif len(target.viewers.spectators) >= self._context.limits.max_spectators:
            raise RefusalError(ErrorCode.TOO_MANY_SPECTATORS, code)
        else:
            self._leave_for(client, target)
            self._registry.watch(client, target)

    def first_live_code(self, client: Client) -> str | None:
        """Name the oldest public match that a client could watch."""
        codes = (live.code for live in self._registry.live.values() if client.can_play(live.settings))
        return next(codes, None)

    def pair_waiting(self) -> None:
        """If two public rooms wait with the same terms, move a quick match's player to the other room."""
        oldest: dict[tuple[Settings, int], Room] = {}
        for room in self._public_waiting():
            older = oldest.setdefault(terms := (room.settings, room.series.best_of), room)
            source, target = (room, older) if room.visibility is Visibility.QUICK else (older, room)
            if older is not room and source.visibility is Visibility.QUICK:
                del oldest[terms]
                self._registry.seat(self._registry.waiting[source], target)

    def pair(self, players: tuple[Client, Client], settings: Settings) -> None:
        """Seat two players who have agreed to a match in a new room, which others may watch."""
        self._registry.check_space()
        room = self._registry.open_room(None, settings, Visibility.PUBLIC)
        for client in players:
            self._registry.seat(client, room)

    def update_idle_room(self, room: Room) -> None:
        """Free the seats of players who have been away too long, and close the room if it is empty."""
        for seat in overdue_seats(room, self._context.limits):
            self._free_seat(room, seat)
        if room.can_close:
            self._close(room)

    def _free_seat(self, room: Room, seat: Seat) -> None:
        """Take an absent player's seat away. Their result or their quick match waits in another room."""
        assert seat.key is not None
        registry, finished = self._registry, room.runner if seat.follows_match else None
        is_wanted = finished is not None or room.visibility is Visibility.QUICK
        is_recent = room.ticks_away(seat) < (HOLD_TICKS if finished else SHORT_HOLD_TICKS)
        registry.unseat(seat.key)
        if is_wanted and is_recent and registry.unused_rooms > 0:
            aside = registry.open_room(None, room.settings, room.visibility, seat.key)
            with faults_of(aside.code):
                aside.series.best_of = room.series.best_of
                if finished is None:
                    aside.seating.fill(Seat(seat.key, seat.player))
                else:
                    keep_result(aside, finished, seat.key)
            registry.hold_seats(aside)

    def _close(self, room: Room) -> None:
        """Close a room that has no players, and take its spectators back to their party or the lobby."""
        self._registry.close(room)
        for client in list(room.viewers.spectators):
            self._registry.stop_viewing(client)
            if party := self._registry.party_of(client) or self._registry.hosts.party_of(client.host_key):
                party.resend()
            else:
                self._lobby.enter(client, ErrorCode.PLAYERS_LEFT)

    def abort(self, faulty: Room | Party, why: Problem) -> None:
        """End a room, or a party and its rooms, without calling their methods. Disconnect the players."""
        match_rooms = faulty.match_rooms if isinstance(faulty, Party) else []
        ending = [each for each in (faulty, *match_rooms) if self._registry.get(each.code) is each]
        for host in list(self._registry.hosts.clients_of(faulty)) if isinstance(faulty, Party) else ():
            self._clients.disconnect(host, why)
        for key in [key for each in ending for key in self._registry.evict(each)]:
            if client := self._clients.by_key.get(key):
                self._clients.disconnect(client, why)
        for room in ending:
            if isinstance(room, Room):
                self._close(room)


def _asked_by(client: Client, options: MatchOptions, is_party: bool) -> Settings:
    """Give the settings that a client's options stand for, in a room or at a party."""
    settings = as_known_to(client.features, settings_for(options))
    return with_time_limit(settings) if is_party else settings


def _settings_of(client: Client, request: Join) -> Settings:
    """Give the settings of the room that a request would open, with its sender in the first seat."""
    if request.options is None:
        raise RefusalError(ErrorCode.NOTHING_TO_JOIN)
    settings = _asked_by(client, request.options, is_party=request.rounds > 0)
    is_one_duel = settings.players == DUEL and not request.rounds
    if request.handicap != NO_HANDICAP and not is_one_duel:
        raise RefusalError(ErrorCode.HANDICAP_NEEDS_TWO)
    if request.best_of != SINGLE_MATCHES and not is_one_duel:
        raise RefusalError(ErrorCode.SERIES_NEEDS_TWO)
    if request.partner is not None:
        return with_handicaps(played_together(settings), (request.handicap, request.partner_handicap))
    return with_handicaps(settings, (request.handicap, NO_HANDICAP))


def check_handicap(client: Client, target: Room | Party) -> None:
    """Refuse a handicap at a party, in solo play, or where a player's client cannot play under it."""
    if isinstance(target, Party) or target.settings.players != DUEL:
        raise RefusalError(ErrorCode.HANDICAP_NEEDS_TWO)
    if HANDICAP not in client.features:
        raise RefusalError(ErrorCode.UPDATE_NEEDED)
    if not target.seating.allows_handicaps:
        raise RefusalError(ErrorCode.OPPONENT_LACKS_HANDICAP)


def _shown_in(target: Room | Party) -> list[Settings]:
    """List the settings that a newcomer would be sent: those of the next match and of the last match."""
    last = [target.runner.match.settings] if isinstance(target, Room) and target.runner else []
    return [target.settings, *last]


def _check_version(client: Client, own_deck: PlayableDeck | None, *settings: Settings) -> None:
    """Tell a client to update if it has not declared the features that a match with a deck needs."""
    if not all(client.can_play(each, own_deck) for each in settings):
        raise RefusalError(ErrorCode.UPDATE_NEEDED)


def _visibility_of(request: Join, settings: Settings) -> Visibility:
    """Say who can find a new room or party. Only a room for two people, with no code, is a quick match."""
    if request.deck is not None:
        return Visibility.PRIVATE
    if request.rounds:
        return Visibility.PRIVATE if request.visibility is Visibility.QUICK else request.visibility
    if (
        request.bot
        or request.partner
        or settings.players != DUEL
        or (request.code and request.visibility is Visibility.QUICK)
    ):
        return Visibility.PRIVATE
    return request.visibility
