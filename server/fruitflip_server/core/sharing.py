"""Decks in rooms and parties: loading an uploaded deck, changing it, and handing out its pictures."""

from weakref import WeakValueDictionary

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.errors import RefusalError, faults_of
from fruitflip_server.core.library_jobs import LoadDeck
from fruitflip_server.core.parts import CoreParts
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.room.room import Room
from fruitflip_shared.errors import ErrorCode, problem
from fruitflip_shared.protocol.client_messages import Destination, Host, Join, Propose, UseDeck, Visibility
from fruitflip_shared.protocol.deck_messages import AskPicture, DeckMessage, Picture
from fruitflip_shared.protocol.features import DECK


class DeckSharing:
    """Answers players' messages about decks."""

    def __init__(self, parts: CoreParts) -> None:
        """Create the handler of messages about decks."""
        self._parts = parts  # The rest of the core.
        # The uploaded decks that are in memory, by id, so that many rooms need only one copy.
        self._loaded = WeakValueDictionary[str | None, PlayableDeck]()

    def is_loaded(self, client: Client, request: Destination | UseDeck | Propose) -> bool:
        """Tell whether a request can be handled now. If it names a deck, it waits for the store instead."""
        if not isinstance(request, Join | Host | UseDeck | Propose) or request.deck is None:
            return True
        if not self._parts.context.limits.allows_uploads:
            raise RefusalError(ErrorCode.NO_UPLOADS)
        client.awaited_job = LoadDeck(request.deck, client.connection, request)
        self._parts.context.store.submit(client.awaited_job)
        return False

    def take_deck(self, client: Client, answer: object) -> None:
        """Give a client the deck that its request has waited for, or refuse that request."""
        if not isinstance(answer, PlayableDeck):
            raise RefusalError(ErrorCode.LIBRARY_FAILED if answer is None else ErrorCode.NO_SUCH_ITEM)
        client.loaded_deck = self._loaded.setdefault(answer.deck_id, answer)

    def use_deck(self, client: Client) -> None:
        """Give the sender's room or party the deck that they have named."""
        registry = self._parts.registry
        room = registry.room_of(client)
        if party := registry.controlled_by(client):
            self._change(party, client.loaded_deck)
        elif room is not None and room.terms.may_replace_deck(room.seating.seat_of(client.key)):
            if client.loaded_deck is not None and room.visibility is not Visibility.PRIVATE:
                registry.make_private(room, client.key)
            self._change(room, client.loaded_deck)
        else:
            raise RefusalError(ErrorCode.NOT_YOUR_ROOM)

    def _change(self, place: Room | Party, deck: PlayableDeck | None) -> None:
        """Change the deck of a room, or of a party and the rooms in which its members practise."""
        for each in (place, *(self._parts.registry.rooms_of(place) if isinstance(place, Party) else ())):
            with faults_of(each.code):
                each.use_deck(deck)

    def places_with(self, deck_id: str) -> list[Room | Party]:
        """List the parties and the rooms that have an uploaded deck."""
        places: list[Room | Party] = [
            *self._parts.registry.parties.values(),
            *self._parts.registry.rooms.values(),
        ]
        return [place for place in places if place.own_deck and place.own_deck.deck_id == deck_id]

    def drop_deck(self, deck_id: str) -> None:
        """Take a deck that an admin has deleted out of every room and party, and tell whoever gave it."""
        places = self.places_with(deck_id)
        for room in self._parts.registry.rooms.values():
            proposed = room.terms.proposal.terms.deck if room.terms.proposal else None
            if proposed is not None and proposed.deck_id == deck_id:
                with faults_of(room.code):
                    room.terms.dismiss()
        givers = [(isinstance(place, Room) and place.terms.deck_giver) or place.owner for place in places]
        for place in places:
            self._change(place, None)
        for key in filter(None, dict.fromkeys(givers)):
            for client in filter(
                None, {self._parts.clients.by_key.get(key), *self._parts.registry.hosts.by_key.get(key, ())}
            ):
                client.refuse(problem(ErrorCode.DECK_DELETED))

    def receive(self, client: Client, message: DeckMessage) -> None:
        """Send a picture of the sender's match, sample or lesson, or note that the sender has loaded."""
        registry = self._parts.registry
        room = registry.room_of(client) or registry.location(client.key).watched
        runner = room.runner if room else None
        if isinstance(message, AskPicture):
            picture = runner.deck.pictures.get(message.picture) if runner else None
            client.send(
                Picture(message.picture, picture or self._deck_picture(client, room, message.picture))
            )
        elif room is not None and runner is not None and message.match == runner.number:
            with faults_of(room.code):
                runner.picture_wait.note_loaded(client)

    def _deck_picture(self, client: Client, room: Room | None, picture: str) -> bytes:
        """Give a picture of the sample or the lesson where a client is, or else nothing."""
        registry = self._parts.registry
        party = registry.party_of(client) or registry.hosts.party_of(client.host_key)
        if (place := room or party) is None:
            return b""
        shown = room.visit.check.cards() if room and room.visit else party.lesson.cards() if party else []
        return (place.own_deck or self._parts.context.deck).picture(picture, shown)

    def dismiss_older_clients(self) -> None:
        """Send players whose clients cannot show their next match's deck to the lobby, and tell them why."""
        for client in [each for each in self._parts.clients.by_key.values() if DECK not in each.features]:
            if not client.can_show_sides and self._waits_for_sides(client):
                self._parts.registry.leave_all(client)
                self._parts.lobby.enter(client, ErrorCode.UPDATE_NEEDED)

    def _waits_for_sides(self, client: Client) -> bool:
        """Tell whether a player is between matches, where the two cards of a pair may differ."""
        room = self._parts.registry.room_of(client)
        held = room or self._parts.registry.party_of(client)
        if held is None or (room and room.is_live):
            return False
        return (held.own_deck or self._parts.context.deck).has_sides and held.settings.cards > 0

    def pictures_in_use(self) -> dict[str, bytes]:
        """Give the pictures of the matches that play with no uploaded deck, which a restart must not lose."""
        rooms = (room for room in self._parts.registry.rooms.values() if room.own_deck is None)
        decks = (
            room.runner.deck
            for room in rooms
            if room.runner and (room.is_live or not room.runner.deck.is_own)
        )
        return {name: data for deck in decks for name, data in deck.pictures.items()}
