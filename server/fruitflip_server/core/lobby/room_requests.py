"""What seated players ask of their room: another match, other terms, a stand-in, or a word to the other."""

from msgspec.structs import replace

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.clock import Clock
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.errors import RefusalError, faults_of
from fruitflip_server.core.lobby.matchmaker import Matchmaker, check_handicap
from fruitflip_server.core.match.seat import Seat
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.room.series import AUTO_HANDICAPS
from fruitflip_server.core.room.terms import Terms
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.modes import played_together, settings_for
from fruitflip_shared.game.settings import AUTO_HANDICAP, NO_HANDICAPS, SOLO, Settings, Venue
from fruitflip_shared.protocol.client_messages import (
    SINGLE_MATCHES,
    EvenUp,
    Propose,
    RequestRematch,
    RoomMessage,
    SayPhrase,
    StandIn,
    TakeAction,
    Visibility,
)
from fruitflip_shared.protocol.conclusions import RoomAction
from fruitflip_shared.protocol.features import HANDICAP

NEEDS_ARGUMENT = (RoomAction.PROPOSE, RoomAction.SAY, RoomAction.STAND_IN)  # Each has a message of its own.


class RoomRequests:
    """Checks each request, and passes it to the part of the room that it is for."""

    def __init__(self, clock: Clock, registry: RoomRegistry, matchmaker: Matchmaker) -> None:
        """Create the server's one handler of these requests."""
        self._clock = clock  # The server's clock.
        self._registry = registry  # Finds a player's room, and takes a room out of the lobby.
        self._matchmaker = matchmaker  # Sends away the spectators who could not follow a change.

    def receive(self, client: Client, room: Room, message: RoomMessage) -> None:
        """Act on a message. While a proposal is open, a match can be asked for only by answering it."""
        with faults_of(room.code):
            if isinstance(message, TakeAction):
                self._take_action(client, room, message)
            elif isinstance(message, SayPhrase):
                room.viewers.say(client.key, message.phrase)
            elif isinstance(message, StandIn):
                room.add_bot(message.level, is_stand_in=True)
            elif room.terms.proposal is not None:
                return
            elif isinstance(message, RequestRematch):
                room.rematches.request(client.key, message.match)
            else:
                self._even_up(client, room, message)

    def _take_action(self, client: Client, room: Room, taken: TakeAction) -> None:
        """Carry out an action, if the room still lists it for this player."""
        seat, action = room.seating.seat_of(client.key), taken.action
        state = room.viewers.description.state_for(seat, room.kind.is_in_party)
        if taken.stage != state.stage or action not in state.actions or action in NEEDS_ARGUMENT:
            return
        if action == RoomAction.READY:
            room.rematches.ask(seat)
        elif action == RoomAction.NOT_READY:
            room.rematches.take_back(seat)
        elif action == RoomAction.ACCEPT:
            self._accept(room, seat)
        elif action in (RoomAction.DECLINE, RoomAction.WITHDRAW):
            room.terms.dismiss(seat)
        elif action in (RoomAction.EVEN_UP, RoomAction.NO_HANDICAP):
            self._even_up(client, room, EvenUp(room.series.matches, action == RoomAction.EVEN_UP))
        else:
            room.rematches.request(client.key, room.series.matches)

    def _even_up(self, client: Client, room: Room, request: EvenUp) -> None:
        """Have a player's rematch played with automatic handicaps, or with none."""
        if not room.series.has_result(request.match):
            return
        if request.evened:
            check_handicap(client, room)
            self._matchmaker.dismiss_spectators(room, lambda each: HANDICAP in each.features)
        room.terms.even_up(client.key, request.evened)

    def propose(self, client: Client, proposal: Propose) -> None:
        """Take a proposal, now that any deck that it names has been loaded."""
        room = self._registry.room_of(client)
        if room is None or not room.terms.may_propose(seat := room.seating.seat_of(client.key)):
            raise RefusalError(ErrorCode.CANNOT_PROPOSE)
        terms = _terms_of(proposal, room, client.loaded_deck)
        if terms.deck is not room.own_deck and not room.terms.may_use_deck(seat):
            raise RefusalError(ErrorCode.NOT_YOUR_ROOM)
        _check_players(room, seat, terms)
        if room.terms.must_ask(seat) and not seat.proposal_limit.take(self._clock.now):
            raise RefusalError(ErrorCode.TOO_MANY_PROPOSALS)
        with faults_of(room.code):
            if terms.deck is not None and room.visibility is not Visibility.PRIVATE:
                self._registry.make_private(room, client.key)
            if not room.terms.must_ask(seat) or room.terms.is_proposed_to(seat, terms):
                self._dismiss_spectators(room, terms)
            room.terms.propose(seat, terms)

    def _accept(self, room: Room, seat: Seat) -> None:
        """Agree to the open proposal. Either player may have come back with another client."""
        assert room.terms.proposal is not None
        _check_players(room, seat, terms := room.terms.proposal.terms)
        self._dismiss_spectators(room, terms)
        room.terms.accept(seat)

    def _dismiss_spectators(self, room: Room, terms: Terms) -> None:
        """Send away the spectators whose clients could not show a match under some terms."""
        self._matchmaker.dismiss_spectators(room, lambda each: each.can_play(terms.settings, terms.deck))


def _terms_of(proposal: Propose, room: Room, loaded_deck: PlayableDeck | None) -> Terms:
    """Give the terms that a proposal asks for, or refuse those that the room's seats do not allow."""
    if room.settings.players == SOLO and proposal.best_of != SINGLE_MATCHES:
        raise RefusalError(ErrorCode.SERIES_NEEDS_TWO)
    if room.settings.players == SOLO and proposal.handicaps != NO_HANDICAPS:
        raise RefusalError(ErrorCode.HANDICAP_NEEDS_TWO)
    handicaps = AUTO_HANDICAPS if AUTO_HANDICAP in proposal.handicaps else proposal.handicaps
    settings = room.series.handicapped(_settings_of(proposal, room.settings), handicaps)
    deck = loaded_deck if proposal.changes_deck else room.own_deck
    is_same_deck = deck and room.own_deck and deck.deck_id == room.own_deck.deck_id
    return Terms(settings, proposal.best_of, handicaps, room.own_deck if is_same_deck else deck)


def _settings_of(proposal: Propose, present: Settings) -> Settings:
    """Give a proposal's settings. A room keeps its number of seats, and two at one screen stay there."""
    options = replace(proposal.options, players=present.players)
    if present.venue is Venue.TOGETHER:
        return played_together(settings_for(replace(options, seconds=None)))
    return settings_for(options)


def _check_players(room: Room, asker: Seat, terms: Terms) -> None:
    """Refuse terms that a player's client cannot play. A bot that is away counts as unable."""
    for seat in room.seating.taken:
        if seat.client is not None:
            can_play = seat.client.can_play(terms.settings, terms.deck)
        else:
            can_play = seat.key is None or seat.says_ready
        if not can_play and seat is asker:
            raise RefusalError(ErrorCode.UPDATE_NEEDED)
        if not can_play:
            raise RefusalError(ErrorCode.OPPONENT_CANNOT_PLAY, seat.player.label)
