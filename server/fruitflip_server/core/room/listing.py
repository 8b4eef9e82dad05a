"""How the lobby and the matchmaker see a room."""

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.room.status import RoomStatus
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.protocol.listings import LiveMatch, Vacancy
from fruitflip_shared.ratings import rating_in


def waiting_client(room: Room) -> Client | None:
    """Give the player who waits for a newcomer to sit down."""
    seats, has_stand_in = room.seating.taken if room.has_free_seat else (), room.seating.stand_in is not None
    waiting = (seat for seat in seats if seat.ready or has_stand_in or not seat.follows_match)
    return next((seat.client for seat in waiting if seat.client), None)


def vacancy_in(room: Room) -> Vacancy | None:
    """Give a room's row in the lobby, if the room is public and someone waits in it."""
    client = None if room.visibility is Visibility.PRIVATE else waiting_client(room)
    if client is None:
        return None
    rating = rating_in(room.settings.mode, client.ratings)
    return Vacancy(room.code, room.settings, client.player, 0, rating, room.series.best_of)


def live_match_in(room: Room) -> LiveMatch | None:
    """Give the lobby's row for a room's match, if anyone may watch that match."""
    is_listed = room.visibility is not Visibility.PRIVATE and room.status is RoomStatus.PLAYING
    return LiveMatch(room.code, room.settings, room.runner.players) if is_listed and room.runner else None
