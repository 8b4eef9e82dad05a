"""Sharing the host's deck: handing out its pictures, and turning away clients that cannot show it."""

from fruitflip_server.core.clients.connections import Client, Clients
from fruitflip_server.core.context import Context
from fruitflip_server.core.errors import faults_of
from fruitflip_server.core.lobby.lists import Lobby
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_shared.errors import ErrorCode, problem
from fruitflip_shared.protocol.deck_messages import AskPicture, DeckMessage, Picture


class DeckSharing:
    """Answers players' messages about the host's deck."""

    def __init__(self, context: Context, clients: Clients, registry: RoomRegistry, lobby: Lobby) -> None:
        """Keep the parts that it works with."""
        self._deck = context.deck  # The deck that new matches are played with.
        self._clients = clients  # Who is connected.
        self._registry = registry  # Who is where.
        self._lobby = lobby  # Takes the players who are turned away.

    def receive(self, client: Client, message: DeckMessage) -> None:
        """Send a picture from the sender's own match, or tell that match that the sender has loaded."""
        room = self._registry.room_of(client) or self._registry.location(client.key).watched
        runner = room.runner if room else None
        if isinstance(message, AskPicture):
            pictures = runner.deck.pictures if runner else {}
            client.send(Picture(message.picture, pictures.get(message.picture, b"")))
        elif room is not None and runner is not None and message.match == runner.number:
            with faults_of(room.code):
                runner.picture_wait.note_loaded(client)

    def dismiss_older_clients(self) -> None:
        """Send players whose clients cannot show this deck to the lobby, and tell them why."""
        for client in list(self._clients.by_key.values()) if self._deck.has_sides else ():
            if not client.can_show_sides and self._waits_for_cards(client):
                self._registry.leave_all(client)
                self._lobby.enter(client)
                client.refuse(problem(ErrorCode.UPDATE_NEEDED))

    def _waits_for_cards(self, client: Client) -> bool:
        """Tell whether a player is between matches, in a room or a party that plays with the deck."""
        room = self._registry.room_of(client)
        held = room or self._registry.party_of(client)
        is_between_matches = not (room and room.is_live)
        return held is not None and is_between_matches and self._deck.is_for(held.owner, held.settings)

    def pictures_in_use(self) -> dict[str, bytes]:
        """Give the pictures of every room's match, which a restart must not lose."""
        runners = (room.runner for room in self._registry.rooms.values() if room.runner)
        return {name: data for runner in runners for name, data in runner.deck.pictures.items()}
