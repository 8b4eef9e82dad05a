"""Sharing the host's deck: handing out its pictures, and turning away clients that cannot show it."""

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.errors import faults_of
from fruitflip_server.core.parts import CoreParts
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.protocol.deck_messages import AskPicture, DeckMessage, Picture


class DeckSharing:
    """Answers players' messages about the host's deck."""

    def __init__(self, parts: CoreParts) -> None:
        """Create the handler of messages about the deck."""
        self._parts = parts  # The rest of the core.

    def receive(self, client: Client, message: DeckMessage) -> None:
        """Send a picture from the sender's own match, or tell that match that the sender has loaded."""
        room = self._parts.registry.room_of(client) or self._parts.registry.location(client.key).watched
        runner = room.runner if room else None
        if isinstance(message, AskPicture):
            pictures = runner.deck.pictures if runner else {}
            client.send(Picture(message.picture, pictures.get(message.picture, b"")))
        elif room is not None and runner is not None and message.match == runner.number:
            with faults_of(room.code):
                runner.picture_wait.note_loaded(client)

    def dismiss_older_clients(self) -> None:
        """Send players whose clients cannot show this deck to the lobby, and tell them why."""
        for client in list(self._parts.clients.by_key.values()) if self._parts.context.deck.has_sides else ():
            if not client.can_show_sides and self._waits_for_cards(client):
                self._parts.registry.leave_all(client)
                self._parts.lobby.enter(client, ErrorCode.UPDATE_NEEDED)

    def _waits_for_cards(self, client: Client) -> bool:
        """Tell whether a player is between matches, in a room or a party that plays with the deck."""
        room = self._parts.registry.room_of(client)
        held = room or self._parts.registry.party_of(client)
        is_between_matches = not (room and room.is_live)
        return (
            held is not None
            and is_between_matches
            and self._parts.context.deck.is_for(held.owner, held.settings)
        )

    def pictures_in_use(self) -> dict[str, bytes]:
        """Give the pictures of every room's match, which a restart must not lose."""
        runners = (room.runner for room in self._parts.registry.rooms.values() if room.runner)
        return {name: data for runner in runners for name, data in runner.deck.pictures.items()}
